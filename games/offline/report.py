"""What an arena found."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean, median
from typing import NamedTuple

from games.antsy.rules.ruleset import Ruleset

_Z = NormalDist().inv_cdf(0.975)
_HARMS = {
    "collapse": "collapse",
    "infection": "infection",
    "poison": "poison",
    "invade": "invasion",
    "invasion": "(took hold)",
    "raid": "(raid)",
    "repair": "(repair)",
    "repel": "(repel)",
}


class MatchResult(NamedTuple):
    seated: list[int]  # the bot in each seat
    places: tuple[int, ...]
    rounds: int
    finished: bool
    uses: Counter[str]
    seconds: list[list[float]]  # each bot's turns


class Rate(NamedTuple):
    """A share of the matches, with its 95% Wilson interval."""

    share: float
    low: float
    high: float

    @classmethod
    def of(cls, wins: float, matches: int) -> "Rate":
        spread = _Z * math.sqrt(wins * (matches - wins) / matches + _Z**2 / 4)
        middle, whole = wins + _Z**2 / 2, matches + _Z**2
        return cls(wins / matches, max((middle - spread) / whole, 0), (middle + spread) / whole)

    def __str__(self) -> str:
        return f"{self.share:.1%} ({self.low:.1%} to {self.high:.1%})"


class Report:
    """Printing it gives every figure."""

    def __init__(self, names: Sequence[str], outcomes: Sequence[MatchResult], mat: Ruleset) -> None:
        self._names, self._outcomes, self._mat = names, outcomes, mat
        self._uses = uses = sum((outcome.uses for outcome in outcomes), Counter[str]())
        self.matches = len(outcomes)
        self.finished = sum(outcome.finished for outcome in outcomes)
        self.median_rounds = median(outcome.rounds for outcome in outcomes)
        self.most_rounds = sorted(o.rounds for o in outcomes)[math.ceil(self.matches * 9 / 10) - 1]
        self.empty_turns = uses["empty turn"] / (uses["turn"] or 1)
        self.invasions = uses["invasion"] / self.matches
        moves = {name: uses[f"to {name}"] for name in mat.segment_names}
        self.segments = {name: count / (sum(moves.values()) or 1) for name, count in moves.items()}
        everyone = range(len(names))
        self.wins = [self._rate(o.seated.index(bot) for o in outcomes) for bot in everyone]
        self.wins_by_seat = [self._rate([seat] * self.matches) for seat in everyone]

    def _rate(self, seats: Iterable[int]) -> Rate:
        """A shared first place is a share of one win."""
        pairs = zip(self._outcomes, seats, strict=True)
        wins = sum((o.places[seat] == 1) / o.places.count(1) for o, seat in pairs)
        return Rate.of(wins, self.matches)

    def __str__(self) -> str:
        uses = self._uses
        played = (
            f"{self.matches} played on {self._mat.name}, {self.finished} with a finished colony.\n"
            f"A median of {self.median_rounds:g} rounds, and 90% within {self.most_rounds}.\n"
            f"{self.empty_turns:.1%} of turns put no tile on the board."
        )
        tables: list[list[tuple[object, ...]]] = [
            [("Bot", "Wins (95% interval)", "CPU a turn", "At most"), *self._bot_rows()],
            [("Seat", "Wins (95% interval)"), *enumerate(self.wins_by_seat)],
            [("Segment", "Turns"), *((name, f"{n:.1%}") for name, n in self.segments.items())],
            [
                ("Harmful tile", "Uses a match"),
                *((label, f"{uses[use] / self.matches:.2f}") for use, label in _HARMS.items()),
            ],
        ]
        return "\n\n".join([played, *map(_columns, tables)])

    def _bot_rows(self) -> Iterable[tuple[object, ...]]:
        for bot, name in enumerate(self._names):
            seconds = [turn for outcome in self._outcomes for turn in outcome.seconds[bot]]
            times = (f"{1000 * time:.0f} ms" for time in (fmean(seconds), max(seconds)))
            yield name, self.wins[bot], *times


def _columns(rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
