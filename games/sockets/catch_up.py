"""Makes up for lost broadcasts: one task in each process finds the sockets that are behind."""

import asyncio
import logging
from functools import partial
from typing import Any, Protocol

from games.models import Match
from games.outbound.broadcast import match_changed_message
from games.queries.match import load_match
from games.sockets.database import in_database_thread

logger = logging.getLogger(__name__)

INTERVAL_SECONDS = 5
_IDS_A_QUERY = 500


class Follower(Protocol):
    match_id: str
    version: int

    async def match_changed(self, message: dict[str, Any]) -> None: ...


_followers: set[Follower] = set()
_task: asyncio.Task[None] | None = None


def follow(socket: Follower) -> None:
    global _task
    _followers.add(socket)
    if _task is None or _task.done():
        _task = asyncio.create_task(_keep_up())


def unfollow(socket: Follower) -> None:
    _followers.discard(socket)


async def _keep_up() -> None:
    while _followers:
        await asyncio.sleep(INTERVAL_SECONDS)
        oldest: dict[str, int] = {}
        for socket in _followers:
            oldest[socket.match_id] = min(
                socket.version, oldest.get(socket.match_id, socket.version)
            )
        try:
            missed = await in_database_thread(partial(_changes_since, oldest))
            for socket in [socket for socket in _followers if socket.match_id in missed]:
                await socket.match_changed(missed[socket.match_id])
        except Exception as error:  # the next pass tries again
            logger.warning("Could not bring sockets up to date: %r", error)


def _changes_since(versions: dict[str, int]) -> dict[str, dict[str, Any]]:
    ids, changes = list(versions), {}
    for start in range(0, len(ids), _IDS_A_QUERY):
        stored = Match.objects.filter(pk__in=ids[start : start + _IDS_A_QUERY])
        for match_id, version in stored.values_list("id", "version"):
            if version > versions[match_id]:
                changes[match_id] = match_changed_message(load_match(match_id))
    return changes
