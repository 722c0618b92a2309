"""Rating the history again after an annulment, while play goes on."""

from datetime import timedelta
from itertools import cycle

import pytest

from games.actions.matches import rerating
from games.actions.matches.rerating import LEASE, recompute_ratings, rerate
from games.actions.players.moderation import annul
from games.models import Match, Rating, Rerating, Seat
from games.scoring.ratings import Skill, after_match
from tests.support.client import start


@pytest.fixture
def play(time, al, bo, cy, monkeypatch):
    """Plays one more rated match. Five have been played, and a step takes two."""
    monkeypatch.setattr("games.actions.matches.ratings.leave_out_repeats", lambda loaded: None)
    monkeypatch.setattr(rerating, "STEP", 2)
    monkeypatch.setattr(rerating, "think", lambda function, *args: function(*args))
    pairs = cycle([(al, bo), (bo, cy), (al, cy), (cy, bo)])

    def play(minutes=3):
        time.now += timedelta(minutes=minutes)
        winner, loser = next(pairs)
        loser.resign(start(winner, loser, rated=True)[0])

    for _ in range(5):
        play()
    return play


def annul_oldest(time):
    annul(Match.objects.filter(status="finished").earliest("ended_at").id, time.now)
    return Rerating.objects.get().lease


def ratings_are_right():
    skills = {}
    for match in Match.objects.filter(status="finished").order_by("ended_at"):
        seats = list(match.seats.all())
        before = [skills.get(seat.user_id, Skill()) for seat in seats]
        after = after_match(before, [seat.place for seat in seats])
        for seat, old, new in zip(seats, before, after, strict=True):
            skills[seat.user_id] = new
            if (seat.rating_before, seat.rating_after) != (old.rating, new.rating):
                return False
    return skills == {rating.user_id: rating.skill for rating in Rating.objects.all()}


def test_an_annulment_leaves_the_work_to_a_job_which_is_queued_again_if_lost(time, play):
    annul_oldest(time)
    time.passes(seconds=LEASE.seconds - 1)
    assert not ratings_are_right()
    time.passes(seconds=1)
    assert (ratings_are_right(), Rerating.objects.exists()) == (True, False)


@pytest.mark.parametrize("minutes", [3, 0], ids=["later", "at once"])
def test_matches_that_end_between_its_steps_are_rated_rightly(time, play, minutes):
    annul_oldest(time)
    steps = []

    def meanwhile(matches_done):
        steps.append(matches_done)
        if len(steps) < 8:
            play(minutes)

    recompute_ratings("antsy", meanwhile)
    assert (ratings_are_right(), max(steps), steps[-2:]) == (True, 2, [0, 0])


def test_a_second_annulment_stops_the_first_job(time, play, monkeypatch):
    def interrupted(function, *args):
        monkeypatch.setattr(rerating, "think", lambda function, *args: function(*args))
        annul_oldest(time)
        return function(*args)

    monkeypatch.setattr(rerating, "think", interrupted)
    rerate("antsy", annul_oldest(time))
    rerate("antsy", Rerating.objects.get().lease)
    assert ratings_are_right()
    assert not Seat.objects.filter(match__status="aborted", rating_after__isnull=False)


def test_a_player_with_no_match_left_has_no_rating(time, play):
    for _ in range(4):
        lease = annul_oldest(time)
    rerate("antsy", lease)
    assert (ratings_are_right(), Rating.objects.count()) == (True, 2)
