"""Who won a round."""

from collections.abc import Sequence
from typing import NamedTuple

from games.core.latency import NOISE_MS, TOLERATED_MS
from games.speedy_ants.rules.table import Tabletop


class Grab(NamedTuple):
    seat: int
    card: int
    reaction_ms: int  # as credited
    arrived_at: int  # like every time in these rules, in milliseconds since 1970
    elapsed_ms: int
    allowance_ms: int = 0
    reported_ms: int | None = None
    round_trip_ms: int = 0
    doubt_ms: int = 0  # how much of `reaction_ms` may be the server's own delay


class Verdict(NamedTuple):
    round: int
    ant: int
    targets: tuple[int, ...]  # by seat
    grabs: tuple[Grab, ...]  # in order of arrival
    winner: int | None
    margin_ms: int | None  # the winner's lead over the next right grab, if one is known
    returned: bool  # the round was cut short or void, and the ant went back into the stack
    void: bool = False  # the server could not time it fairly

    def is_right(self, grab: Grab) -> bool:
        return grab.card == self.targets[grab.seat]


def right_grabs(table: Tabletop, grabs: Sequence[Grab]) -> list[Grab]:
    """The best first. A leaver's cannot win."""
    staying = (grab for grab in grabs if grab.seat not in table.left)
    right = (grab for grab in staying if grab.card == table.target(grab.seat))
    return sorted(right, key=lambda grab: (grab.reaction_ms, grab.arrived_at))


def is_in_doubt(table: Tabletop, grabs: Sequence[Grab]) -> bool:
    """Whether the server's own delay may have cost somebody the ant, or a lone player time.

    A round that the same player wins either way stands, so a stall is no escape from losing it.
    """
    right = right_grabs(table, grabs)
    if table.is_solo:
        return any(grab.doubt_ms > TOLERATED_MS for grab in right)
    return any(
        grab.doubt_ms > NOISE_MS and grab.reaction_ms - grab.doubt_ms < right[0].reaction_ms
        for grab in right[1:]
    )


def judge(
    table: Tabletop,
    grabs: Sequence[Grab],
    *,
    coming: Sequence[Grab] = (),
    cut_short: bool = False,
    void: bool = False,
) -> Verdict:
    """`coming` are the grabs that bots were about to make. They count for the margin alone."""
    assert table.ant is not None
    right = right_grabs(table, grabs)
    best = right[0] if right and not void else None
    margins = [
        rival.reaction_ms - best.reaction_ms
        for rival in (*right[1:], *right_grabs(table, coming))
        if best and rival.reaction_ms >= best.reaction_ms
    ]
    return Verdict(
        round=table.round,
        ant=table.ant,
        targets=tuple(table.target(seat) for seat in range(table.players)),
        grabs=tuple(sorted(grabs, key=lambda grab: grab.arrived_at)),
        winner=best.seat if best else None,
        margin_ms=min(margins, default=None),
        returned=void or (cut_short and best is None),
        void=void,
    )
