"""Playing many matches at once, and timing each turn."""

import asyncio
import time
from collections.abc import Sequence
from itertools import accumulate
from random import Random
from typing import Protocol

FIRST_TURN, TURNS = 8, 30  # of each match: past its opening, and short of its end
_PATIENCE_SECONDS = 120


class Table(Protocol):
    """A match with a socket for each of its two players."""

    snapshots: int

    async def play(self, turn: int) -> None:
        """Returns once the turn is answered and both sockets have shown it."""

    async def close(self) -> None: ...


async def flat_out(tables: Sequence[Table]) -> list[float]:
    """Each match plays its next turn as soon as it has seen the last."""
    return await _play_all(tables, [[None] * TURNS for _ in tables])


async def paced(tables: Sequence[Table], rate: float, rng: Random) -> list[float]:
    """Turns fall due at random, however the server is coping, and are timed from then."""
    gaps = (rng.expovariate(rate) for _ in range(len(tables) * TURNS))
    due = list(accumulate(gaps, initial=time.perf_counter()))[1:]
    return await _play_all(tables, [due[first :: len(tables)] for first in range(len(tables))])


async def _play_all(
    tables: Sequence[Table], schedules: Sequence[Sequence[float | None]]
) -> list[float]:
    waits = []

    async def play(table: Table, schedule: Sequence[float | None]) -> None:
        for turn, due in enumerate(schedule, FIRST_TURN):
            began = time.perf_counter() if due is None else due
            if (early := began - time.perf_counter()) > 0:
                await asyncio.sleep(early)
            await table.play(turn)
            waits.append(time.perf_counter() - began)

    async with asyncio.timeout(_PATIENCE_SECONDS):
        await asyncio.gather(*map(play, tables, schedules))
    return waits
