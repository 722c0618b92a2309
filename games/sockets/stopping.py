"""Noticing a shutdown signal at once. ASGI reports one only after all requests have ended."""

import asyncio
import signal
from contextlib import suppress
from functools import cache
from types import FrameType


@cache
def stop_signal() -> asyncio.Event:
    loop, told = asyncio.get_running_loop(), asyncio.Event()
    servers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def pass_on(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(told.set)
        if callable(handler := servers[signal.Signals(number)]):
            handler(number, frame)

    with suppress(ValueError):  # off the main thread, shutdown just takes longer
        for number in servers:
            if callable(servers[number]):
                signal.signal(number, pass_on)
    return told
