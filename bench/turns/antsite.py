"""Antsite's side: turns by REST with a token, and snapshots by socket."""

import asyncio
import json
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from websockets.asyncio.client import connect

from bench.throwaway import Site, throwaway_site
from bench.turns.load import FIRST_TURN, Table

_LENGTH = re.compile(rb"content-length: (\d+)", re.IGNORECASE)
_IDLE_SECONDS = 4  # the server hangs up after five


class Player:
    """Speaks HTTP by hand, since it shares the server's cores and must be cheap."""

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    used_at: float

    async def sit_down(self, port: int, address: str, token: str, match_id: str) -> None:
        self.head = (
            f"POST /api/v1/matches/{match_id}/turns HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
        ).encode()
        self.port, self.address = port, address
        self.socket = await connect(
            f"ws://127.0.0.1:{port}/ws/matches/{match_id}",
            additional_headers={"Authorization": f"Bearer {token}"},
            proxy=None,
        )
        assert json.loads(await self.socket.recv())["match"]["you"] is not None
        await self._dial()

    async def post(self, body: bytes) -> None:
        if time.monotonic() - self.used_at > _IDLE_SECONDS:
            self.writer.close()
            await self._dial()
        self.used_at = time.monotonic()
        self.writer.write(b"%bContent-Length: %d\r\n\r\n%b" % (self.head, len(body), body))
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = _LENGTH.search(head)
        answer = await self.reader.readexactly(int(length[1]) if length else 0)
        if not (head.startswith(b"HTTP/1.1 201") and b"ratelimit-limit" in head.lower()):
            raise RuntimeError(f"A turn was not counted and played: {head + answer!r}")

    async def _dial(self) -> None:
        self.used_at = time.monotonic()
        self.reader, self.writer = await asyncio.open_connection(
            "127.0.0.1", self.port, local_addr=(self.address, 0)
        )


class AntsyTable:
    def __init__(self, plan: dict[str, Any]) -> None:
        self.players, self.snapshots = (Player(), Player()), 0
        self.turns = [
            (self.players[seat], json.dumps({"turn": turn, "steps": steps}).encode())
            for turn, (seat, steps) in enumerate(plan["turns"])
        ]

    async def play(self, turn: int) -> None:
        mover, body = self.turns[turn]
        await mover.post(body)
        for player in self.players:
            if b'"turn":%d,' % (turn + 1) not in (frame := await player.socket.recv(decode=False)):
                raise RuntimeError(f"That is not the snapshot after turn {turn}: {frame!r}")
            self.snapshots += 1

    async def close(self) -> None:
        for player in self.players:
            player.writer.close()
            await player.socket.close()


class Antsite:
    name = "Antsite"

    def __init__(self, site: Site, tables: int, heats: int) -> None:
        self.port, self.pid, self.database_url = site.port, site.pid, site.env["DATABASE_URL"]
        script = f"from bench.turns.matches import print_plans; print_plans({tables}, {heats})"
        self.plans = json.loads(site.run("shell", "-v0", "-c", script))
        self.settle()

    async def seat(self) -> Sequence[Table]:
        tables, self.playing = [], []
        for number, plan in enumerate(self.plans, 1):
            tables.append(table := AntsyTable(plan))
            self.playing.append(match_id := plan["matches"].pop())
            for player, token in zip(table.players, plan["tokens"], strict=True):
                # One address for them all would be over its rate limit.
                await player.sit_down(self.port, f"127.0.0.{number}", token, match_id)
        return tables

    def stored_turns(self) -> int:
        query = "SELECT count(*) FROM games_turn WHERE match_id = ANY(%s) AND number >= %s"
        with psycopg.connect(self.database_url) as database:
            return int(database.execute(query, [self.playing, FIRST_TURN]).fetchall()[0][0])

    def settle(self) -> None:
        with psycopg.connect(self.database_url) as database:
            database.execute("UPDATE games_notice SET push_due_at = NULL")


@contextmanager
def antsite(tables: int, heats: int) -> Iterator[Antsite]:
    with throwaway_site(workers=1, rate_limits=True) as site:
        yield Antsite(site, tables, heats)
