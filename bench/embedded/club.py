"""A club evening: both games, the hard bot, and reviews."""

import asyncio
import json
import time
from collections import Counter
from functools import partial
from http import HTTPStatus
from random import Random
from typing import Any

from aiohttp import ClientResponseError

from bench.calls import Api
from bench.line import open_line
from bench.tables.hall import SEATS, Evening, fill_hall

_AGAINST_THE_BOT = 2
_RESIGNS_AT_TURN = 14  # so that there are finished matches to review
_PATIENCE_SECONDS = 90


class Club:
    def __init__(self, port: int, seconds: int) -> None:
        self.port, self.seconds = port, seconds
        self.done, self.failures = Counter[str](), list[BaseException]()
        self.turns_ms: list[float] = []

    async def meet(self, tokens: list[str]) -> Evening:
        """About half race, and the rest play Antsy as fast as a person can click."""
        racing = len(tokens) // 2 // SEATS * SEATS
        alone, paired = tokens[racing:][:_AGAINST_THE_BOT], tokens[racing + _AGAINST_THE_BOT :]
        tables = [[token] for token in alone] + [
            paired[n : n + 2] for n in range(0, len(paired), 2)
        ]
        async with Api(self.port) as api:
            races = asyncio.create_task(fill_hall(self.port, tokens[:racing], self.seconds))
            playing = map(partial(self._keep_playing, api), tables)
            self.failures += filter(None, await asyncio.gather(*playing, return_exceptions=True))
            return await races

    async def _keep_playing(self, api: Api, players: list[str]) -> None:
        ends_at, reviews = time.time() + self.seconds, []
        async with asyncio.timeout(self.seconds + _PATIENCE_SECONDS):
            while time.time() < ends_at:
                bots = ["hard"] if len(players) == 1 else []
                match_id = await api.seat(players, game="antsy", bots=bots)
                await asyncio.gather(
                    *(self._play(api, match_id, each, ends_at) for each in players)
                )
                if (await api.call(players[0], f"matches/{match_id}"))["status"] == "finished":
                    reviews += await self._ask(api, players[0], f"matches/{match_id}/review")
            for path in reviews:
                self.done["reviews"] += (await api.call(players[0], path))["status"] == "done"

    async def _ask(self, api: Api, token: str, review: str) -> list[str]:
        """The review, unless the site is working on as many as it takes."""
        try:
            await api.call(token, review, {})
        except ClientResponseError as refusal:
            if refusal.status != HTTPStatus.TOO_MANY_REQUESTS:
                raise
            self.done["reviews refused"] += 1
            return []
        return [review]

    async def _play(self, api: Api, match_id: str, token: str, ends_at: float) -> None:
        rng, path, played = Random(token), f"matches/{match_id}", -1
        headers = {"Authorization": f"Bearer {token}"}
        async with (
            open_line(self.port, f"/ws/{path}", headers) as line,
            open_line(self.port, "/ws/me", headers),
        ):
            await (await api.http.get(f"/{path}/")).read()
            while not (match := json.loads((await line.receive())[1])["match"])["ended_by"]:
                if not match["legal_steps"] or match["turn"] <= played:
                    continue
                if (played := match["turn"]) >= _RESIGNS_AT_TURN or time.time() >= ends_at:
                    await api.call(token, f"{path}/resign", {})
                    continue
                turn = {"turn": played, "steps": await _build_turn(api, token, match, rng)}
                began = time.perf_counter()
                await api.call(token, f"{path}/turns", turn)
                self.turns_ms.append(1000 * (time.perf_counter() - began))
        if any(player["is_bot"] for player in match["players"]):
            self.done["bot turns"] += match["turn"] // 2


async def _build_turn(api: Api, token: str, match: Any, rng: Random) -> list[Any]:
    """The first opening on offer, and then a few tiles, previewing each as the board does."""
    steps: list[Any] = match["legal_steps"][:1]
    while True:
        await asyncio.sleep(rng.uniform(0.3, 0.9))
        body = {"turn": match["turn"], "steps": steps}
        preview = await api.call(token, f"matches/{match['id']}/turns/preview", body)
        useful = [step for step in preview["legal_steps"] if step["do"] == "lay"]
        if not useful or len(steps) > 2:
            return steps
        steps.append(rng.choice(useful))
