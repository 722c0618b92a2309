"""A league on a throwaway site, taken from season to season."""

import asyncio
import json
import sys
import time
from typing import Any

from bench.calls import Api
from bench.throwaway import Site

_PATIENCE = 1800


class League:
    def __init__(self, site: Site, api: Api, players: int) -> None:
        self.site, self.api, self.players, self.path = site, api, players, ""
        self.director, *self.pair = site.run("create_player", "director", "al", "bo").split()[1::2]

    async def world(self, call: str) -> Any:
        code = f"from bench.league import world; world.{call}"
        return json.loads(await asyncio.to_thread(self.site.run, "shell", "-v0", "-c", code) or "0")

    async def create(self) -> None:
        terms = {"name": "Ladder", "game": "antsy", "rated": True, "break_seconds": 0}
        self.path = f"leagues/{(await self.api.call(self.director, 'leagues', terms))['id']}"
        await self.world(f"sign_up({self.players})")

    async def open_season(self, number: int) -> tuple[float, float]:
        """Until the bottom division has its matches. Only the first season is asked for."""
        began = time.time()
        if number == 1:
            await self.api.call(self.director, f"{self.path}/start", {})
        league = await self._until(self.path, lambda got: len(got["seasons"]) >= number)
        last = f"{self.path}/seasons/{number}/divisions/{len(league['seasons'][-1]['divisions'])}"
        await self._until(last, lambda got: got["ends_at"])
        return self._span(f"opened season {number}", began)

    async def end_season(self, number: int) -> tuple[float, float]:
        await self.world(f"play_season({self.players})")
        await self.world("bring_the_date()")
        began = time.time()
        await self._until(self.path, lambda got: got["seasons"][number - 1]["ended_at"])
        return self._span(f"ended season {number}", began)

    def _span(self, done: str, began: float) -> tuple[float, float]:
        print(f"{self.players:,} players: {done} in {time.time() - began:.0f} s", file=sys.stderr)
        return began, time.time()

    async def _until(self, path: str, holds: Any) -> Any:
        async with asyncio.timeout(_PATIENCE):
            while not holds(got := await self.api.call(self.director, path)):
                await asyncio.sleep(0.5)
        return got
