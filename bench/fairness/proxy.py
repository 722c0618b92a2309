"""A TCP proxy on loopback that makes its clients seem far away."""

import asyncio
import random
import time
from contextlib import suppress

ROUND_TRIP_MS, JITTER_MS = 200, 30


async def delaying_proxy(port: int) -> asyncio.Server:
    """Each way takes half the round trip and up to `JITTER_MS` more. Order is kept, as in TCP."""

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
        in_transit: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def deliver() -> None:
            while True:
                due, data = await in_transit.get()
                await asyncio.sleep(due - time.monotonic())
                if not data or sink.is_closing():
                    return sink.close()
                sink.write(data)

        delivering = asyncio.create_task(deliver())
        with suppress(OSError):
            while data := await source.read(65536):
                delay_ms = ROUND_TRIP_MS / 2 + random.uniform(0, JITTER_MS)
                in_transit.put_nowait((time.monotonic() + delay_ms / 1000, data))
        in_transit.put_nowait((0, b""))
        await delivering

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        site_reader, site_writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(carry(reader, site_writer), carry(site_reader, writer))

    return await asyncio.start_server(connect, "127.0.0.1", 0)
