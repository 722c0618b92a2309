"""Hands messages to the channel layer in order, from a thread, so that no answer waits for it."""

import logging
import threading
from queue import SimpleQueue
from typing import Any

from channels.layers import get_channel_layer

logger = logging.getLogger(__name__)

_waiting: SimpleQueue[tuple[str, dict[str, Any]]] = SimpleQueue()
_started = threading.Lock()  # taken once, and kept


def publish(group: str, message: dict[str, Any]) -> None:
    _waiting.put((group, message))
    if _started.acquire(blocking=False):
        threading.Thread(target=_keep_sending, name="publisher", daemon=True).start()


def _keep_sending() -> None:
    while True:
        batch = [_waiting.get()]
        batch += (_waiting.get() for _ in range(_waiting.qsize()))
        try:
            layer: Any = get_channel_layer()
            layer.send_to_groups(batch)
        except Exception as error:
            logger.warning("Could not broadcast %s messages: %r", len(batch), error)
