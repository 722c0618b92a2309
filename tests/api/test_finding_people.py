"""Invitations, rating ranges, quick pairing, following and profiles."""

from datetime import timedelta

import pytest

from games.models import Rating
from tests.support.client import Player, start_past_setup, start_with_turn_of

DAY = 24 * 3600


def rate(player, rating):
    fields = {
        "mu": 25 + (rating - 1500) / 30,
        "sigma": 3,
        "games": 30,
        "played_at": player.user.date_joined,
    }
    Rating.objects.create(user=player.user, game="antsy", **fields)


def listed(player, query):
    return [match["id"] for match in player.get(f"/matches?{query}")["results"]]


def test_declining_closes_a_table_for_two_and_tells_its_host(al, bo, cy):
    path = f"/matches/{al.create(invite=['bo'])['id']}/decline"
    cy.post(path, expect=403), al.post(path, expect=403)
    assert bo.post(path)["ended_by"] == "declined"
    assert (bo.inbox(), listed(bo, "invited=true")) == ([], [])
    assert "was declined" in al.get("/notices")["results"][0]["text"]
    bo.post(path, expect=409)


@pytest.mark.parametrize("how", ["declined", "cancelled", "expired"])
def test_the_rest_play_when_one_of_two_invitations_is(time, al, bo, cy, how):
    match = al.create(invite=["bo", "cy"], turn_seconds=None)
    bo.join(match)
    bo.delete(f"/matches/{match['id']}/invitations/cy", 403)
    time.passes(days=7, seconds=-1)
    assert cy.inbox() == ["invitation"]
    {
        "declined": lambda: cy.post(f"/matches/{match['id']}/decline"),
        "cancelled": lambda: al.delete(f"/matches/{match['id']}/invitations/CY"),
        "expired": lambda: time.passes(seconds=1),
    }[how]()
    now = al.view(match)
    assert (now["status"], now["seats"], now["expires_at"], cy.inbox()) == ("active", 2, None, [])


def test_an_unanswered_invitation_expires(time, al, bo):
    match = al.create(invite=["bo"])
    assert time.until(match["expires_at"]) == timedelta(days=7)
    time.passes(days=7)
    assert (al.view(match)["ended_by"], al.inbox()) == ("expired", ["result"])
    bo.join(match, 409)


def test_a_rating_range_binds_only_the_uninvited(al, bo, cy):
    assert "max_rating" in al.create(400, min_rating=1600, max_rating=1500)["fields"]
    match = al.create(seats=3, invite=["cy"], min_rating=1600, max_rating=1700)
    assert bo.join(match, 403)["detail"] == "This is for ratings from 1600. Yours is 1500."
    assert listed(bo, "joinable=true") == []
    rate(bo, 1700)
    assert listed(bo, "joinable=true") == [match["id"]]
    bo.join(match)
    assert cy.join(match)["status"] == "active"


def test_quick_pairing_matches_terms_and_prefers_the_nearest_rating(time, al, bo, cy):
    def ask(player, **terms):
        return player.post("/quick-play", {"game": "antsy", "turn_seconds": DAY, **terms})

    dee = Player("dee")
    al.put("/me/relations/block/bo"), rate(bo, 1900), rate(cy, 1800)
    waiting = [ask(al), ask(bo), ask(dee, rated=True), ask(dee, turn_seconds=120)]
    assert len({match["id"] for match in waiting}) == 4
    assert ask(al)["id"] == waiting[0]["id"]
    paired = ask(cy)
    assert (paired["id"], paired["status"]) == (waiting[1]["id"], "active")
    time.passes(minutes=10)
    assert [al.view(match)["ended_by"] for match in waiting] == [None, None, None, "expired"]


def test_following(al, bo, cy):
    public, _ = start_past_setup(bo, cy)
    start_past_setup(bo, cy, private=True), cy.create()
    al.put("/me/relations/follow/al", expect=400), al.put("/me/relations/follow/nobody", expect=404)
    for _ in range(2):
        assert al.put("/me/relations/follow/BO")["relations"] == ["follow"]
    assert [user["username"] for user in al.get("/me/relations/follow")["results"]] == ["bo"]
    assert listed(al, "following=true") == [public["id"]]
    al.delete("/me/relations/follow/bo")
    assert listed(al, "following=true") == []


def test_a_profile_has_a_head_to_head_and_keeps_private_matches_private(
    al, bo, cy, stranger, client
):
    for loser, private in [(bo, False), (bo, True), (al, False)]:
        match = start_with_turn_of(al, bo, private=private)
        loser.resign(match)
        assert stranger.view(match)["status"] == "finished"
        assert (match["id"] in client.get("/players/al/").text) != private
    bo.resign(start_with_turn_of(bo, cy))
    assert al.get("/players/Bo")["head_to_head"]["antsy"] == {"ahead": 2, "level": 0, "behind": 1}
    assert al.get("/players/al")["records"]["antsy"] == {"played": 3, "won": 2}
    public = stranger.get("/players/al")
    assert (public["records"]["antsy"], public["head_to_head"]) == ({"played": 2, "won": 1}, None)


@pytest.mark.parametrize(("typed", "found"), [("A", ["al"]), ("%20@b", ["bo"]), ("%25", [])])
def test_players_are_found_by_the_start_of_their_name(al, bo, stranger, typed, found):
    assert [user["username"] for user in stranger.get(f"/players?q={typed}")["results"]] == found
