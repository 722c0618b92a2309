"""Many tables of four racing at once, at the pace of quick people."""

import asyncio
import time
from functools import cache, partial
from random import Random
from typing import NamedTuple

from bench.calls import Api
from bench.fairness.player import Client, Record, play
from bench.fairness.proxy import delaying_proxy

SEATS = 4
FAR_TABLE_IN, FAR_LEAD_MS = 5, 20
ARRIVALS_A_SECOND = 5  # tables
_SETTLING_SECONDS = 5  # the countdown, and the last arrivals' first pings
_PATIENCE_SECONDS = 45


class Played(NamedTuple):
    records: list[Record]  # a far player's is first
    has_far_player: bool
    rounds: int  # as the server stored them; none if it had not begun by the end


class Evening(NamedTuple):
    played: list[Played]
    full_from: float  # when every table had come
    ends_at: float
    failures: list[BaseException]  # of tables that hung, were refused, or lost a socket

    def is_counted(self, revealed_at: float) -> bool:
        return self.full_from <= revealed_at < self.ends_at


def reaction_ms(match_id: str, index: int, has_far_player: bool, number: int) -> float:
    rng = Random(f"{match_id} {number}")
    reactions = [450 + rng.lognormvariate(0, 0.35) * 1500 for _ in range(SEATS)]
    if has_far_player:
        reactions[0] = min(reactions[1:]) - FAR_LEAD_MS
    return reactions[index]


async def fill_hall(
    port: int, tokens: list[str], seconds: float, arrivals: float = ARRIVALS_A_SECOND
) -> Evening:
    tables = [tokens[start : start + SEATS] for start in range(0, len(tokens), SEATS)]
    full_from = time.time() + len(tables) / arrivals + _SETTLING_SECONDS
    ends_at, proxy = full_from + seconds, await delaying_proxy(port)
    ports = {False: port, True: proxy.sockets[0].getsockname()[1]}
    matches: list[tuple[str, list[Record], bool, int | None]] = []

    async def one_match(api: Api, players: list[str], has_far_player: bool) -> None:
        match_id, last = await api.seat(players, game="speedy_ants", seats=SEATS), list[int]()

        @cache  # so that all four leave after the same round
        def is_last(number: int) -> bool:
            last.extend([number] if time.time() >= ends_at else [])
            return bool(last)

        sides, records = [], [Record() for _ in players]
        async with asyncio.TaskGroup() as tasks:
            for index, token in enumerate(players):
                client = Client(is_far=has_far_player and index == 0)
                reactions = partial(reaction_ms, match_id, index, has_far_player)
                terms = match_id, token, client, reactions, is_last, records[index]
                sides.append(tasks.create_task(play(ports[client.is_far], *terms)))
            # The queue leaves after the last counted round, which its going would stall.
            await asyncio.wait(sides, timeout=max(ends_at + _SETTLING_SECONDS - time.time(), 0))
            if not any(record.revealed_at for record in records):
                last.append(0)
                for side in sides:
                    side.cancel()
        matches.append((match_id, records, has_far_player, min(last, default=None)))

    async def keep_playing(api: Api, number: int) -> None:
        await asyncio.sleep(number / arrivals)
        async with asyncio.timeout(ends_at + _PATIENCE_SECONDS - time.time()):
            while time.time() < ends_at:
                await one_match(api, tables[number], number % FAR_TABLE_IN == 0)

    async with proxy, Api(port) as api:
        playing = (keep_playing(api, number) for number in range(len(tables)))
        failures = list(filter(None, await asyncio.gather(*playing, return_exceptions=True)))
        played = []
        for match_id, records, has_far_player, last in matches:
            if last is None:
                last = (await api.call(tokens[0], f"matches/{match_id}"))["state"]["round"]
            played.append(Played(records, has_far_player, last))
        await asyncio.sleep(1)  # for the proxy to empty
    return Evening(played, full_from, ends_at, failures)
