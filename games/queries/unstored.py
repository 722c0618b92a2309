"""The round that a live match's referee has shown and not yet stored, for others to read."""

import time
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from queue import SimpleQueue
from typing import Any

from django.conf import settings
from django.core.cache import cache

from games.models import Match

# More than a round's reveal and moves can take, so a stored change passes all that were shown.
VERSIONS_A_ROUND = 10
_KEPT_SECONDS = 60
_REST_SECONDS = 0.03  # after each sending, so that a busy process sends many rounds at once

Round = tuple[int, int, Any, datetime | None]  # the stored version; its own, position and deadline

_rounds: dict[str, Round] = {}  # of this process's referees
_unsent: SimpleQueue[str] = SimpleQueue()
_sender = ThreadPoolExecutor(1, thread_name_prefix="rounds")


def share_round(match: Match, stored_version: int) -> None:
    """Never waits. Other processes get it through Redis."""
    _rounds[match.id] = stored_version, match.version, match.position, match.deadline
    if settings.REDIS_URL:
        _unsent.put(match.id)
        _sender.submit(_send)


def forget_round(match_id: str) -> None:
    _rounds.pop(match_id, None)


def add_unstored_round(match: Match) -> bool:
    """Returns whether there is one."""
    shared = _rounds.get(match.id) or (settings.REDIS_URL and cache.get(_key(match.id)))
    if not shared or shared[0] != match.version:
        return False
    _, match.version, match.position, match.deadline = shared
    return True


def _send() -> None:
    ids = {_unsent.get() for _ in range(_unsent.qsize())}
    if rounds := {_key(each): shared for each in ids if (shared := _rounds.get(each))}:
        cache.set_many(rounds, _KEPT_SECONDS)
        time.sleep(_REST_SECONDS)


def _key(match_id: str) -> str:
    return f"round:{match_id}"
