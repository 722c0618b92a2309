"""Paces on the forms, and how long an event takes."""

import pytest
from django.core.cache import cache

from games.pages.tournaments.forms import NewTournamentForm
from games.queries.speed import FEWEST_MATCHES, slowest_speed
from tests.antsy.support.forms import FORM
from tests.support.client import start
from tests.support.event import Event

HOUR, DAY = 3600, 24 * 3600


def default_form(**changes):
    initial = {field.name: field.initial for field in NewTournamentForm()}
    filled = initial | {"name": "Cup", "time_zone": "UTC"} | changes
    return {name: value for name, value in filled.items() if value is not None}


def estimate(player, **fields):
    return player.post("/tournaments/estimate", {"game": "antsy", "entrants": 8, **fields})


@pytest.mark.parametrize(
    ("chosen", "clock"),
    [
        ({"pace": "sitting"}, (120, 600)),
        ({"pace": "custom", "bank_seconds": DAY}, (HOUR, DAY)),
        ({"pace": "custom", "bank_seconds": DAY, "turn_seconds": ""}, (None, 0)),
    ],
)
def test_a_table_takes_a_named_pace_or_custom_times(al, browser, chosen, clock):
    match = al.get(browser.post("/matches/new/", FORM | chosen).url.rstrip("/"))
    assert (match["turn_seconds"], match["bank_seconds"]) == clock


def test_an_event_with_the_forms_defaults_ends_within_about_two_months(al, browser):
    event = al.get(browser.post("/tournaments/new/", default_form()).url.rstrip("/"))
    terms = {name: event[name] for name in ("turn_seconds", "bank_seconds", "round_seconds")}
    length = estimate(al, rounds=event["planned_rounds"], **terms)
    assert length["usual_seconds"] < 31 * DAY < length["longest_seconds"] <= 63 * DAY
    said = browser.get("/tournaments/new/length/", default_form()).text
    assert "assuming that turns take half their time. At worst it takes" in said
    live = al.get(browser.post("/tournaments/new/", default_form(game="speedy_ants")).url[:-1])
    assert (live["bank_seconds"], live["round_seconds"]) == (0, None)


def test_an_events_reserve_reaches_its_matches_and_its_worst_case(time, al, bo):
    (table,) = Event.started(al, [al, bo], bank_seconds=DAY).tables()
    assert [each["bank_left"] for each in al.view({"id": table["match"]})["players"]] == [DAY] * 2
    plain, banked = (estimate(al, rounds=3, bank_seconds=bank) for bank in (0, DAY))
    assert banked["longest_seconds"] - plain["longest_seconds"] == 3 * 2 * DAY


def test_the_estimate_follows_how_fast_people_move(time, al, bo, client, django_assert_num_queries):
    assumed = estimate(al, turn_seconds=DAY)
    playing = [start(al, bo, turn_seconds=2 * DAY) for _ in range(FEWEST_MATCHES)]
    for turn in range(7):
        for match, seated in playing:
            seated[turn % 2].idle(match)
    for match, _ in playing:  # with the resignation, turns took 1, 2, 3, 4 and 5 hours
        time.passes(hours=8), al.resign(match)
    assert assumed["measured_matches"] == 0
    cache.clear()
    with django_assert_num_queries(1):
        assert slowest_speed("antsy", DAY, tables=1) == (3 * HOUR, 5)
        assert slowest_speed("antsy", DAY, tables=50) == (5 * HOUR, 5)
        assert slowest_speed("antsy", 60, tables=1) == (30, 0)
    measured = estimate(al, turn_seconds=DAY)
    assert measured["usual_seconds"] * 12 == assumed["usual_seconds"] * 5
    assert measured["longest_seconds"] == assumed["longest_seconds"]
    assert (
        "going by 5 recent matches" in client.get("/tournaments/new/length/", default_form()).text
    )
