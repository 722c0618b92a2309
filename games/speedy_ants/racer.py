"""The Speedy Ants side of one socket: it sends reveals and verdicts, and times the grabs."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext

from games.core.game_type import Json
from games.core.instants import to_ms
from games.core.latency import LATEST_FRESH_MS
from games.errors import Invalid
from games.outbound.broadcast import TableUpdate
from games.serializers.encoding import as_text
from games.sockets.live.lateness import LOOP
from games.sockets.live.player import LivePlayer
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.cards import CARDS
from games.speedy_ants.rules.race import Race
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.serializers.frames import RevealFrame, VerdictFrame
from games.speedy_ants.serializers.state import ant_json, verdict_json

_LONGEST_REPORT_MS = 3_600_000


def race_news(race: Race | None, *, is_over: bool) -> Json:
    ant, verdict = (race.table.ant, race.verdict) if race else (None, None)
    number = race.table.round if race else 0
    reveal = decided = None
    if ant and not is_over:
        reveal = as_text(RevealFrame(type="reveal", round=number, ant=ant_json(ant)))
    if verdict:
        decided = as_text(VerdictFrame(type="verdict", **verdict_json(verdict)))
    return {
        "round": number,
        "revealed_at": race.since if race else 0,
        "reveal": reveal,
        "decided_round": verdict.round if verdict else 0,
        "verdict": decided,
    }


class SentGrab(NamedTuple):
    round: int
    card: int
    reaction_ms: int | None


def read_grab(frame: dict[str, Any]) -> SentGrab:
    number, card, reaction = frame.get("round"), frame.get("card"), frame.get("reaction_ms")
    if type(number) is not int:
        raise Invalid(gettext('A grab needs "round", the whole number that came with the reveal.'))
    if type(card) is not int or card not in CARDS:
        detail = gettext('A grab needs "card", a whole number from %(lowest)s to %(highest)s.')
        raise Invalid(detail % {"lowest": CARDS[0], "highest": CARDS[-1]})
    if reaction is None:
        return SentGrab(number, card, None)
    if not (type(reaction) is int or (type(reaction) is float and math.isfinite(reaction))):
        raise Invalid(gettext('"reaction_ms" must be a number, or left out.'))
    return SentGrab(number, card, round(min(max(reaction, 0), _LONGEST_REPORT_MS)))


class Racer(LivePlayer):
    def __init__(
        self,
        match_id: str,
        user_id: int | None,
        send: Callable[[str], Awaitable[None]],
        first: TableUpdate,
    ) -> None:
        super().__init__(match_id, user_id, send)
        news = first["news"]
        self._shown, self._decided, self._grabbed = news["round"], news["decided_round"], 0
        self._revealed_at = news["revealed_at"]
        self._shown_at = time.monotonic() - _age_ms(self._revealed_at) / 1000
        self._sent_late_ms = 0

    async def tell(self, news: Json) -> None:
        if news["verdict"] and news["decided_round"] > self._decided:
            self._decided = news["decided_round"]
            await self.send(news["verdict"])
        if news["reveal"] and news["round"] > max(self._shown, self._decided):
            self._shown, self._revealed_at = news["round"], news["revealed_at"]
            self._shown_at = time.monotonic() - _head_start_ms(self._revealed_at) / 1000
            asyncio.get_running_loop().call_soon(self._note_sending)  # by when it has been written
            await self.send(news["reveal"])

    def timed_ms(self, since: int, now: float) -> int:
        if since != self._revealed_at:
            return _head_start_ms(since)
        return round(1000 * (now - self._shown_at)) - self._sent_late_ms

    def play(self, frame: Json, read_at: float) -> None:
        if frame["type"] != "grab":
            raise Invalid(gettext('The frame types are "ready", "grab", "ping" and "pong".'))
        grab = read_grab(frame)
        # Refused here where possible, so that nobody can crowd the referee.
        self.seated_user_id()
        if grab.round <= self._decided or grab.round < self._shown:
            raise refusals.TooLate
        if grab.round > self._shown:
            raise refusals.TooEarly
        if grab.round == self._grabbed:
            raise refusals.AlreadyGrabbed
        self._grabbed = grab.round
        attempt = Attempt(
            round=grab.round,
            card=grab.card,
            arrived_at=to_ms(timezone.now()),
            elapsed_ms=max(round(1000 * (read_at - self._shown_at)), 0),
            round_trip_ms=self.pinger.round_trip_ms,
            reported_ms=grab.reaction_ms,
            late_ms=self._sent_late_ms + LOOP.late_ms(),
        )
        self.submit(attempt._asdict())

    def _note_sending(self) -> None:
        """A client that does not read can hold its reveal up too, and that is not our delay."""
        waited_ms = round(1000 * (time.monotonic() - self._shown_at))
        self._sent_late_ms = min(waited_ms, LOOP.late_ms())


def _age_ms(revealed_at: int) -> int:
    return max(to_ms(timezone.now()) - revealed_at, 0)


def _head_start_ms(revealed_at: int) -> int:
    return max(_age_ms(revealed_at) - LATEST_FRESH_MS, 0)
