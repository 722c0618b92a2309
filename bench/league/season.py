"""A league on a throwaway site, taken from season to season."""

import asyncio
import json
import sys
import time
from typing import Any

from bench.calls import Api
from bench.measuring import cpu_seconds
from bench.throwaway import Site

_PATIENCE = 1800


class League:
    def __init__(self, site: Site, api: Api, players: int, running: int) -> None:
        self.site, self.api, self.players, self.running = site, api, players, running
        self.path, self._cpu_before = "", 0.0
        self.turnovers: list[tuple[float, float]] = []  # each opening and ending: from, and until
        self.director, *self.pair = site.run("create_player", "director", "al", "bo").split()[1::2]

    async def world(self, call: str) -> Any:
        code = f"from bench.league import world; world.{call}"
        return json.loads(await asyncio.to_thread(self.site.run, "shell", "-v0", "-c", code) or "0")

    async def create(self) -> None:
        terms = {"name": "Ladder", "game": "antsy", "rated": True, "break_seconds": 0}
        self.path = f"leagues/{(await self.api.call(self.director, 'leagues', terms))['id']}"
        await self.world(f"sign_up({self.players})")

    async def open_season(self, number: int) -> None:
        """Until every division has its matches. Only the first season is asked for."""
        began = self._begin()
        if number == 1:
            await self.api.call(self.director, f"{self.path}/start", {})
        league = await self._until(self.path, lambda got: len(got["seasons"]) >= number)
        for division in range(1, len(league["seasons"][-1]["divisions"]) + 1):
            path = f"{self.path}/seasons/{number}/divisions/{division}"
            await self._until(path, lambda got: got["ends_at"])
        self._note(f"opened season {number}", began)

    async def end_season(self, number: int) -> None:
        await self.world(f"play_season({self.players}, {self.running})")
        began = self._begin()
        await self._until(self.path, lambda got: got["seasons"][number - 1]["ended_at"])
        self._note(f"ended season {number}", began)

    def _begin(self) -> float:
        self._cpu_before = cpu_seconds(self.site)
        return time.time()

    def _note(self, done: str, began: float) -> None:
        cpu = cpu_seconds(self.site) - self._cpu_before
        took = f"{time.time() - began:.0f} s, with {cpu:.0f} s of CPU"
        print(f"{self.players:,} players: {done} in {took}", file=sys.stderr)
        self.turnovers.append((began, time.time()))

    async def _until(self, path: str, holds: Any) -> Any:
        async with asyncio.timeout(_PATIENCE):
            while not holds(got := await self.api.call(self.director, path)):
                await asyncio.sleep(0.5)
        return got
