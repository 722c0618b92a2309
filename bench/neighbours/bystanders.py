"""Players who mind their own business, and time what they wait for."""

import asyncio
import json
import time
from collections import defaultdict
from datetime import datetime
from random import uniform
from typing import Any

from aiohttp import web

from bench.calls import Api
from bench.line import Line, open_line
from bench.neighbours.hooks import receiving

TURN, WEBHOOK = "A turn", "A webhook"
BOTS = {level: f"The `{level}` bot's reply" for level in ("easy", "hard")}
PLAYERS = 2 + len(BOTS)
LAST_TURN = 10  # later a bot is so far ahead of an idle player that it stops searching


class Bystanders:
    def __init__(self, port: int, ends_at: float) -> None:
        self.port, self.ends_at = port, ends_at
        self._waits: dict[str, list[tuple[float, float]]] = defaultdict(list)  # from, and until
        self._hooks_owed = 0

    def waits_ms(self, name: str, start: float, end: float) -> list[float]:
        return [1000 * (until - at) for at, until in self._waits[name] if start <= at < end]

    async def play(self, tokens: list[str]) -> None:
        async with Api(self.port) as api, receiving(self._note_webhook) as url:
            await api.call(tokens[0], "webhooks", {"url": url, "types": ["your_turn"]})
            against_bots = zip(tokens[2:], BOTS, strict=True)
            await asyncio.gather(
                self._play_each_other(api, tokens[:2]),
                *(self._play_bot(api, token, level) for token, level in against_bots),
            )
            give_up = time.time() + 10
            while len(self._waits[WEBHOOK]) < self._hooks_owed and time.time() < give_up:
                await asyncio.sleep(0.1)
            missing = self._hooks_owed - len(self._waits[WEBHOOK])
            self._waits[WEBHOOK] += [(self.ends_at - 0.001, float("inf"))] * missing

    async def _note_webhook(self, request: web.BaseRequest) -> None:
        at = datetime.fromisoformat((await request.json())["timestamp"])
        self._waits[WEBHOOK].append((at.timestamp(), time.time()))

    async def _play_each_other(self, api: Api, tokens: list[str]) -> None:
        while time.time() < self.ends_at:
            path, is_over = f"matches/{await api.seat(tokens, game='antsy')}", False
            while not is_over and time.time() < self.ends_at:
                for token in tokens:
                    match = await api.call(token, path)
                    is_over = bool(match["ended_by"])
                    if match["legal_steps"]:
                        self._hooks_owed += token == tokens[0]
                        await asyncio.sleep(uniform(0.05, 0.25))
                        began = time.time()
                        await api.call(token, f"{path}/turns", idle_turn(match))
                        self._waits[TURN].append((began, time.time()))

    async def _play_bot(self, api: Api, token: str, level: str) -> None:
        while time.time() < self.ends_at:
            path = f"matches/{await api.seat([token], game='antsy', bots=[level])}"
            headers = {"Authorization": f"Bearer {token}"}
            async with open_line(self.port, f"/ws/{path}", headers) as line:
                _, match = await own_turn(line, after=-1)
                while match["turn"] < LAST_TURN and time.time() < self.ends_at:
                    await asyncio.sleep(uniform(0.1, 0.4))
                    began = time.time()
                    await api.call(token, f"{path}/turns", idle_turn(match))
                    replied, match = await own_turn(line, after=match["turn"])
                    if match["turn"] > 2:  # not the setup, which needs no search
                        self._waits[BOTS[level]].append((began, replied))
            await api.call(token, f"{path}/resign", {})


def idle_turn(match: Any) -> Any:
    return {"turn": match["turn"], "steps": match["legal_steps"][:1]}


async def own_turn(line: Line, after: int) -> tuple[float, Any]:
    """When the socket showed it, and the match."""
    while True:
        at, text = await line.receive()
        if (match := json.loads(text)["match"])["legal_steps"] and match["turn"] > after:
            return at, match
