"""Turnover beside crashes, other sweeps and other people's events."""

from concurrent.futures import ThreadPoolExecutor
from threading import Semaphore

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import User
from games.actions.leagues import opening, turnover
from games.models import (
    Division,
    League,
    LogEntry,
    Match,
    Placing,
    Season,
    Signup,
    Table,
    Tournament,
)
from tests.support.client import Player
from tests.support.event import Event, club
from tests.support.ladder import Ladder


def crowd(ladder, count):
    users = User.objects.bulk_create(User(username=f"{ladder.id}{n}") for n in range(count))
    Signup.objects.bulk_create(Signup(league_id=ladder.id, user=user) for user in users)


@pytest.mark.parametrize(
    ("model", "method"),
    [
        (Placing, "bulk_update"),  # settling the second division
        (Placing, "bulk_create"),  # making it
        (Table, "bulk_create"),  # starting its matches
    ],
)
def test_a_crash_at_any_step_loses_and_doubles_nothing(time, al, monkeypatch, model, method):
    monkeypatch.setattr(opening, "_DIVISIONS_AT_ONCE", 1)
    ladder = Ladder.started(al, club(6), division_size=2, break_seconds=0)
    ladder.decide()
    real, calls = getattr(model.objects, method), []

    def failing_once(*args, **kwargs):
        calls.append(real(*args, **kwargs))
        assert len(calls) != 2, "The crash."

    monkeypatch.setattr(model.objects, method, failing_once)
    for _ in range(5):
        time.passes(seconds=1)
        assert all(len(season["divisions"]) == 3 for season in ladder.view()["seasons"])
    assert len(calls) == 4
    assert ladder.divisions(2) == [["p1", "p3"], ["p0", "p5"], ["p2", "p4"]]
    assert (Match.objects.count(), LogEntry.objects.filter(kind="promoted").count()) == (6, 2)


@pytest.mark.services
@pytest.mark.django_db(transaction=True)
def test_sweeps_and_a_director_at_once_make_one_season(time, al, monkeypatch, caplog):
    monkeypatch.setattr(opening, "_DIVISIONS_AT_ONCE", 1)
    ladder = Ladder.started(al, club(6), division_size=2, break_seconds=0)
    while len(ladder.unfinished()) < 3:
        time.passes(seconds=1)
    ladder.decide()
    # As if each were in a process of its own.
    monkeypatch.setattr(turnover, "_sweeping", Semaphore(3))

    def keep_at(work):
        for _ in range(200):
            if Match.objects.count() < 6:
                work()
        connection.close()

    jobs = [lambda: turnover.sweep_leagues(time.now)] * 3
    jobs.append(lambda: turnover.start_season(ladder.id, al.user, time.now))
    with ThreadPoolExecutor(len(jobs)) as pool:
        list(pool.map(keep_at, jobs))
    assert "Could not do" not in caplog.text
    assert ladder.divisions(2) == [["p1", "p3"], ["p0", "p5"], ["p2", "p4"]]
    assert [model.objects.count() for model in (Season, Division, Match)] == [2, 6, 6]


def test_a_large_league_takes_turns_with_its_directors_events_and_other_leagues(time, al, bo, cy):
    large, other = Ladder(al, division_size=2), Ladder(bo, [bo, cy])
    event = Event.started(al, [bo, cy], rounds=1)
    crowd(large, 70)
    assert len(large.order("start")["seasons"][0]["divisions"]) == 35
    soon = time.now.replace(second=1).isoformat()
    bo.call("PATCH", other.path, {"starts_at": soon}, expect=200)
    event.play_round(time)
    assert (event.view()["status"], len(other.unfinished())) == ("finished", 1)
    assert Tournament.objects.filter(league=large.id, status="active").count() == 20


def test_divisions_are_listed_only_for_their_players(time, al, bo, cy, browser):
    ladder = Ladder.started(al, [bo, cy])
    for path in ("/tournaments", "/tournaments?mine=true"):
        assert al.get(path)["results"] == []
        assert [each["league"] for each in bo.get(path)["results"]] == [ladder.id]
    assert Player(None).get("/tournaments")["results"] == []
    assert not any("division 1" in browser.get(path).text for path in ("/", "/tournaments/"))
    ladder.decide(), time.passes(seconds=1)
    assert al.inbox() == []


def test_the_page_asks_as_much_of_the_database_however_large_the_league(time, al, browser):
    def statements(others):
        ladder = Ladder(al, [al], division_size=3)
        crowd(ladder, others), ladder.order("start")
        with CaptureQueriesContext(connection) as captured:
            assert "Season 1, division 1" in browser.get(f"{ladder.path}/").text
        return len(captured)

    statements(2)  # the first request also reads what is then cached
    assert statements(5) == statements(41)


def test_whoever_leaves_between_the_draw_and_their_division_gets_no_match(time, al):
    ladder = Ladder(al, players := club(3))
    opening.draw_season(League.objects.get(), time.now)
    assert ladder.view()["seasons"] == []
    players[0].post(f"{ladder.path}/leave"), time.passes(seconds=1)
    assert [sorted(table["players"]) for table in ladder.unfinished()] == [["p1", "p2"]]
