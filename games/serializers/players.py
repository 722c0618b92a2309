"""Players as JSON: what anyone may see, and what only they may."""

from datetime import datetime, time
from typing import Any
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import RelationKind, User
from games.models import Channel, Message, NoticeKind, PushDevice, Rating, Report, Vacation
from games.models.vacation import YEARLY_VACATION
from games.queries.players import head_to_head, records
from games.queries.ratings import OPPONENTS_NEEDED, ratings_of, why_unlisted
from games.scoring.ratings import Skill
from games.serializers.match import time_json, user_json


def profile_json(player: User, viewer: User | None) -> dict[str, Any]:
    other, now = viewer if viewer != player else None, timezone.now()
    ratings = ratings_of(player)
    chosen = set(
        other.relations.filter(other=player).values_list("kind", flat=True) if other else ()
    )
    return {
        **user_json(player),
        "owner": player.owner.username if player.owner else None,
        "closed": not player.is_active,
        "joined_at": None if player.deleted_at else time_json(player.date_joined),
        "vacation_until": time_json(Vacation.of(player).until),
        "ratings": {game: skill_json(rating.skill) for game, rating in ratings.items()},
        "leaderboards": {game: listing_json(rating, now) for game, rating in ratings.items()},
        "records": {game: record._asdict() for game, record in records(player, viewer).items()},
        "head_to_head": (
            {game: tally._asdict() for game, tally in head_to_head(other, player).items()}
            if other
            else None
        ),
        "relations": [kind for kind in RelationKind.values if kind in chosen],
    }


def skill_json(skill: Skill) -> dict[str, Any]:
    return {"rating": skill.rating, **skill._asdict(), "provisional": skill.is_provisional}


def listing_json(rating: Rating, now: datetime) -> dict[str, Any]:
    return {
        "unlisted_because": why_unlisted(rating, now),
        "opponents_needed": OPPONENTS_NEEDED - rating.opponents,
    }


def preferences_json(user: User) -> dict[str, Any]:
    return {
        "time_zone": user.time_zone or None,
        "birth_year": user.birth_year,
        "auto_vacation": Vacation.of(user).automatic,
        "notices": {
            kind: {channel: user.wants(kind, channel) for channel in Channel.values}
            for kind in NoticeKind.values
        },
        "digest_at": _clock_time(user.digest_at),
        "quiet_from": _clock_time(user.quiet_from),
        "quiet_until": _clock_time(user.quiet_until),
        "mail_seen_turns": user.mail_seen_turns,
    }


def vacation_json(vacation: Vacation, now: datetime) -> dict[str, Any]:
    return {
        "until": time_json(vacation.until),
        "seconds_left": int(vacation.balance(now).total_seconds()),
        "seconds_a_year": int(YEARLY_VACATION.total_seconds()),
    }


def device_json(device: PushDevice) -> dict[str, Any]:
    return {
        "id": device.pk,
        "endpoint": device.endpoint,
        "service": urlsplit(device.endpoint).hostname,
        "created_at": time_json(device.created_at),
    }


def message_json(message: Message) -> dict[str, Any]:
    return {
        "id": message.pk,
        "match": message.match_id,
        "room": message.room,
        "author": user_json(message.author),
        "text": message.text,
        "at": time_json(message.at),
    }


def report_json(report: Report) -> dict[str, Any]:
    return {
        "id": report.pk,
        "player": report.subject.username,
        "reason": report.reason,
        "text": report.text,
        "match": report.match_id,
        "at": time_json(report.at),
    }


def _clock_time(time_of_day: time | None) -> str | None:
    return None if time_of_day is None else time_of_day.isoformat("minutes")
