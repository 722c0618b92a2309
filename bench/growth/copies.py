"""Stores planned matches as copies of the originals, in a few SQL statements."""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection
from django.db.models import Model

from bench.growth.originals import original
from bench.growth.plan import SHARES, Planned
from games.models import FeedEvent, Invitation, Match, Notice, Rating, Seat, Turn

_PLAN = """
CREATE TEMPORARY TABLE plan (
    number bigint, id text, original text, first_seat bigint, players bigint[],
    created_at timestamptz, private bool, rated bool, invitee bigint, tournament text)"""
_SEAT_ID = "1000 + 8 * plan.number + old.{} - plan.first_seat"
_LAST_CHANGE = "least(plan.created_at + old.turn * interval '3 hours', now())"
_ENDED = "(SELECT ended_at FROM games_match WHERE id = plan.id)"
_DEADLINE = "old.deadline - (plan.number % 2000) * interval '1 minute'"
_MOVER = "(SELECT id FROM games_seat WHERE match_id = old.id AND user_id = old.to_move_id)"

_SEATS = "games_match match JOIN games_seat seat ON seat.match_id = match.id"


def store_matches(planned: Iterable[Planned], now: datetime) -> None:
    originals = {kind: original(*kind, now) for kind in SHARES}
    with connection.cursor() as cursor:
        cursor.execute(_PLAN)
        with cursor.copy("COPY plan FROM STDIN") as copy:
            for number, each in enumerate(sorted(planned, key=lambda each: each.created_at)):
                loaded = originals[each.kind]
                first_seat = min(seat.pk for seat in loaded.seats)
                copy.write_row((number, each.id, loaded.match.id, first_seat, *each[2:]))
        cursor.execute("ANALYZE plan")
    _copy(
        Match,
        "id",
        id="plan.id",
        creator_id="plan.players[1]",
        to_move_id=f"plan.players[{_MOVER} - plan.first_seat + 1]",
        tournament_id="plan.tournament",
        private="plan.private",
        rated="plan.rated",
        deadline=_DEADLINE,
        warn_at=f"{_DEADLINE} - (old.deadline - old.warn_at)",
        expires_at="CASE WHEN old.status = 'open' AND plan.invitee > 0 "
        "THEN plan.created_at + interval '7 days' END",
        created_at="plan.created_at",
        started_at="CASE WHEN old.started_at IS NOT NULL THEN plan.created_at END",
        ended_at=f"CASE WHEN old.ended_at IS NOT NULL THEN {_LAST_CHANGE} END",
    )
    rating = "CASE WHEN plan.rated AND old.place > 0 THEN 1400 + plan.number % {} END"
    _copy(
        Seat,
        "match_id",
        id=_SEAT_ID.format("id"),
        match_id="plan.id",
        user_id="plan.players[old.id - plan.first_seat + 1]",
        rating_before=rating.format(199),
        rating_after=rating.format(211),
        finished_at=f"CASE WHEN old.finished_at IS NOT NULL THEN {_ENDED} END",
        counted_at=f"CASE WHEN old.counted_at IS NOT NULL THEN {_ENDED} END",
        private="plan.private",
    )
    _copy(
        Turn,
        "match_id",
        id="nextval('games_turn_id_seq')",
        match_id="plan.id",
        seat_id=_SEAT_ID.format("seat_id"),
        at="least(plan.created_at + old.number * interval '3 hours', now())",
    )
    _store_what_follows()


def _store_what_follows() -> None:
    """As much as pruning leaves: notices for 90 days, and events for 30."""
    _insert(Invitation, "plan WHERE invitee > 0", match_id="id", user_id="invitee")
    _insert(
        Notice,
        f"{_SEATS} WHERE match.game = 'antsy' AND started_at IS NOT NULL "
        "AND coalesce(ended_at, now()) > now() - interval '90 days' ON CONFLICT DO NOTHING",
        public_id="seat.id",
        user_id="seat.user_id",
        match_id="match.id",
        kind="CASE WHEN ended_at IS NULL THEN 'your_turn' ELSE 'result' END",
        at="coalesce(ended_at, now())",
        is_read="mod(seat.id, 7) > 0",
        email_due_at="CASE WHEN to_move_id = seat.user_id AND mod(seat.id, 7) = 0 "
        "THEN now() + interval '8 hours' END",
    )
    _insert(
        FeedEvent,
        "games_turn turn JOIN games_seat seat ON seat.id = turn.seat_id "
        "WHERE turn.kind = 'turn' AND turn.at > now() - interval '30 days'",
        user_id="seat.user_id",
        type="'your_turn'",
        match_id="turn.match_id",
        at="turn.at",
    )
    _insert(
        Rating,
        f"{_SEATS} WHERE rated AND status = 'finished' GROUP BY user_id, match.game",
        user_id="user_id",
        game="match.game",
        mu="15 + mod(user_id * 7919, 2003) / 100.0",
        sigma="greatest(8.3 - 0.3 * count(*), 2)",
        games="count(*)",
        opponents="least(count(*), 3)",
        played_at="max(ended_at)",
    )


def _insert(model: type[Model], source: str, **given: str) -> None:
    """A row for each of `source`. Columns that are not `given` take the model's defaults."""
    defaults = {
        field.attname: field.get_db_prep_save(field.get_default(), connection)
        for field in model._meta.concrete_fields
        if not field.primary_key and field.attname not in given
    }
    columns = ", ".join(f'"{name}"' for name in (*given, *defaults))
    values = ", ".join((*given.values(), *["%s"] * len(defaults)))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {model._meta.db_table} ({columns}) SELECT {values} FROM {source}",
            list(defaults.values()),
        )


def _copy(model: type[Model], link: str, **changed: str) -> None:
    """Each row of each plan's original, as it is but for the `changed` columns."""
    table, names = model._meta.db_table, [field.attname for field in model._meta.concrete_fields]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(changed.get(name, f'old."{name}"') for name in names)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} "
            f"FROM plan JOIN {table} old ON old.{link} = plan.original ORDER BY plan.number"
        )
