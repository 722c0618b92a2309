"""OpenAPI has no place for sockets, so `x-sockets` lists their frames."""

from collections.abc import Sequence

from games import errors
from games.api.schema.games import of_all_games
from games.core.errors import Refusal
from games.core.registry import GAMES
from games.core.shapes import Component, Schema, Shape, enum, ref, union
from games.serializers import frames

_PROBLEMS = (
    *(errors.Invalid, errors.Unauthenticated, errors.TooLarge),
    *(errors.RateLimited, errors.TooManySockets, errors.Unavailable, errors.PlannedStop),
)
_CODES = [problem.code for problem in _PROBLEMS]


def frame_error_codes() -> Component:
    return enum("FrameErrorCode", [*_CODES, *(each.code for each in Refusal.__subclasses__())])


def sockets() -> Schema:
    live = frames.ConnectionsFrame, frames.PingFrame, *of_all_games("server_frames")
    return {
        "/ws/matches/{id}": _socket(
            "Match",
            "Follows a match, and plays a live game. Without a seat you are a spectator.",
            server=[frames.SnapshotFrame, frames.ChatFrame, *live],
            client=[frames.ReadyFrame, *of_all_games("client_frames")],
        ),
        "/ws/me": _socket(
            "Me",
            "What is waiting for you. It refuses anyone who is not signed in.",
            server=[frames.CountsFrame],
        ),
        "/ws/tournaments/{id}": _socket(
            "Tournament", "Says when a tournament has changed.", server=[frames.TournamentFrame]
        ),
        **{
            path: _socket(*each)
            for game in GAMES.values()
            for path, each in game.shapes.sockets.items()
        },
    }


def _socket(
    name: str, description: str, server: Sequence[Shape], client: Sequence[Shape] = ()
) -> Schema:
    server = [*server, frames.PongFrame, frames.ErrorFrame]
    client = [*client, frames.PingFrame, frames.PongFrame]
    return {
        "description": description,
        "server": ref(union(f"{name}ServerFrame", server, "type")),
        "client": ref(union(f"{name}ClientFrame", client, "type")),
    }
