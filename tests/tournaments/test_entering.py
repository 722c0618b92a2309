"""Creating, entering and leaving."""

import pytest
from django.test import Client

from games.antsy.rules.ruleset import CURRENT
from games.models import Tournament
from tests.support.accounts import proof
from tests.support.client import Player
from tests.support.event import Event, club


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": " \u200b"}, "name"),
        ({"table_size": 5}, "table_size"),
        ({"format": "round_robin", "table_size": 3}, "table_size"),
        ({"format": "round_robin", "max_entrants": 41}, "max_entrants"),
        ({"double": True}, "double"),
        ({"format": "round_robin", "game": "speedy_ants", "all_at_once": True}, "all_at_once"),
        ({"rated": True, "turn_seconds": None}, "rated"),
        ({"rounds": 0}, "rounds"),
        ({"options": {"pause_ms": 200}}, "options.pause_ms"),
        ({"starts_at": "2030-06-03T11:00:00Z"}, "starts_at"),
        ({"starts_at": "2030-02-30T11:00"}, "starts_at"),
        ({"starts_at": "2030-07-01T11:00", "time_zone": "Mars"}, "time_zone"),
    ],
    ids=str,
)
def test_a_bad_wish_is_refused_by_name(time, al, fields, field):
    terms = {"name": "Cup", "game": "antsy", **fields}
    assert list(al.post("/tournaments", terms, 400)["fields"]) == [field]
    assert not Tournament.objects.exists()


@pytest.mark.parametrize(
    ("local", "words"),
    [
        (
            "2031-03-30T01:30",
            "no 01:30 in Europe/London on that day, because the clocks go forward",
        ),
        ("2030-10-27T01:30", "happens twice in Europe/London on that day"),
    ],
)
def test_a_start_that_daylight_saving_skips_or_doubles_is_explained(
    time, al, browser, local, words
):
    terms = {"name": "Cup", "game": "antsy", "starts_at": local, "time_zone": "Europe/London"}
    assert words in al.post("/tournaments", terms, 400)["detail"]
    form = terms | {"format": "swiss", "table_size": 2, "turn_seconds": 3600}
    assert words in browser.post("/tournaments/new/", form).text
    browser.post("/tournaments/new/", form | {"starts_at": "2030-07-01T19:30"})
    assert al.get("/tournaments")["results"][0]["starts_at"] == "2030-07-01T18:30:00.000Z"


def test_an_idempotency_key_makes_one_tournament(al):
    terms, key = {"name": "Cup", "game": "antsy"}, {"Idempotency-Key": "once"}
    assert len({al.post("/tournaments", terms, 201, key)["id"] for _ in range(2)}) == 1
    al.post("/tournaments", terms | {"rounds": 2}, 422, key)


def test_the_cap_the_code_and_the_rating_range(al, bo, cy, stranger):
    assert "ratings from 1600" in Event(al, min_rating=1600).join(bo, 403)["detail"]
    event = Event(al, entry_code="Ant Hill", max_entrants=2)
    assert "Ant Hill" not in str(bo.get(event.path)) + Client().get(f"{event.path}/").text
    event.join(bo, 403), event.join(bo, 403, code="mole"), event.join(stranger, 401)
    event.join(bo, code=" anthill"), event.join(bo), event.join(al)
    assert event.join(cy, 409, code="Ant Hill")["code"] == "tournament_full"
    bo.post(f"{event.path}/withdraw")
    event.join(Player("robot", is_bot=True), 403, code="Ant Hill")
    assert event.join(cy, code="ANT HILL")["entered"] == 2


def test_only_those_who_check_in_are_paired(time, al):
    early, absent, walk_in = club(3)
    event = Event(al, [early, absent], check_in=True, starts_at="2030-06-03T13:00:00Z")
    early.post(f"{event.path}/check-in", expect=409)
    time.passes(minutes=30)
    early.post(f"{event.path}/check-in")
    assert event.order("start", 409)["code"] == "too_few_entrants"
    assert event.join(walk_in)["you"] == {"state": "entered", "checked_in": True}
    time.passes(minutes=30)
    assert sorted(event.points()) == ["p0", "p2"]
    assert "did not check in" in absent.get("/notices")["results"][0]["text"]


def test_leaving_and_rejoining_earns_at_most_one_credit(time, al):
    late, *players = club(5)
    event = Event.started(al, players, rounds=4)
    for _ in range(3):
        event.join(late), late.post(f"{event.path}/withdraw")
        event.play_round(time)
    assert event.points()["p0"] == 0.5
    assert event.join(late, 409)["code"] == "tournament_closed"


@pytest.mark.parametrize(
    "fields", [{"format": "knockout"}, {"format": "round_robin"}, {"late_joining": False}], ids=str
)
def test_some_events_take_nobody_late(al, bo, fields):
    Event.started(al, club(4), **fields).join(bo, 409)


def test_a_private_event_and_its_matches_are_listed_only_for_those_in_it(al, bo, cy, stranger):
    event = Event.started(al, [al, bo], private=True)
    for route in ("/tournaments", "/matches"):
        assert [len(p.get(route)["results"]) for p in (bo, cy, stranger)] == [1, 0, 0]
    assert Tournament.objects.get().seed not in str(stranger.get(event.path))


def test_forty_guests_behind_one_router_enter_by_the_codes_link(al, browser):
    event = Event(al, game="speedy_ants", table_size=4, entry_code="ant hill")
    assert "?code=ant+hill" in browser.get(f"{event.path}/").text
    assert 'value="ant hill"' in Client().get(f"{event.path}/?code=ant+hill").text
    for number in range(40):
        form = {"nickname": f"Zoë {number}", "code": "ant hill", "proof": proof()}
        assert Client().post(f"{event.path}/", form).status_code == 302
    assert [len(table["players"]) for table in event.order("start")["rounds"][0]["tables"]] == [
        4
    ] * 10
    assert "Sign up to join" in Client().get(f"{Event(al, rated=True).path}/").text


def test_how_long_it_can_take(al, client):
    def estimate(**fields):
        found = al.post("/tournaments/estimate", {"game": "antsy", "entrants": 8, **fields})
        return found["rounds"], found["usual_seconds"], found["longest_seconds"]

    assert estimate(format="knockout", round_seconds=3600) == (3, 3 * 3600, 3 * 3600)
    at_once = estimate(format="round_robin", all_at_once=True, turn_seconds=60)
    assert at_once[:2] == (7, CURRENT.usual_rounds * 2 * 30)
    assert estimate(turn_seconds=None) == (5, None, None)
    form = "game=antsy&format=swiss&rounds=4&table_size=2&turn_seconds=86400&time_zone=UTC"
    said = client.get(f"/tournaments/new/length/?{form}&round_seconds=604800").text
    assert said == "4 rounds. It takes 28 days at most."
