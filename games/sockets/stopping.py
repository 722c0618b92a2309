"""Hearing that the server has been told to stop, which ASGI says only once requests have ended."""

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

    with suppress(ValueError):  # only the main thread may, so another server just waits longer
        for number in servers:
            if callable(servers[number]):
                signal.signal(number, pass_on)
    return told
