"""Extra time, warnings and vacations."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from games.actions.sweep import sweep
from tests.support.client import start, start_past_setup, start_with_turn_of

DAY = 24 * 3600


def time_left(time, player, match):
    return time.until(player.view(match)["deadline"])


def test_a_day_is_86400_seconds_on_the_night_that_the_clocks_change(time, al, bo):
    time.now = datetime(2031, 3, 29, 12, tzinfo=UTC)
    al.prefer(time_zone="Europe/London")
    assert start_with_turn_of(al, bo, turn_seconds=DAY)["deadline"] == "2031-03-30T12:00:00.000Z"


def test_the_rest_play_on_when_one_of_three_runs_out(time, al, bo, cy):
    match, (first, second, _) = start_past_setup(al, bo, cy, turn_seconds=60)
    time.passes(seconds=60)
    now = second.view(match)
    assert (now["status"], now["state"]["left"], now["state"]["to_move"]) == ("active", [0], 1)
    assert first.get("/notices")["results"][0]["text"].startswith("You ran out of time against")


def test_only_an_opponent_gives_extra_time(time, al, bo, cy):
    match = start_with_turn_of(al, bo, turn_seconds=600)
    path = f"/matches/{match['id']}/extra-time"
    al.post(path, expect=403), cy.post(path, expect=403)
    assert bo.post(path, {"turn": 0}, 409)["code"] == "stale_turn"
    assert bo.post(path)["version"] == match["version"] + 1
    bo.post(path, {"seconds": 14 * DAY})
    assert "28 days" in bo.post(path, {"seconds": 14 * DAY}, 400)["detail"]
    assert time_left(time, al, match) == timedelta(days=14, minutes=20)
    unclocked = start_with_turn_of(al, bo, turn_seconds=None)
    assert "no clock" in bo.post(f"/matches/{unclocked['id']}/extra-time", expect=400)["detail"]


def test_low_time_is_told_once_and_again_after_extra_time_runs_low(time, al, bo):
    match = start_with_turn_of(al, bo, turn_seconds=1000)
    time.passes(seconds=799)
    assert al.inbox() == ["your_turn"]
    time.passes(seconds=1)
    assert al.inbox() == ["time_low"]
    al.post("/notices/read")
    time.passes(seconds=1)
    assert al.get("/me/counts") == {"my_turn": 1, "unread": 0, "table": None}
    bo.post(f"/matches/{match['id']}/extra-time")
    assert al.inbox() == ["your_turn"]
    time.passes(seconds=1000)
    assert al.inbox() == ["time_low"]


def test_a_vacation_pauses_slow_clocks_and_opponents_see_it(time, al, bo):
    slow, quick = (start_with_turn_of(al, bo, turn_seconds=s) for s in (DAY, 3600))
    later = start_with_turn_of(bo, al, turn_seconds=DAY)
    until = al.put("/me/vacation")["until"]
    assert time.until(until) == timedelta(days=21)
    bo.idle(later)
    time.passes(days=5)
    assert bo.view(quick)["ended_by"] == "timeout"
    seen = bo.view(slow)
    assert seen["clock_paused"]
    assert {p["username"]: p["vacation_until"] for p in seen["players"]} == {
        "al": until,
        "bo": None,
    }
    assert bo.get("/players/al")["vacation_until"] == until

    assert al.delete("/me/vacation")["seconds_left"] == 16 * DAY
    assert time_left(time, al, slow) == time_left(time, al, later) == timedelta(days=1)
    assert not bo.view(slow)["clock_paused"]


@pytest.mark.once
@pytest.mark.parametrize("seed", range(3))
def test_no_sequence_of_vacation_on_and_off_adds_time(time, al, bo, seed):
    match, rng = start_with_turn_of(al, bo, turn_seconds=3 * DAY), Random(seed)
    spent = {True: 0, False: 0}
    for _ in range(25):
        is_away, minutes = rng.random() < 0.5, rng.choice([0, 1, 90])
        (al.put if is_away else al.delete)("/me/vacation")
        time.passes(minutes=minutes)
        spent[is_away] += minutes * 60
    assert al.delete("/me/vacation")["seconds_left"] == 21 * DAY - spent[True]
    assert time_left(time, al, match).total_seconds() == 3 * DAY - spent[False]


def test_a_spent_balance_ends_the_vacation_until_next_year(time, al, bo):
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    al.put("/me/vacation")
    time.passes(days=21, hours=2)
    assert al.get("/me/vacation") == {"until": None, "seconds_left": 0, "seconds_a_year": 21 * DAY}
    assert time_left(time, al, match) == timedelta(hours=22)
    al.put("/me/vacation", expect=403)
    time.passes(days=365)
    assert al.get("/me/vacation")["seconds_left"] == 21 * DAY


@pytest.mark.parametrize("wanted", [True, False])
def test_a_vacation_can_start_by_itself_just_before_a_time_out(time, al, bo, wanted):
    al.prefer(auto_vacation=wanted)
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(hours=23, minutes=49)
    assert al.get("/me/vacation")["until"] is None
    time.passes(minutes=1)
    time.passes(days=2)
    assert al.view(match)["status"] == ("active" if wanted else "finished")
    assert ("vacation" in al.inbox()) == wanted


def test_an_outage_costs_no_vacation_and_no_time(time, al, bo):
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    al.put("/me/vacation")
    time.outage(days=30)
    assert al.delete("/me/vacation")["seconds_left"] == 21 * DAY
    assert (time_left(time, al, match), al.inbox()) == (timedelta(days=1), ["your_turn"])


def test_a_clock_begun_while_the_sweep_was_down_gets_back_only_what_it_ran(time, al, bo, cy):
    moved = start_with_turn_of(al, bo, turn_seconds=600)
    given = start_with_turn_of(al, bo, turn_seconds=600)
    deserted, (_, _, third) = start_past_setup(al, bo, cy, turn_seconds=600)
    time.passes(seconds=100)
    time.now += timedelta(seconds=300)
    al.idle(moved), bo.post(f"/matches/{given['id']}/extra-time"), third.resign(deserted)
    new, _ = start(al, bo, turn_seconds=600)
    time.now += timedelta(seconds=50)
    sweep(time.now)
    left = [time_left(time, al, match).seconds for match in (moved, new, given, deserted)]
    assert left == [600, 600, 1100, 500]


def test_a_vacation_that_started_itself_ends_with_the_move(time, al, bo):
    al.prefer(auto_vacation=True)
    match = start_with_turn_of(al, bo, turn_seconds=DAY)
    time.passes(hours=23, minutes=50), time.passes(days=2)
    assert "Move in that match first" in al.delete("/me/vacation", 403)["detail"]
    al.idle(match)
    time.passes(seconds=0)
    assert (al.get("/me/vacation")["seconds_left"], al.inbox()) == (19 * DAY, [])
