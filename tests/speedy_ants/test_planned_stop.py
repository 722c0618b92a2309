"""In a planned stop races under way finish, none starts, and nobody is timed out."""

from datetime import timedelta
from uuid import uuid4

import pytest

from games.actions.live.leases import renew_lease
from games.errors import PlannedStop
from games.queries.races import races_under_way
from games.speedy_ants.daily import running
from tests.speedy_ants.support.daily import play
from tests.support.client import start
from tests.support.event import Event
from tests.support.table import LiveTable
from venue.models import Banner


def stop(now, **span):
    return Banner.objects.create(starts_at=now, stops_at=now, ends_at=now + timedelta(**span))


def test_a_race_under_way_finishes(time, al, bo):
    table = LiveTable.racing(al, bo)
    stop(time.now, hours=1)
    assert races_under_way(table.now) == 1
    assert table.win(al)["status"] == "finished"
    assert races_under_way(table.now) == 0


def test_a_table_waits_through_a_restart_and_is_asked_again(time, al, bo):
    table = LiveTable(start(al, bo, game="speedy_ants", rated=True)[0], al, bo)
    stop(time.now, hours=1)
    table.begin()
    state = al.view(table.match)["state"]
    assert (state["phase"], state["stopped_until"]) == ("queued", "2030-06-03T13:00:00.000Z")
    assert races_under_way(table.now) == 0
    table.wait(600), table.crash(600), table.wait(600), table.wait(600)
    assert al.view(table.match)["state"] == state

    table.connect(al)
    table.wait(1200)
    state = al.view(table.match)["state"]
    assert (state["phase"], state["stopped_until"]) == ("ready", None)
    assert state["ready"] == [table.seat(al)]  # bo has gone, and must not race unawares
    table.wait(61)
    end = al.view(table.match)
    assert (end["status"], end["ended_by"]) == ("aborted", "not_ready")


def test_those_who_are_ready_and_there_start_by_themselves(time, al, bo):
    table = LiveTable(start(al, bo, game="speedy_ants")[0], al, bo)
    planned = stop(time.now, hours=1)
    table.begin()
    planned.ends_at += timedelta(hours=1)
    planned.save(), table.wait(1)
    assert al.view(table.match)["state"]["stopped_until"] == "2030-06-03T14:00:00.000Z"
    planned.delete(), table.wait(1)
    assert table.race.phase == "countdown"


def test_a_tournaments_round_loses_no_time_and_nobody_forfeits(time, al, bo):
    planned = stop(time.now, hours=1)
    event = Event.started(al, [al, bo], game="speedy_ants", round_seconds=100)
    match = {"id": event.tables()[0]["match"]}
    for _ in range(6):
        time.passes(seconds=90)
    assert al.view(match)["state"]["phase"] == "queued"
    planned.delete()
    time.passes(seconds=20), time.passes(seconds=20)
    assert al.view(match)["state"]["phase"] == "ready"
    assert time.until(event.view()["rounds"][0]["ends_at"]) >= timedelta(seconds=80)


def test_a_round_that_is_also_paused_gets_its_time_only_once(time, al, bo):
    planned = stop(time.now, hours=1)
    event = Event.started(al, [al, bo], game="speedy_ants", round_seconds=100)
    event.order("pause"), time.passes(seconds=600)
    planned.delete(), event.order("resume")
    assert time.until(event.view()["rounds"][0]["ends_at"]) == timedelta(seconds=100)


def test_a_daily_run_under_way_goes_on_and_another_keeps_its_try(time, al, bo):
    begun, waiting = (each.post("/daily-race/runs", {}, 201)["id"] for each in (al, bo))
    holder, lease, now = uuid4(), uuid4(), time.now
    renew_lease(lease, now)
    running.sit_down(begun, holder, lease, now, now)
    planned = stop(now, hours=1)
    with pytest.raises(PlannedStop):
        play(waiting)
    running.reveal_ant(begun, holder, now)
    running.stand_up(begun, holder, now, is_outage=False)
    assert races_under_way(now) == 1  # its ant's clock runs on, so its player may come back
    running.sit_down(begun, holder, lease, now, now)
    running.decide(begun, holder, None, now, void=False)
    assert races_under_way(now) == 1
    running.stand_up(begun, holder, now, is_outage=False)
    assert races_under_way(now) == 0
    planned.delete()
    assert len(play(waiting)) == 20
