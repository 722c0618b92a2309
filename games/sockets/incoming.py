"""Reading what a client sends, and refusing too much of it."""

import json
import math
import time
from typing import Any, NamedTuple

from django.conf import settings

from games.errors import Invalid, RateLimited, TooLarge
from games.rules.speedy_ants.cards import CARDS

FRAMES_A_SECOND = 20
BURST = 100
_REFUSALS_BEFORE_CLOSING = 1000
_LONGEST_REPORT_MS = 3_600_000


class Flooding(Exception):
    """The client has not slowed down on being told to."""


class FloodGate:
    def __init__(self) -> None:
        self._credit, self._counted_at, self._refused = float(BURST), time.monotonic(), 0

    def admit(self, size: int) -> None:
        if not settings.RATE_LIMITS:
            return
        now = time.monotonic()
        self._credit = min(BURST, self._credit + (now - self._counted_at) * FRAMES_A_SECOND)
        self._counted_at = now
        if self._credit == BURST:
            self._refused = 0
        cost = FRAMES_A_SECOND if size > settings.MAX_BODY_BYTES else 1
        if self._credit >= cost:
            self._credit -= cost
            return
        self._refused += cost
        if self._refused > _REFUSALS_BEFORE_CLOSING:
            raise Flooding
        raise RateLimited(f"A socket may send {FRAMES_A_SECOND} frames a second. Slow down.")


def read_frame(text: str | None) -> dict[str, Any]:
    if text is None:
        raise Invalid("Send JSON in text frames, not binary ones.")
    if len(text) > settings.MAX_BODY_BYTES:
        raise TooLarge(f"A frame may be at most {settings.MAX_BODY_BYTES // 1024} KB.")
    try:
        frame = json.loads(text)
    except (ValueError, RecursionError):
        frame = None
    if not isinstance(frame, dict) or not isinstance(frame.get("type"), str):
        raise Invalid('A frame is a JSON object with a "type".')
    return frame


def read_ping_id(frame: dict[str, Any]) -> int | str:
    if type(ping_id := frame.get("id")) in (int, str):
        return ping_id  # type: ignore[return-value]
    raise Invalid(f'A {frame["type"]} needs an "id": a whole number or a string.')


class GrabFrame(NamedTuple):
    round: int
    card: int
    reaction_ms: int | None


def read_grab(frame: dict[str, Any]) -> GrabFrame:
    number, card, reaction = frame.get("round"), frame.get("card"), frame.get("reaction_ms")
    if type(number) is not int:
        raise Invalid('A grab needs "round", the whole number that came with the reveal.')
    if type(card) is not int or card not in CARDS:
        raise Invalid(f'A grab needs "card", a whole number from {CARDS[0]} to {CARDS[-1]}.')
    if reaction is None:
        return GrabFrame(number, card, None)
    if not (type(reaction) is int or (type(reaction) is float and math.isfinite(reaction))):
        raise Invalid('"reaction_ms" must be a number, or left out.')
    return GrabFrame(number, card, round(min(max(reaction, 0), _LONGEST_REPORT_MS)))
