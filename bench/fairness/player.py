"""A simulated player, who always grabs the right card after a chosen reaction time."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import json

from bench.line import open_line

_PONG = '{"type": "pong", "id": %d}'


@dataclass(frozen=True)
class Client:
    is_far: bool = False
    shaves_ms: int = 0  # off each reported reaction
    holds_pongs_ms: int = 0


@dataclass
class Record:
    """What one player saw of one match. The dictionaries are by round."""

    seat: int = 0
    verdicts: list[dict[str, Any]] = field(default_factory=list)
    true_reaction_ms: dict[int, float] = field(default_factory=dict)
    revealed_at: dict[int, float] = field(default_factory=dict)
    grabbed_at: dict[int, float] = field(default_factory=dict)
    verdict_at: dict[int, float] = field(default_factory=dict)
    snapshots: set[tuple[int, bool]] = field(default_factory=set)  # round, and whether racing
    phases: dict[str, float] = field(default_factory=dict)  # when each was first seen
    errors: Counter[str] = field(default_factory=Counter)


async def play(
    port: int,
    match_id: str,
    token: str,
    client: Client,
    reaction_ms: Callable[[int], float],
    is_last: Callable[[int], bool] = lambda number: False,
    record: Record | None = None,
) -> Record:
    """To the end of the match, or of the first round that `is_last`. It fills any `record`."""
    record, won = record or Record(), Counter[str]()
    headers = {"Authorization": f"Bearer {token}"}
    async with open_line(port, f"/ws/matches/{match_id}", headers) as line:
        later = asyncio.get_running_loop().call_later

        def grab(number: int, card: int) -> None:
            record.grabbed_at[number] = now = time.time()
            record.true_reaction_ms[number] = true = 1000 * (now - record.revealed_at[number])
            report = max(round(true) - client.shaves_ms, 0)
            frame = {"type": "grab", "round": number, "card": card, "reaction_ms": report}
            if number not in record.verdict_at:  # as on the site's page
                line.send(json.encode(frame).decode())

        record.seat = json.decode((await line.receive())[1])["match"]["you"]
        line.send('{"type": "ready"}')
        while True:
            at, text = await line.receive()
            frame = json.decode(text)
            if frame["type"] == "ping":
                later(client.holds_pongs_ms / 1000, line.send, _PONG % frame["id"])
            elif frame["type"] == "reveal":
                number, ant = frame["round"], frame["ant"]
                record.revealed_at[number] = at
                wait = at + reaction_ms(number) / 1000 - time.time()
                later(wait, grab, number, ant["value"] + won[ant["colour"]])
            elif frame["type"] == "verdict":
                record.verdicts.append(frame)
                record.verdict_at[frame["round"]] = at
                won[frame["ant"]["colour"]] += frame["winner"] is not None
            elif frame["type"] == "error":
                record.errors[frame["code"]] += 1
            elif frame["type"] == "snapshot":
                state = frame["match"]["state"]
                number, is_racing = state["round"], state["phase"] == "race"
                record.snapshots.add((number, is_racing))
                record.phases.setdefault(state["phase"], at)
                if frame["match"]["ended_by"] or (number and not is_racing and is_last(number)):
                    return record
