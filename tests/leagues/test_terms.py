"""Setting a league up, and who may join it."""

import pytest

from games.actions.leagues import signing_up
from tests.support.client import Player
from tests.support.club import Club
from tests.support.ladder import Ladder

DAY = 24 * 3600


def test_the_defaults(al):
    league = Ladder(al).view()
    names = ("division_size", "promote", "round_seconds", "break_seconds", "starts_at", "seasons")
    assert [league[name] for name in names] == [6, 2, 84 * DAY, 2 * DAY, None, []]
    assert Ladder(al, division_size=3).view()["promote"] == 1


@pytest.mark.parametrize(
    "wrong",
    [
        {"name": "\u200b"},
        {"game": "speedy_ants"},
        {"division_size": 1},
        {"division_size": 13},
        {"promote": 4},
        {"round_seconds": 0},
        {"starts_at": "2001-01-01T12:00:00Z"},
        {"members_only": True},
        {"rated": True, "turn_seconds": None},
        {"max_entrants": 10},
    ],
)
def test_bad_terms_are_refused_by_name(al, wrong):
    refusal = al.post("/leagues", {"name": "A", "game": "antsy", **wrong}, 400)
    assert list(refusal["fields"]) == list(wrong)[:1]


def test_a_retry_makes_one_league_and_one_season(al, bo, cy):
    terms, key = {"name": "A", "game": "antsy"}, {"Idempotency-Key": "once"}
    assert al.post("/leagues", terms, 201, key) == al.post("/leagues", terms, 201, key)
    al.post("/leagues", terms | {"name": "B"}, 422, key)
    ladder = Ladder.started(al, [bo, cy, bo])
    assert (len(ladder.order("start")["seasons"]), len(ladder.unfinished())) == (1, 1)


def test_new_terms_hold_from_the_next_season(time, al, bo, cy):
    ladder = Ladder.started(al, [bo, cy], name="x" * 80, bank_seconds=60)
    al.call("PATCH", ladder.path, {"starts_at": "2030-07-01T12:00:00Z"}, expect=400)
    al.call("PATCH", ladder.path, {"division_size": 3}, expect=400)
    al.call("PATCH", ladder.path, {"turn_seconds": 600}, expect=200)
    ladder.decide(), time.passes(seconds=1), ladder.order("start")
    [first], [second] = ladder.events(1), ladder.events(2)
    assert (first["turn_seconds"], second["turn_seconds"]) == (3 * DAY, 600)
    assert (second["bank_seconds"], second["name"][-24:]) == (60, "x…, season 2, division 1")


def test_who_may_join(al, bo, cy, monkeypatch):
    ladder = Ladder(al)
    al.put("/me/relations/block/bo")
    for refused in (bo, Player("robot", is_bot=True, owner=cy.user), Player("dee", is_guest=True)):
        ladder.join(refused, 403)
    monkeypatch.setattr(signing_up, "MAX_LEAGUE_PLAYERS", 1)
    assert (ladder.join(cy)["players"], ladder.join(al, 409)["code"]) == (1, "league_full")
    assert [each["username"] for each in bo.get(f"{ladder.path}/players")["results"]] == ["cy"]


def test_a_private_league_is_listed_only_for_those_in_it(al, bo, cy):
    ladder = Ladder.started(al, [al, bo], private=True)
    assert [len(each.get("/leagues")["results"]) for each in (al, bo, cy)] == [1, 1, 0]
    assert cy.get(ladder.path)["you"] == {"joined": False, "may_direct": False, "latest": None}
    assert cy.view({"id": ladder.unfinished()[0]["match"]})["private"]


def test_a_clubs_league_is_run_by_whoever_organises_it_now(al, bo, cy):
    club, outsider = Club(al, [cy], organisers=[bo]), Player("dee")
    cy.post("/leagues", {"name": "A", "game": "antsy", "club": club.id}, 403)
    ladder = Ladder(bo, [al, cy], club=club.id, members_only=True)
    ladder.join(outsider, 403)
    club.appoint(bo, "member"), bo.put("/me/relations/block/cy")
    ladder.order("start", 403)
    al.post(f"{ladder.path}/start")
    assert ladder.divisions() == [["al", "cy"]]
