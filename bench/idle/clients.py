"""Clients that connect, signed in, and then do nothing."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import NamedTuple

from bench.line import open_line

# Returns if the server is still serving this client, and raises or hangs if not.
Check = Callable[[], Awaitable[None]]


class Person(NamedTuple):
    cookie: str
    token: str
    match_id: str


@asynccontextmanager
async def _socket(port: int, path: str, person: Person) -> AsyncIterator[Check]:
    headers = {"Cookie": person.cookie, "Origin": f"http://127.0.0.1:{port}"}
    async with open_line(port, path, headers) as line:
        first = json.loads((await line.receive())[1])
        if first["type"] != "counts" and first["match"]["you"] is None:
            raise PermissionError("A socket was not signed in.")

        async def check() -> None:
            line.send('{"type": "ping", "id": 1}')
            while json.loads((await line.receive())[1])["type"] != "pong":
                pass

        yield check


@asynccontextmanager
async def _stream(port: int, person: Person) -> AsyncIterator[Check]:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        headers = f"Host: 127.0.0.1:{port}\r\nAuthorization: Bearer {person.token}"
        writer.write(f"GET /api/v1/events/stream HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        if b" 200 " not in (head := await reader.readuntil(b"\r\n\r\n")):
            raise PermissionError(head)

        async def check() -> None:
            """Past all that it has been sent so far, another keep-alive comes."""
            so_far, more = await reader.read(65536), await reader.read(65536)
            if not more or (so_far + more).endswith(b"\r\n0\r\n\r\n"):
                raise ConnectionError("The server ended a stream.")

        yield check
    finally:
        writer.close()


KINDS: dict[str, Callable[[int, Person], AbstractAsyncContextManager[Check]]] = {
    "Players' own sockets": lambda port, person: _socket(port, "/ws/me", person),
    "Match sockets": lambda port, person: _socket(port, f"/ws/matches/{person.match_id}", person),
    "Event streams": _stream,
}
