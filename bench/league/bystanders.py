"""Two players who are in no league, and time what they wait for."""

import asyncio
import time
from collections import defaultdict
from random import uniform

from bench.calls import Api
from bench.neighbours.bystanders import idle_turn

TURN, RESULT = "A turn", "A result to count in the director's other event"
Span = tuple[float, float]


class Bystanders:
    def __init__(self, api: Api, director: str, pair: list[str]) -> None:
        self.api, self.director, self.pair = api, director, pair
        self._waits: dict[str, list[Span]] = defaultdict(list)

    def waits_ms(self, name: str, spans: list[Span]) -> list[float]:
        waits = self._waits[name]
        return [1000 * (end - at) for at, end in waits if any(a <= at < b for a, b in spans)]

    async def play(self) -> None:
        await asyncio.gather(self._take_turns(), self._hold_events())

    async def _take_turns(self) -> None:
        while True:
            path, is_over = f"matches/{await self.api.seat(self.pair, game='antsy')}", False
            while not is_over:
                for token in self.pair:
                    match = await self.api.call(token, path)
                    is_over = bool(match["ended_by"])
                    if match["legal_steps"]:
                        await asyncio.sleep(uniform(0.05, 0.25))
                        began = time.time()
                        await self.api.call(token, f"{path}/turns", idle_turn(match))
                        self._waits[TURN].append((began, time.time()))

    async def _hold_events(self) -> None:
        call, terms = self.api.call, {"name": "A", "game": "antsy", "rounds": 1, "private": True}
        while True:
            path = f"tournaments/{(await call(self.director, 'tournaments', terms))['id']}"
            for token in self.pair:
                await call(token, f"{path}/join", {})
            event = await call(self.director, f"{path}/start", {})
            await asyncio.sleep(uniform(1, 2))  # so that it falls anywhere between two sweeps
            await call(token, f"matches/{event['rounds'][0]['tables'][0]['match']}/resign", {})
            began = time.time()
            while (await call(token, path))["status"] != "finished":
                await asyncio.sleep(0.2)
            self._waits[RESULT].append((began, time.time()))
