"""Socket frames. OpenAPI has no place for sockets, so `x-sockets` lists them."""

from typing import Any

from games import errors
from games.api.schema.parts import Schema, record, ref, tag, tagged_union, typed
from games.core.errors import Refusal
from games.speedy_ants.rules.cards import CARDS

_PROBLEMS = (
    *(errors.Invalid, errors.Unauthenticated, errors.TooLarge),
    *(errors.RateLimited, errors.Unavailable),
)
_PING_ID = {"type": ["integer", "string"]}
_LINE = {
    "id": typed("integer", "The player's."),
    "connected": typed("boolean"),
    "round_trip_ms": {"type": ["integer", "null"]},
    "unrefunded_ms": typed("integer", "What a line this slow adds to each reaction."),
}
# By path: the start of its components' names, what it is for, and the frames that each side sends.
_SOCKETS = {
    "/ws/matches/{id}": (
        "Match",
        "Follows a match, and plays Speedy Ants. Without a seat you are a spectator.",
        ("snapshot", "chat", "reveal", "verdict", "connections", "ping", "pong", "error"),
        ("ready", "grab", "ping", "pong"),
    ),
    "/ws/me": (
        "Me",
        "What is waiting for you. It refuses anyone who is not signed in.",
        ("counts", "pong", "error"),
        ("ping", "pong"),
    ),
    "/ws/tournaments/{id}": (
        "Tournament",
        "Says when a tournament has changed.",
        ("tournament", "pong", "error"),
        ("ping", "pong"),
    ),
}


def add_frames(result: Schema, **kwargs: Any) -> Schema:
    schemas = result["components"]["schemas"]
    codes = [problem.code for problem in _PROBLEMS]
    codes += [refusal.code for refusal in Refusal.__subclasses__()]
    schemas |= {"FrameErrorCode": typed("string", enum=codes), "Line": record(_LINE)}
    for kind, (description, fields) in _frames(schemas).items():
        schemas[_name(kind)] = record({"type": tag(kind), **fields}, description, ["reaction_ms"])
    result["x-sockets"] = {}
    for path, (prefix, description, *sent) in _SOCKETS.items():
        socket: Schema = {"description": description}
        result["x-sockets"][path] = socket
        for side, kinds in zip(("server", "client"), sent, strict=True):
            union = f"{prefix}{side.title()}Frame"
            schemas[union] = tagged_union("type", {kind: _name(kind) for kind in kinds})
            socket[side] = ref(union)
    return result


def _frames(schemas: Schema) -> dict[str, tuple[str, Schema]]:
    return {
        "snapshot": ("At once, and after changes. One may cover several.", {"match": ref("Match")}),
        "chat": ("Your room has a new message: read the chat again.", {"room": ref("Room")}),
        "reveal": ("The race for an ant is on.", {"round": typed("integer"), "ant": ref("Ant")}),
        "verdict": ("A round has been decided and stored.", schemas["Verdict"]["properties"]),
        "connections": (
            "In Speedy Ants, when a player's line changes.",
            {
                "now": typed("string", "The site's clock.", format="date-time"),
                "players": typed("array", items=ref("Line")),
            },
        ),
        "counts": ("At once, and on each change.", schemas["Counts"]["properties"]),
        "tournament": ("At once, and on each change.", {"version": typed("integer")}),
        "ping": ("Answer at once. The server pings only those who race.", {"id": _PING_ID}),
        "pong": ("The answer to the ping with this `id`.", {"id": _PING_ID}),
        "error": (
            "A frame, or the token, was refused. The socket stays open.",
            {"code": ref("FrameErrorCode"), "detail": typed("string", "To show a person.")},
        ),
        "ready": ("In Speedy Ants, once the table is full.", {}),
        "grab": (
            "In Speedy Ants, once a round.",
            {
                "round": typed("integer", "The reveal's."),
                "card": typed("integer", "A value.", minimum=CARDS[0], maximum=CARDS[-1]),
                "reaction_ms": {"type": ["number", "null"], "description": "By your own clock."},
            },
        ),
    }


def _name(kind: str) -> str:
    return f"{kind.title()}Frame"
