from typing import Any

from channels.routing import URLRouter
from django.urls import re_path

from games.core.registry import GAMES
from games.models.match import ID_PATTERN
from games.sockets.match import MatchSocket
from games.sockets.me import MySocket
from games.sockets.tournament import TournamentSocket

_MATCH = rf"^ws/matches/(?P<match_id>{ID_PATTERN})/?$"
_TOURNAMENT = rf"^ws/tournaments/(?P<tournament_id>{ID_PATTERN})/?$"


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})


_routes: list[Any] = [
    re_path(_MATCH, MatchSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(_TOURNAMENT, TournamentSocket.as_asgi()),  # type: ignore[arg-type]
    re_path(r"^ws/me/?$", MySocket.as_asgi()),  # type: ignore[arg-type]
    *(route for game in GAMES.values() for route in game.socket_routes()),
    re_path(r"", _refuse),  # type: ignore[arg-type]
]
router = URLRouter(_routes)
