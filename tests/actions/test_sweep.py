"""Clocks and lost jobs, with time passed in."""

from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from games.actions import downtime
from games.actions.matches.change import BOT_LEASE
from games.actions.sweep import sweep
from games.actions.turn_based import bots
from games.actions.turn_based.deadlines import time_out
from games.models import Heartbeat, Match
from tests.support.client import start, start_past_setup

SECOND = timedelta(seconds=1)


def sweep_on_a_healthy_site(now):
    Heartbeat.objects.update_or_create(id=1, defaults={"at": now - SECOND})
    sweep(now)


def deadline():
    return Match.objects.get().deadline


def test_a_player_is_timed_out_at_the_deadline_and_once(al, bo):
    match, _ = start_past_setup(al, bo, turn_seconds=60)
    due = deadline()
    sweep_on_a_healthy_site(due - SECOND)
    assert al.view(match)["status"] == "active"
    sweep_on_a_healthy_site(due)
    time_out(match["id"], due)
    end = al.view(match)
    assert (end["ended_by"], [player["place"] for player in end["players"]]) == ("timeout", [2, 1])
    assert [entry["kind"] for entry in al.history(match)] == ["turn", "turn", "timeout"]


def test_a_time_out_during_setup_aborts(al, bo):
    match, _ = start(al, bo, rated=True)
    sweep_on_a_healthy_site(deadline())
    assert al.view(match)["status"] == "aborted"


def test_a_turn_that_beats_the_sweep_stands(al, bo):
    match, (first, _) = start_past_setup(al, bo)
    due = deadline()
    first.idle(match)
    time_out(match["id"], due)
    assert al.view(match)["status"] == "active"


def test_downtime_is_given_back_once_before_anyone_is_timed_out(al, bo):
    match, (first, _) = start_past_setup(al, bo, turn_seconds=60)
    due, went_down, outage = deadline(), timezone.now(), timedelta(hours=5)
    sweep(went_down)
    sweep(went_down + outage)
    sweep(went_down + outage + SECOND)
    assert deadline() == due + outage
    assert first.view(match)["version"] == match["version"] + 1


def test_the_time_that_giving_back_takes_is_not_another_outage(al, bo, monkeypatch):
    start_past_setup(al, bo, turn_seconds=60)
    due, went_down, outage = deadline(), timezone.now(), 100 * SECOND
    sweep(went_down)
    monkeypatch.setattr(downtime, "monotonic", count(step=10).__next__)
    sweep(went_down + outage)
    sweep(went_down + outage + 11 * SECOND)
    assert deadline() == due + outage


@pytest.fixture
def bot_to_move(al):
    match = al.create(bots=["medium"], turn_seconds=5)
    return al.idle(match) if match["legal_steps"] else match


def test_a_bots_job_is_safe_to_run_twice_or_late(al, bot_to_move):
    match_id, turn = bot_to_move["id"], bot_to_move["turn"]
    for job_turn in (turn, turn, turn + 1):
        bots.play_bot_turn(match_id, job_turn)
    assert al.view(bot_to_move)["turn"] == turn + 1


def test_the_sweep_requeues_a_lost_job_once_for_each_lease(al, bot_to_move, monkeypatch):
    queued = []
    monkeypatch.setattr(bots, "queue_bot_turn", lambda *job: queued.append(job[:2]))
    due, job = Match.objects.get().bot_due_at, (bot_to_move["id"], bot_to_move["turn"])
    for now, jobs in [(due - SECOND, 0), (due, 1), (due + SECOND, 1), (due + BOT_LEASE, 2)]:
        sweep_on_a_healthy_site(now)
        assert queued == [job] * jobs
    assert deadline() < now
    assert al.view(bot_to_move)["status"] == "active"
