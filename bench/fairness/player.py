"""A simulated player, who always grabs the right card after a chosen reaction time."""

import asyncio
import json
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.client import connect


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
    grabbed_at: dict[int, float] = field(default_factory=dict)
    verdict_at: dict[int, float] = field(default_factory=dict)


async def play(url: str, token: str, client: Client, reaction_ms: Callable[[int], float]) -> Record:
    record, won = Record(), Counter[str]()
    headers = {"Authorization": f"Bearer {token}"}
    async with connect(url, additional_headers=headers, proxy=None) as socket:

        async def pong(ping_id: int) -> None:
            await asyncio.sleep(client.holds_pongs_ms / 1000)
            await socket.send(json.dumps({"type": "pong", "id": ping_id}))

        async def grab(number: int, card: int, seen_at: float) -> None:
            await asyncio.sleep(seen_at + reaction_ms(number) / 1000 - time.monotonic())
            record.grabbed_at[number] = time.monotonic()
            record.true_reaction_ms[number] = true = 1000 * (time.monotonic() - seen_at)
            report = max(round(true) - client.shaves_ms, 0)
            frame = {"type": "grab", "round": number, "card": card, "reaction_ms": report}
            await socket.send(json.dumps(frame))

        record.seat = json.loads(await socket.recv())["match"]["you"]
        await socket.send('{"type": "ready"}')
        async with asyncio.TaskGroup() as tasks:
            async for text in socket:
                now, frame = time.monotonic(), json.loads(text)
                if frame["type"] == "ping":
                    tasks.create_task(pong(frame["id"]))
                elif frame["type"] == "reveal":
                    card = frame["ant"]["value"] + won[frame["ant"]["colour"]]
                    tasks.create_task(grab(frame["round"], card, now))
                elif frame["type"] == "verdict":
                    record.verdicts.append(frame)
                    record.verdict_at[frame["round"]] = now
                    won[frame["ant"]["colour"]] += frame["winner"] is not None
                elif frame["type"] == "snapshot" and frame["match"]["ended_by"]:
                    break
    return record
