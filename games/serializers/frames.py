"""Socket frames, and the text that is sent."""

from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal, TypedDict

from games.core.latency import unrefunded
from games.core.shapes import Time, doc, like
from games.queries.match import LoadedMatch
from games.serializers.encoding import as_text, encodable, time_json
from games.serializers.match import MatchJson, match_text
from games.serializers.notices import CountsJson
from games.serializers.players import RoomName


class SnapshotFrame(TypedDict):
    """At once, and after changes. One may cover several."""

    type: Literal["snapshot"]
    match: MatchJson


class ChatFrame(TypedDict):
    """Your room has a new message: read the chat again."""

    type: Literal["chat"]
    room: RoomName


class LineJson(TypedDict):
    id: Annotated[int, doc("The player's.")]
    connected: bool
    round_trip_ms: int | None
    unrefunded_ms: Annotated[int, doc("What a line this slow adds to each reaction.")]


class ConnectionsFrame(TypedDict):
    """In a live game, when a player's line changes."""

    type: Literal["connections"]
    now: Annotated[Time, doc("The site's clock.")]
    players: list[LineJson]


class CountsFrame(CountsJson):
    """At once, and on each change."""

    type: Literal["counts"]


class TournamentFrame(TypedDict):
    """At once, and on each change."""

    type: Literal["tournament"]
    version: int


class PingFrame(TypedDict):
    """Answer at once. The server pings only those who play a live game."""

    type: Literal["ping"]
    id: int | str


class PongFrame(TypedDict):
    """The answer to the ping with this `id`."""

    type: Literal["pong"]
    id: int | str


class ErrorFrame(TypedDict):
    """A frame, or the token, was refused. Only `too_many_sockets` closes the socket."""

    type: Literal["error"]
    code: Annotated[str, like("FrameErrorCode")]
    detail: Annotated[str, doc("To show a person.")]


class ReadyFrame(TypedDict):
    """In a live game, once the table is full."""

    type: Literal["ready"]


def snapshot_frame(loaded: LoadedMatch, viewer_id: int | None) -> str:
    return f'{{"type":"snapshot","match":{match_text(loaded, viewer_id)}}}'


def error_frame(code: str, detail: str) -> str:
    return as_text(ErrorFrame(type="error", code=code, detail=encodable(detail)))


def pong_frame(ping_id: int | str) -> str:
    echo = encodable(ping_id) if isinstance(ping_id, str) else ping_id
    return as_text(PongFrame(type="pong", id=echo))


def connections_frame(players: list[LineJson], now: datetime) -> str:
    return as_text(ConnectionsFrame(type="connections", now=time_json(now), players=players))


def lines_json(loaded: LoadedMatch, round_trips: Mapping[int, int | None]) -> list[LineJson]:
    """`round_trips` has those who are connected, by user."""
    return [
        LineJson(
            id=seat.user_id,
            connected=bool(seat.bot_level) or seat.user_id in round_trips,
            round_trip_ms=(trip := round_trips.get(seat.user_id)),
            unrefunded_ms=unrefunded(trip or 0),
        )
        for seat in loaded.seats
    ]
