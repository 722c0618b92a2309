"""Socket frames, as the text that is sent."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

import orjson

from games.core.latency import unrefunded
from games.models import Connection
from games.queries.match import LoadedMatch
from games.serializers.match import match_json, time_json


def compact(value: object) -> str:
    return quick_json(value) or json.dumps(value, separators=(",", ":"))


def quick_json(value: object) -> str | None:
    """None unless it is plain data and all ASCII, for which every encoder gives the same."""
    try:
        text = orjson.dumps(value, option=orjson.OPT_PASSTHROUGH_DATETIME).decode()
    except TypeError:
        return None
    return text if text.isascii() else None


def frame(kind: str, **fields: Any) -> str:
    return compact({"type": kind, **fields})


def snapshot_frame(loaded: LoadedMatch, viewer_id: int | None) -> str:
    return frame("snapshot", match=match_json(loaded, viewer_id))


def error_frame(code: str, detail: str) -> str:
    return frame("error", code=code, detail=detail)


def connections_frame(loaded: LoadedMatch, live: Sequence[Connection], now: datetime) -> str:
    players = []
    for seat in loaded.seats:
        own = [connection.round_trip_ms for connection in live if connection.seat_id == seat.pk]
        best = min((trip for trip in own if trip is not None), default=None)
        connected = bool(own or seat.bot_level)
        delay = {"round_trip_ms": best, "unrefunded_ms": unrefunded(best or 0)}
        players.append({"id": seat.user_id, "connected": connected, **delay})
    return frame("connections", now=time_json(now), players=players)
