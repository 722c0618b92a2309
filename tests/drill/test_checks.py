"""Each of the drill's checks passes on sound data, and fails on damaged data or none."""

from datetime import timedelta
from email.message import EmailMessage
from random import Random

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from bench.drill.checks import answers, history, progress
from bench.drill.faults import schedule
from bench.drill.ledger import (
    AcknowledgedGrab,
    AcknowledgedTurn,
    AnnouncedVerdict,
    Answer,
    ClockReading,
    Down,
    Ledger,
    Letter,
)
from games.actions.matches.resign import resign
from games.actions.turn_based.bots import play_bot_turn
from games.models import Match, Notice, Rating, Seat, Table, Tournament, Turn
from tests.support.client import against_bots, start_past_setup, start_with_turn_of
from tests.support.event import Event
from tests.support.table import LiveTable

pytestmark = pytest.mark.once
A_TURN = "POST /matches/m/turns"


@pytest.fixture
def spoil(fresh):
    """Asserts that `check` passes, and then that each damage alone brings its complaint."""

    def run(check, damages):
        assert check().faults == []
        for complaint, damage in damages:
            with transaction.atomic():
                damage()
                assert complaint in " ".join(check().faults)
                transaction.set_rollback(True)

    return run


def setting(rows, **fields):
    return lambda: rows.update(**fields)


def raced(al, bo):
    table = LiveTable.racing(al, bo, rated=True)
    table.grab(al), table.wait(1)
    resign(table.id, bo.user.pk, table.now)
    return table


def test_no_check_passes_on_nothing(fresh):
    ledger = Ledger()
    findings = [
        history.turns_are_stored_once(ledger),
        history.grabs_and_verdicts_are_stored(ledger),
        history.positions_equal_their_replay(),
        history.ratings_equal_their_recomputation(),
        progress.nothing_is_stuck(ledger),
        progress.nobody_lost_to_an_outage(ledger),
        progress.walkers_are_timed_out(ledger),
        progress.due_notices_are_sent(ledger, [], timezone.now()),
        answers.turns_succeed_without_redis(ledger),
        answers.quick_503_without_the_database(ledger, None),
        answers.no_clock_is_overfilled(ledger),
        answers.nothing_else_went_wrong(ledger, {}),
    ]
    for finding in findings:
        assert str(finding).startswith("BROKEN")
        assert "There were no" in str(finding)


def test_a_turn_lost_changed_or_doubled(al, bo, spoil):
    match, seated = start_past_setup(al, bo)
    told = [
        AcknowledgedTurn(match["id"], entry["turn"], player.name, entry["steps"], is_new)
        for entry, player in zip(al.history(match), seated, strict=True)
        for is_new in (True, False)
    ]
    last = Turn.objects.filter(number=1)
    spoil(
        lambda: history.turns_are_stored_once(Ledger(turns=told)),
        [
            ("not stored", last.delete),
            ("not stored", setting(last, steps=[])),
            ("nobody was told", lambda: seated[0].idle(match)),
            ("new twice", lambda: told.append(told[0])),
        ],
    )


def test_a_grab_lost_or_a_verdict_changed(al, bo, spoil):
    table = raced(al, bo)
    row, seat = Turn.objects.filter(kind="round"), table.seat(al)
    verdict = row.get().verdict
    ledger = Ledger(
        grabs={AcknowledgedGrab(table.id, 1, seat, verdict["targets"][seat])},
        verdicts={AnnouncedVerdict(table.id, 1, seat)},
    )
    spoil(
        lambda: history.grabs_and_verdicts_are_stored(ledger),
        [
            ("AcknowledgedGrab", setting(row, verdict=verdict | {"grabs": []})),
            ("AnnouncedVerdict", setting(row, verdict=verdict | {"winner": 1 - seat})),
        ],
    )


def test_a_position_that_its_history_does_not_give(al, bo, spoil):
    raced(al, bo), start_past_setup(al, bo)
    race, antsy = (Match.objects.filter(game=game) for game in ("speedy_ants", "antsy"))
    spoil(
        history.positions_equal_their_replay,
        [
            ("antsy", setting(antsy, seed="0" * 64)),
            ("antsy", setting(Turn.objects.filter(kind="turn"), steps=[])),
            ("speedy", setting(race, position=race.get().position | {"won": [[], []]})),
            ("speedy", Turn.objects.filter(kind="resign").delete),
        ],
    )


