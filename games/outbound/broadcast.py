"""Messages to sockets, on any process. Delivery is prompt but not certain."""

import asyncio
import logging
import threading
from typing import Any

from channels.layers import get_channel_layer

from games.queries.sitting import Sitting
from games.wire.frames import snapshot_frame

logger = logging.getLogger(__name__)

SPECTATOR = "spectator"
_SEND_TIMEOUT_SECONDS = 5
_loop: asyncio.AbstractEventLoop | None = None
_loop_lock = threading.Lock()


def match_group(match_id: str) -> str:
    return f"match.{match_id}"


def credential_group(digest: str) -> str:
    return f"credential.{digest}"


def browsers_group(user_id: int) -> str:
    return f"browsers.{user_id}"


def broadcast_match(sitting: Sitting) -> None:
    _publish(match_group(sitting.match.id), match_changed_message(sitting))


def match_changed_message(sitting: Sitting) -> dict[str, Any]:
    """It holds a frame for each player and one for the rest; a socket picks its own."""
    people = [seat.user_id for seat in sitting.seats if not seat.bot_level]
    frames = {str(user_id): snapshot_frame(sitting, user_id) for user_id in people}
    frames[SPECTATOR] = snapshot_frame(sitting, None)
    return {"type": "match.changed", "version": sitting.match.version, "frames": frames}


def close_sockets(group: str) -> None:
    _publish(group, {"type": "credential.revoked"})


def _publish(group: str, message: dict[str, Any]) -> None:
    asyncio.run_coroutine_threadsafe(_send(group, message), _publishing_loop())


async def _send(group: str, message: dict[str, Any]) -> None:
    layer = get_channel_layer()
    assert layer is not None
    try:
        await asyncio.wait_for(layer.group_send(group, message), _SEND_TIMEOUT_SECONDS)
    except Exception as error:
        logger.warning("Could not broadcast %s: %r", message["type"], error)


def _publishing_loop() -> asyncio.AbstractEventLoop:
    """Long-lived, because the Redis layer opens a connection for each loop that uses it."""
    global _loop
    with _loop_lock:
        if _loop is None:
            _loop = asyncio.new_event_loop()
            threading.Thread(target=_loop.run_forever, name="publisher", daemon=True).start()
        return _loop
