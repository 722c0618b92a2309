"""The neighbours. Each keeps at it until cancelled, and counts what it got."""

import asyncio
import json
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import NamedTuple

from aiohttp import ClientResponseError, ClientSession, TCPConnector, web

from bench.calls import Api
from bench.line import open_line
from bench.neighbours.bystanders import idle_turn, own_turn
from bench.neighbours.hooks import receiving

NAMES = ("bots", "webhooks", "round_robin", "readers", "sockets", "hints", "annulment")
ACCOUNTS = ("director", "hog", "hooked", "flooder", "learner", "loser")
HARD_BOTS, HOOKS_EACH, READERS, SOCKETS, HINTS_AT_ONCE = 40, 5, 8, 1000, 20
_SOCKETS_A_SECOND = 100
_CSRF = "0" * 32


class Stage(NamedTuple):
    port: int
    tokens: dict[str, str]
    hooked_bots: list[str]
    staff_session: str
    large_event: str
    round_robin: str
    rated_match: str
    against_bots: list[str]


@dataclass
class Nuisances:
    stage: Stage
    api: Api
    done: Counter[str] = field(default_factory=Counter)

    async def bots(self) -> None:
        token = self.stage.tokens["hog"]

        async def keep_moving(path: str) -> None:
            async with open_line(self.stage.port, f"/ws/{path}", _bearer(token)) as line:
                _, match = await own_turn(line, after=-1)
                while True:
                    await self.api.call(token, f"{path}/turns", idle_turn(match))
                    _, match = await own_turn(line, after=match["turn"])
                    self.done["hard bots' turns"] += 1

        await asyncio.gather(*(keep_moving(f"matches/{each}") for each in self.stage.against_bots))

    async def webhooks(self) -> None:
        async def hang(request: web.BaseRequest) -> None:
            self.done["webhooks left hanging"] += 1
            await asyncio.Future()

        async with receiving(hang) as url:
            for token in [self.stage.tokens["hooked"], *self.stage.hooked_bots]:
                for _ in range(HOOKS_EACH):
                    hook = await self.api.call(token, "webhooks", {"url": url})
                    await self.api.call(token, f"webhooks/{hook['id']}/test", {})
            await asyncio.Future()

    async def round_robin(self) -> None:
        path = f"tournaments/{self.stage.round_robin}/start"
        await self.api.call(self.stage.tokens["director"], path, {})
        self.done["round robins started"] += 1

    async def readers(self) -> None:
        """Not signed in, and each asks again as soon as it is answered."""
        event = f"/tournaments/{self.stage.large_event}"
        paths = [f"{event}/", f"{event}/?tab=crosstable", f"/api/v1{event}/standings"]
        paths.append("/api/v1/schema")

        async def keep_reading(http: ClientSession, path: str) -> None:
            while True:
                async with http.get(path) as answer:
                    await answer.read()
                    if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
                        self.done["reads refused"] += 1
                    else:
                        answer.raise_for_status()
                        self.done["reads"] += 1

        own_address = TCPConnector(local_addr=("127.0.0.2", 0))
        url = f"http://127.0.0.1:{self.stage.port}"
        async with ClientSession(url, connector=own_address) as http:
            await asyncio.gather(*(keep_reading(http, paths[n % 4]) for n in range(READERS)))

    async def sockets(self) -> None:
        """On the account's own live table. Every other one is not signed in."""
        token = self.stage.tokens["flooder"]
        path = f"/ws/matches/{await self.api.seat([token], game='speedy_ants')}"

        async def hold(number: int) -> None:
            await asyncio.sleep(number / _SOCKETS_A_SECOND)
            async with open_line(
                self.stage.port, path, _bearer(token) if number % 2 else {}
            ) as line:
                frame = json.loads((await line.receive())[1])
                if frame.get("code") == "too_many_sockets":
                    self.done["sockets refused"] += 1
                    return
                self.done["sockets held"] += 1
                while frame := json.loads((await line.receive())[1]):
                    self.done["`connections` frames"] += frame["type"] == "connections"
                    if frame["type"] == "ping":
                        line.send(json.dumps({"type": "pong", "id": frame["id"]}))

        await asyncio.gather(*map(hold, range(SOCKETS)))

    async def hints(self) -> None:
        token = self.stage.tokens["learner"]
        path = f"matches/{await self.api.seat([token], game='antsy', bots=['easy'])}"
        async with open_line(self.stage.port, f"/ws/{path}", _bearer(token)) as line:
            _, match = await own_turn(line, after=-1)
            while match["turn"] < 6:
                await self.api.call(token, f"{path}/turns", idle_turn(match))
                _, match = await own_turn(line, after=match["turn"])

        async def ask() -> None:
            try:
                await self.api.call(token, f"{path}/hint")
                self.done["hints"] += 1
            except ClientResponseError as refusal:
                if refusal.status != HTTPStatus.TOO_MANY_REQUESTS:
                    raise
                self.done["hints refused"] += 1

        while True:
            await asyncio.gather(asyncio.sleep(5), *(ask() for _ in range(HINTS_AT_ONCE)))

    async def annulment(self) -> None:
        form = {"action": "annul", "_selected_action": self.stage.rated_match, "confirmed": "yes"}
        cookies = f"sessionid={self.stage.staff_session}; csrftoken={_CSRF}"
        headers = {"Cookie": cookies, "X-CSRFToken": _CSRF}
        await self.api.http.post(
            "/admin/games/match/", data=form, headers=headers, allow_redirects=False
        )
        match = await self.api.call(self.stage.tokens["loser"], f"matches/{self.stage.rated_match}")
        assert match["ended_by"] == "annulled"
        self.done["annulments"] += 1


def misbehave(stage: Stage, names: list[str], start: float, end: float) -> Counter[str]:
    """For a process of its own, so that its work is not in the bystanders' times."""

    async def run() -> Counter[str]:
        await asyncio.sleep(start - time.time())
        async with Api(stage.port) as api:
            nuisances = Nuisances(stage, api)
            with suppress(TimeoutError):
                async with asyncio.timeout(end - time.time()), asyncio.TaskGroup() as tasks:
                    for name in names:
                        tasks.create_task(getattr(nuisances, name)())
        return nuisances.done

    return asyncio.run(run())


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}
