"""Reads and writes in plain SQL must do just what the ORM does."""

from datetime import UTC, datetime, time, timedelta
from threading import Thread

import psycopg
import pytest
from django.db import IntegrityError, OperationalError, connection, transaction
from django.db.transaction import TransactionManagementError

from accounts.models import User
from games.actions.live.verdicts import Pending, commit_together
from games.actions.matches.resign import resign
from games.models import Match, Notice, Seat, Turn, Vacation
from games.queries.match import load_match
from games.sql.rows import new_row
from games.sql.writes import insert, update, write_together
from tests.support.client import Player, start
from tests.support.site import wait_for

NOW = datetime(2030, 1, 2, 3, 4, 5, 678901, UTC)


def facts(row):
    values = {field.name: getattr(row, field.attname) for field in row._meta.concrete_fields}
    return values, [type(value) for value in values.values()], row._state.adding, row._state.db


def test_a_sitting_is_what_the_orm_reads(al, bo, django_assert_num_queries):
    User.objects.filter(pk=al.user.pk).update(quiet_from=time(22, 30), silenced=["résult.push"])
    match, _ = start(al, bo)
    Vacation.objects.all().delete()
    Vacation.objects.create(user=al.user, until=NOW, left=timedelta(days=2, microseconds=3))
    loaded, seats = load_match(match["id"]), Seat.objects.select_related("user__vacation")
    assert facts(loaded.match) == facts(Match.objects.get())
    with django_assert_num_queries(1):
        for ours, theirs in zip(loaded.seats, seats, strict=True):
            assert (facts(ours), facts(ours.user)) == (facts(theirs), facts(theirs.user))
            assert ours.match is loaded.match
        away, here = (loaded.seat_of(player.user.pk).user for player in (al, bo))
        assert away.vacation.user is away
        assert not hasattr(here, "vacation")
    assert facts(away.vacation) == facts(Vacation.objects.get())


def test_a_batch_stores_what_the_orm_would_and_only_in_unchanged_matches(al, bo):
    kept, changed = (load_match(start(al, bo)[0]["id"]) for _ in range(2))
    batch = []
    for loaded in (kept, changed):
        match, seat = loaded.match, loaded.seats[0]
        turn = Turn(match_id=match.id, number=0, kind="round", verdict={"é": [None]}, at=NOW)
        batch.append(Pending(match, match.version, [turn], [seat]))
        match.version, match.position, match.deadline = 99, {"a": "'\"", "b": [1, True]}, None
        match.turn, match.due_at, seat.absent_since = 1, NOW, NOW
    Match.objects.filter(pk=changed.match.id).update(version=50)

    assert commit_together(batch) == {kept.match.id}
    assert facts(Match.objects.get(due_at=NOW)) == facts(kept.match)
    assert facts(Seat.objects.get(absent_since=NOW)) == facts(kept.seats[0])
    batch[0].turns[0].pk = (stored := Turn.objects.get(at=NOW)).pk
    assert facts(stored)[:2] == facts(batch[0].turns[0])[:2]


def test_a_new_row_is_what_its_model_makes(al):
    given = {"user": al.user, "kind": "result", "at": NOW, "public_id": 7}
    assert facts(ours := new_row(Notice, **given)) == facts(Notice(**given))
    assert ours.user is al.user
    assert new_row(Notice).public_id != new_row(Notice).public_id


def test_writes_store_every_field_and_replace_their_like(al, bo):
    match = load_match(start(al, bo)[0]["id"]).match
    match.deadline, match.warn_at, match.private = NOW, None, True
    match.idempotency_key, match.options = "'%s\" $1 \\ é", {"odd": ["é\\", None, 1.5]}
    Notice.objects.all().delete()
    first = Notice.objects.create(user=al.user, match=match, kind="result", at=NOW, push_tries=3)
    notice = Notice(user=al.user, match=match, kind="your_turn", at=NOW, email_due_at=NOW)
    write_together([insert(notice, replacing=("user", "match")), update(match)])
    notice.pk = first.pk
    assert facts(Notice.objects.get())[0] == facts(notice)[0]
    assert facts(Match.objects.get()) == facts(match)


def test_a_refused_write_takes_the_whole_transaction_with_it(transactional_db):
    match, (first, _) = start(Player("al"), Player("bo"))
    first.idle(match)
    loaded, again = load_match(match["id"]), Turn.objects.get()
    loaded.match.private = True

    @transaction.atomic
    def write_both():
        write_together([update(loaded.match)])
        write_together([insert(again)])

    with pytest.raises(IntegrityError):
        write_both()
    assert not load_match(match["id"]).match.private


def test_a_commit_that_fails_says_so(transactional_db):
    orphan = Notice(user_id=404, kind="vacation", at=NOW)
    with pytest.raises(IntegrityError), transaction.atomic():
        write_together([insert(orphan)])
    assert not Notice.objects.exists()


def test_a_lock_needs_a_transaction(transactional_db):
    with pytest.raises(TransactionManagementError):
        load_match("a" * 12, lock=True)


@pytest.mark.services
def test_with_no_pooler_statements_are_prepared(al, bo):
    load_match(start(al, bo)[0]["id"])
    with connection.cursor() as cursor:
        cursor.execute("SELECT FROM pg_prepared_statements WHERE statement ~ 'JOIN .games_seat'")
        assert cursor.rowcount == 1


@pytest.mark.services
def test_with_no_pooler_queries_are_not_compiled(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT setting, source FROM pg_settings WHERE name = 'jit'")
        assert cursor.fetchone() == ("off", "session")


@pytest.mark.services
def test_a_turn_waits_for_the_lock_and_then_sees_what_was_done(transactional_db):
    match, (first, second) = start(Player("al"), Player("bo"))
    answers = []

    def play():
        answers.append(first.play(match, match["legal_steps"][:1], 409))
        connection.close()

    with transaction.atomic(), connection.cursor() as cursor:
        load_match(match["id"], lock=True)
        (turn := Thread(target=play)).start()
        wait_for(lambda: cursor.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        resign(match["id"], second.user.pk, NOW)
    turn.join()
    assert answers[0]["code"] == "match_not_active"


@pytest.mark.services
def test_a_connection_that_was_cut_fails_in_use_and_is_replaced_if_idle(transactional_db):
    match, _ = start(Player("al"), Player("bo"))

    def cut_all():
        with psycopg.connect(**connection.get_connection_params()) as outside:
            outside.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid != pg_backend_pid()"
            )

    cut_all()
    with pytest.raises(OperationalError):
        load_match(match["id"])
    connection.close()
    assert load_match(match["id"]).match.id == match["id"]
    connection.close()
    cut_all()
    assert load_match(match["id"]).match.id == match["id"]
