"""Leaderboards and rating histories as JSON."""

from datetime import datetime
from typing import Any

from games.models import Seat
from games.queries.ratings import leaders
from games.serializers.match import time_json, user_json
from games.serializers.players import skill_json

LEADERS_SHOWN = 100


def leaders_json(game: str, now: datetime, *, bots: bool) -> list[dict[str, Any]]:
    top = list(leaders(game, now, bots=bots)[:LEADERS_SHOWN])
    shown = [rating.skill.rating for rating in top]
    return [
        {"place": shown.index(figure) + 1, **user_json(rating.user), **skill_json(rating.skill)}
        for figure, rating in zip(shown, top, strict=True)
    ]


def change_json(seat: Seat) -> dict[str, Any]:
    """For a row of `rating_history`. It names no match, since that may be private."""
    at = time_json(seat.at)  # type: ignore[attr-defined]
    return {"at": at, "before": seat.rating_before, "after": seat.rating_after}
