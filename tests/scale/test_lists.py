"""The reads that start from a player's own seats."""

from accounts.models import User
from games.models import Match
from games.queries.lists import being_played_by, own_unended, played_by_any
from tests.support.client import start, start_past_setup


def ids(matches):
    return {match.id for match in matches}


def test_a_match_is_being_played_until_it_ends_even_by_one_who_has_left(al, bo, cy):
    waiting, cancelled = al.create(private=True), al.create()
    finished, left = start_past_setup(al, bo)[0], start_past_setup(al, bo, cy)[0]
    others = start(bo, cy)[0]
    for match in (cancelled, finished, left):
        al.post(f"/matches/{match['id']}/resign")
    only_al = User.objects.filter(username="al")

    assert ids(own_unended(al.user)) == {waiting["id"], left["id"]}
    assert ids(Match.objects.filter(being_played_by(only_al))) == {waiting["id"], left["id"]}
    assert ids(Match.objects.exclude(played_by_any(only_al))) == {others["id"]}
    assert Match.objects.exclude(being_played_by(only_al.filter(is_bot=True))).count() == 5