def test_a_rating_counted_twice_or_shown_wrong(al, bo, spoil):
    raced(al, bo), al.resign(start_past_setup(al, bo, rated=True)[0])
    spoil(
        history.ratings_equal_their_recomputation,
        [
            ("antsy differ", setting(Rating.objects.filter(game="antsy"), games=2)),
            ("speedy_ants differ", setting(Rating.objects, mu=F("mu") + 0.001)),
            ("wrong change", setting(Seat.objects, rating_after=1)),
        ],
    )


def test_a_match_a_round_or_a_tournament_left_hanging(time, al, bo, spoil):
    Event.started(al, [al, bo], format="knockout").play_out(time)
    match = al.idle(against_bots(al))
    play_bot_turn(match["id"], match["turn"])
    for unfinished in Match.objects.filter(ended_at=None):
        resign(unfinished.id, al.user.pk, time.now)
    spoil(
        lambda: progress.nothing_is_stuck(Ledger()),
        [
            ("still active", lambda: start_past_setup(al, bo)),
            ("still open", al.create),
            ("no result", setting(Table.objects, places=None)),
            ("is active", setting(Tournament.objects, status="active")),
        ],
    )


def test_a_time_out_for_the_wrong_player_or_for_nobody(time, al, bo, spoil):
    match = start_with_turn_of(al, bo, turn_seconds=15)
    time.outage(seconds=60)
    al.idle(match), time.passes(seconds=15)
    ledger = Ledger(walkers={match["id"]: "bo"})
    time_out = Turn.objects.filter(kind="timeout")
    moved = setting(time_out, seat=Seat.objects.get(user=al.user))
    spoil(
        lambda: progress.nobody_lost_to_an_outage(ledger),
        [("al was timed out", moved), ("called off", setting(Match.objects, status="aborted"))],
    )
    spoil(lambda: progress.walkers_are_timed_out(ledger), [("bo was not", time_out.delete)])


def test_a_mail_that_never_came_or_still_waits(al, bo, spoil):
    al.create(invite=["bo"])
    mail, now = EmailMessage(), timezone.now()
    mail["To"] = "bo@example.org"
    mail.set_content("al invites you: /matches/m1/")
    owed = Letter("bo", "m1", "invites you")

    def check(letter=owed):
        return progress.due_notices_are_sent(Ledger(letters=[owed, letter]), [mail], now)

    spoil(check, [("due since", setting(Notice.objects, email_due_at=now - timedelta(seconds=1)))])
    for field in Letter._fields:
        assert "No mail arrived" in str(check(owed._replace(**{field: "other"})))


@pytest.mark.parametrize(("status", "is_kept"), [(201, True), (503, False), (0, False)])
def test_a_turn_refused_without_redis(status, is_kept):
    ledger = Ledger(answers=[Answer(A_TURN, status, None, 0.1, Down.REDIS)])
    assert (answers.turns_succeed_without_redis(ledger).faults == []) == is_kept


@pytest.mark.parametrize(
    ("status", "retry_after", "limit", "is_kept"),
    [
        (503, "5", None, True),
        (503, "5", 4, True),
        (503, "5", 2, False),
        (503, None, None, False),
        (500, "5", None, False),
        (0, None, None, False),
    ],
)
def test_a_wrong_or_slow_answer_without_the_database(status, retry_after, limit, is_kept):
    ledger = Ledger(answers=[Answer(A_TURN, status, retry_after, 3, Down.DATABASE)])
    finding = answers.quick_503_without_the_database(ledger, limit)
    assert (finding.faults == []) == is_kept
    assert "slowest 3.00 s" in str(finding)


@pytest.mark.parametrize(("left", "is_kept"), [(15, True), (15.5, False)])
def test_an_overfilled_clock(left, is_kept):
    finding = answers.no_clock_is_overfilled(Ledger(clocks=[ClockReading("m", left, 15)]))
    assert (finding.faults == []) == is_kept


@pytest.mark.parametrize(
    ("status", "log", "surprises", "faults"),
    [(503, "", [], 0), (500, "", [], 1), (200, "Traceback", [], 1), (200, "", ["Refused"], 1)],
)
def test_a_bug_on_either_side(status, log, surprises, faults):
    ledger = Ledger(answers=[Answer(A_TURN, status, None, 0.1, None)], surprises=surprises)
    assert len(answers.nothing_else_went_wrong(ledger, {"web1.log": log}).faults) == faults


def test_the_seed_decides_the_order_of_the_faults_and_leaves_none_out():
    first, again, other = (schedule(Random(seed), short=True) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == len(set(first))
    assert set(first) == set(other) < set(schedule(Random(1), short=False))
