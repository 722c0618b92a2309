"""Webhooks' receivers, on loopback."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from aiohttp import web


@asynccontextmanager
async def receiving(answer: Callable[[web.BaseRequest], Awaitable[None]]) -> AsyncIterator[str]:
    """Yields its URL."""

    async def handle(request: web.BaseRequest) -> web.Response:
        await answer(request)
        return web.Response(status=204)

    runner = web.ServerRunner(web.Server(handle), shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        yield f"http://127.0.0.1:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()
