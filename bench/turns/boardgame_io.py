"""boardgame.io's side: moves and updates by Socket.IO, as its own client sends them."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import httpx
import psycopg
from websockets.asyncio.client import connect

from bench.turns.load import FIRST_TURN, Table

_SOURCE = Path(__file__).parent / "rival"


class Player:
    async def sit_down(self, port: int, match_id: str, seat: str, credentials: str) -> None:
        self.match_id, self.seat, self.credentials = match_id, seat, credentials
        address = f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"
        self.socket = await connect(address, proxy=None)
        await self.socket.recv()
        await self.socket.send("40/trivial,")
        await self.socket.recv()
        await self._emit("sync", match_id, seat, credentials, 2)
        await self.next_event(b"matchData")

    async def move(self, turn: int) -> None:
        move = {"type": "mark", "args": [turn], "playerID": self.seat}
        action = {"type": "MAKE_MOVE", "payload": {**move, "credentials": self.credentials}}
        await self._emit("update", action, turn, self.match_id, self.seat)

    async def next_event(self, name: bytes) -> bytes:
        while True:
            frame = await self.socket.recv(decode=False)
            if frame.startswith(b'42/trivial,["%b"' % name):
                return frame
            if frame == b"2":  # a ping
                await self.socket.send("3")

    async def _emit(self, *event: object) -> None:
        await self.socket.send(f"42/trivial,{json.dumps(event)}")


class TrivialTable:
    def __init__(self) -> None:
        self.players, self.snapshots = (Player(), Player()), 0

    async def play(self, turn: int) -> None:
        await self.players[turn % 2].move(turn)
        for player in self.players:
            if b'"_stateID":%d' % (turn + 1) not in (frame := await player.next_event(b"update")):
                raise RuntimeError(f"That is not the update after turn {turn}: {frame!r}")
            self.snapshots += turn >= FIRST_TURN

    async def close(self) -> None:
        for player in self.players:
            await player.socket.close()


class BoardgameIO:
    name = "boardgame.io"

    def __init__(self, port: int, pid: int, database_url: str, tables: int) -> None:
        self.port, self.pid, self.database_url, self.tables = port, pid, database_url, tables

    async def seat(self) -> Sequence[Table]:
        self.playing: list[str] = []
        lobby = f"http://127.0.0.1:{self.port}/games/trivial/"
        async with httpx.AsyncClient(base_url=lobby, trust_env=False, timeout=60) as http:
            tables = await asyncio.gather(*(self._past_opening(http) for _ in range(self.tables)))
        async with asyncio.timeout(60):
            while self.stored_turns() < 0:
                await asyncio.sleep(0.05)
        return tables

    def stored_turns(self) -> int:
        query = """SELECT sum((state->>'_stateID')::int - %s) FROM "Games" WHERE id = ANY(%s)"""
        with psycopg.connect(self.database_url) as database:
            return int(database.execute(query, [FIRST_TURN, self.playing]).fetchall()[0][0])

    def settle(self) -> None:
        """It has no work of its own."""

    async def _past_opening(self, http: httpx.AsyncClient) -> TrivialTable:
        table = TrivialTable()
        match_id = (await http.post("create", json={"numPlayers": 2})).json()["matchID"]
        self.playing.append(match_id)
        for seat, player in zip("01", table.players, strict=True):
            joined = await http.post(f"{match_id}/join", json={"playerName": f"bench{seat}"})
            await player.sit_down(self.port, match_id, seat, joined.json()["playerCredentials"])
            await asyncio.sleep(0.3)  # it announces a connection before it has stored it
        for turn in range(FIRST_TURN):
            await table.play(turn)
        return table


@contextmanager
def boardgame_io(postgres_url: str, tables: int) -> Iterator[BoardgameIO]:
    if not shutil.which("npm"):
        sys.exit("boardgame.io needs Node.js and npm. Install them, or pass --alone.")
    with psycopg.connect(postgres_url, autocommit=True) as database:
        database.execute("CREATE DATABASE rival")
    url = f"{postgres_url.rpartition('/')[0]}/rival"
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(_SOURCE, folder, dirs_exist_ok=True)
        install = "npm install --ignore-scripts --prefer-offline --no-audit --loglevel error"
        subprocess.run(install.split(), cwd=folder, check=True, stdout=subprocess.DEVNULL)
        env = os.environ | {"DATABASE_URL": url, "NODE_ENV": "production"}
        command = ["node", "server.js"]
        with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout is not None
                if not (port := server.stdout.readline()):
                    sys.exit("boardgame.io did not start.")
                yield BoardgameIO(int(port), server.pid, url, tables)
            finally:
                server.terminate()
