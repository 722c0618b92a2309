"""What the clients were told, to hold against what the site has stored."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

Json = dict[str, Any]


class Down(StrEnum):
    REDIS = "Redis"
    DATABASE = "the database"


class Answer(NamedTuple):
    request: str
    status: int  # 0 if none came
    retry_after: str | None
    seconds: float
    down: Down | None  # from before the request began until after it ended

    @property
    def is_to_a_turn(self) -> bool:
        return self.request.startswith("POST") and self.request.endswith("/turns")


class AcknowledgedTurn(NamedTuple):
    match: str
    number: int
    username: str
    steps: list[Json]
    is_new: bool  # 201, as against a retry's 200


class AcknowledgedGrab(NamedTuple):
    match: str
    round: int
    seat: int
    card: int


class AnnouncedVerdict(NamedTuple):
    match: str
    round: int
    winner: int | None


class ClockReading(NamedTuple):
    match: str
    seconds_left: float
    turn_seconds: int


class Letter(NamedTuple):
    """A notice that is owed by mail."""

    username: str
    match: str
    words: str


@dataclass
class Ledger:
    answers: list[Answer] = field(default_factory=list)
    turns: list[AcknowledgedTurn] = field(default_factory=list)
    grabs: set[AcknowledgedGrab] = field(default_factory=set)
    verdicts: set[AnnouncedVerdict] = field(default_factory=set)
    clocks: list[ClockReading] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)
    walkers: dict[str, str] = field(default_factory=dict)  # who walked away, by match
    unanswered: set[str] = field(default_factory=set)  # tables that are meant to stay open
    surprises: list[str] = field(default_factory=list)  # what stopped a client, or the drill
