"""Fills an empty PostgreSQL database. Everything grows in proportion to the matches."""

from datetime import datetime, timedelta
from random import Random

from django.db import connection, transaction

from accounts.models import Relation, RelationKind, User
from bench.growth import plan
from bench.growth.copies import store_matches
from games.actions.integrations.feed import number_events
from games.actions.tournaments.standings import rescore
from games.models import Entrant, Round, Stage, Table, Tournament, Vacation, Webhook


def fill(matches: int, now: datetime) -> None:
    with transaction.atomic():
        with connection.cursor() as cursor:  # checking each foreign key would take minutes
            cursor.execute("SET LOCAL session_replication_role = replica")
        cast = _people(matches // plan.MATCHES_A_PLAYER, now)
        events = plan.tournaments(matches, cast, now)
        paired = [table for rounds in events for tables in rounds for table in tables]
        store_matches([*paired, *plan.casual_matches(matches - len(paired), cast, now)], now)
        for rounds in events:
            rescore(_store_tournament(rounds), now)
    _vacuum()
    Webhook.objects.bulk_create(
        Webhook(user_id=user, url="http://127.0.0.1/", cursor=number_events(user), created_at=now)
        for user in cast.crowd[::100]
    )
    _vacuum("games_webhook", "games_feed", "games_feedevent")


def _vacuum(*tables: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"VACUUM ANALYZE {', '.join(tables)}")


def _people(count: int, now: datetime) -> plan.Cast:
    names = ["regular", "veteran", *(f"player{number}" for number in range(count))]
    users = User.objects.bulk_create(
        User(username=name, is_bot=number % 50 == 49) for number, name in enumerate(names)
    )
    regular, veteran, *crowd = (user.pk for user in users)
    rng, kinds = Random("people"), [*[RelationKind.FOLLOW] * 4, RelationKind.BLOCK]
    Relation.objects.bulk_create(
        Relation(user_id=user, other_id=other, kind=kind)
        for user in (regular, veteran, *crowd[::2])
        for kind, other in zip(kinds, rng.sample(crowd[1::2], len(kinds)), strict=True)
    )
    away_until = now + timedelta(days=9)
    Vacation.objects.bulk_create(
        Vacation(user_id=user, automatic=n % 2 == 0, until=away_until if n % 10 == 1 else None)
        for n, user in enumerate(crowd[100::5])
    )
    return plan.Cast(regular, veteran, crowd)


def _store_tournament(rounds: list[list[plan.Planned]]) -> str:
    first, last = rounds[0][0], rounds[-1][0]
    is_over = last.kind == plan.FINISHED
    tournament = Tournament.objects.create(
        id=first.tournament or "",
        name="Club Swiss",
        director_id=first.players[0],
        game=plan.ANTSY,
        format="swiss",
        table_size=2,
        swiss_rounds=len(rounds),
        max_entrants=2 * len(rounds[0]),
        rated=True,
        turn_seconds=3 * 24 * 3600,
        status=Stage.FINISHED if is_over else Stage.ACTIVE,
        created_at=first.created_at,
        started_at=first.created_at,
        ended_at=last.created_at + timedelta(days=4) if is_over else None,
    )
    field = [player for table in rounds[0] for player in table.players]
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, user_id=user, state="entered", seed=seed)
        for seed, user in enumerate(field, 1)
    )
    stored = Round.objects.bulk_create(
        Round(
            tournament=tournament,
            number=number,
            started_at=tables[0].created_at,
            ends_at=tables[0].created_at + timedelta(days=14),
        )
        for number, tables in enumerate(rounds, 1)
    )
    Table.objects.bulk_create(
        Table(
            round=round_,
            number=number,
            match_id=table.id,
            players=table.players,
            places=[1, 2] if table.kind == plan.FINISHED else None,
        )
        for round_, tables in zip(stored, rounds, strict=True)
        for number, table in enumerate(tables, 1)
    )
    return tournament.id
