"""Changes too large for one transaction."""

from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection

from games.actions.tournaments import chores, directing, pairing
from games.models import Chore, Entrant, Match, Notice, Table
from games.scoring.formats import Swiss
from tests.support.client import Player
from tests.support.event import Event, club

AT_ONCE = {"format": "round_robin", "double": True, "all_at_once": True}  # of 7: 42 matches


@pytest.fixture
def one_batch_a_second(monkeypatch):
    """As if each request died after its own transaction, leaving the rest to the sweep."""
    real = chores.work_off
    monkeypatch.setattr(directing, "work_off", lambda *_: 0)
    monkeypatch.setattr(chores, "work_off", lambda *job: real(*job[:2], 1) if job[2:] else 0)


def running():
    return Match.objects.filter(status="active").count()


def settle(time):
    while Chore.objects.exists():
        time.passes(seconds=1)
    time.passes(seconds=1)


def test_a_round_shows_once_its_last_match_has_started(time, al, one_batch_a_second, monkeypatch):
    event = Event.started(al, club(7), round_seconds=600, **AT_ONCE)
    time.passes(seconds=1)
    assert (running(), event.view()["status"], event.view()["rounds"]) == (10, "active", [])
    event.order("end-round", 409)
    with monkeypatch.context() as crash:
        crash.setattr(Table.objects, "bulk_create", None)
        time.passes(seconds=1)
    assert running() == 10
    while not (rounds := event.view()["rounds"]):
        time.passes(seconds=1)
    seatings = Counter(tuple(table["players"]) for each in rounds for table in each["tables"])
    assert (running(), len(seatings), event.log()) == (42, 42, ["round"])
    assert time.until(rounds[0]["ends_at"]) == timedelta(seconds=600)


def test_whoever_leaves_meanwhile_forfeits_every_table(time, al, one_batch_a_second):
    leaver, *_ = players = club(7)
    event = Event.started(al, players, rated=True, **AT_ONCE)
    time.passes(seconds=1)
    leaver.post(f"{event.path}/withdraw")
    settle(time)
    last = event.view()["standings"][-1]
    assert Counter(result["kind"] for result in last["results"]) == {"forfeit": 12, "bye": 2}
    assert (last["username"], running()) == (leaver.name, 30)


def test_a_director_of_many_events_gets_no_more_batches_than_another(time, al, bo):
    for director in (al, al, al, bo):
        event = Event(director, [])
        Chore.objects.bulk_create(
            Chore(tournament_id=event.id, kind="recount", items=[]) for _ in range(10)
        )
    chores.sweep_chores(time.now)
    left = Counter(Chore.objects.values_list("tournament__director", flat=True))
    assert left == {al.user.pk: 30 - 4, bo.user.pk: 10 - 4}


def test_cancelling_meanwhile_starts_no_more(time, al, one_batch_a_second):
    event = Event.started(al, club(7), **AT_ONCE)
    time.passes(seconds=1)
    event.order("cancel")
    settle(time)
    assert (Match.objects.count(), running(), event.log()) == (10, 0, ["cancelled"])


@pytest.mark.parametrize("order", ["cancel", "end-round"])
def test_it_is_wound_up_in_batches_and_unrated_even_when_paused(
    time, al, one_batch_a_second, order
):
    event = Event.started(al, club(4), rated=True, **AT_ONCE)
    settle(time), event.order("pause"), event.order(order)
    left = [time.passes(seconds=1) or running() for _ in range(2)]
    assert left == [6, 0]
    assert not Match.objects.filter(status="finished", rated=True).exists()


def test_a_time_limit_ends_matches_in_batches(time, al, one_batch_a_second):
    event = Event.started(al, club(4), round_seconds=600, **AT_ONCE)
    settle(time), time.passes(seconds=600)
    assert running() == 6
    settle(time)
    assert event.view()["status"] == "finished"


def test_no_transaction_of_a_large_event_writes_much(time, al, monkeypatch):
    """The request does what it can, so that a middling event is whole in its answer."""
    players, written = club(102), Counter()

    def counting(model):
        real = model.objects.bulk_create

        def create(rows, *args, **kwargs):
            written[model, connection.savepoint_ids[0]] += len(rows := list(rows))
            return real(rows, *args, **kwargs)

        monkeypatch.setattr(model.objects, "bulk_create", create)

    counting(Match), counting(Notice)
    event = Event(al)
    event.order("invitations", list="\n".join(player.name for player in players))
    assert Notice.objects.count() == 102
    Entrant.objects.update(state="entered")
    assert len(event.order("start")["rounds"][0]["tables"]) == 51
    assert Notice.objects.filter(kind="tournament").count() == 102
    most = {m: max(n for (model, _), n in written.items() if model is m) for m in (Match, Notice)}
    assert most == {Match: 10, Notice: 100}


@pytest.mark.parametrize("joining", [1, 3])
def test_pairing_holds_no_lock_and_is_redone_for_latecomers(al, monkeypatch, joining):
    event, late = Event(al, club(3)), [Player(f"late{n}") for n in range(joining)]
    depth, real = len(connection.savepoint_ids), Swiss.next_round

    def interrupted(*args):
        assert len(connection.savepoint_ids) == depth
        if late:
            event.join(late.pop())
        return real(*args)

    monkeypatch.setattr(Swiss, "next_round", interrupted)
    started = event.order("start")
    (first,) = started["rounds"]
    seated = 2 * len(first["tables"]) + len(first["byes"])
    assert (len(started["standings"]), seated) == (3 + joining, 3 + min(joining, 2))


def test_a_round_that_another_process_paired_meanwhile_is_not_paired_again(time, al, monkeypatch):
    event, real = Event(al, club(4)), Swiss.next_round

    def overtaken(*args):
        monkeypatch.setattr(Swiss, "next_round", real)
        pairing.pair_if_due(event.id, time.now)
        return real(*args)

    monkeypatch.setattr(Swiss, "next_round", overtaken)
    assert (len(event.order("start")["rounds"]), running()) == (1, 2)
