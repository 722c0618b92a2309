"""Signs that a person's client lies about time, or that a script is playing."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median

from games.rules.speedy_ants.verdict import Verdict

FEWEST_GRABS = 5
FASTEST_HUMAN_MEDIAN_MS = 250


class Suspicion(StrEnum):
    FALSE_REPORTS = "false_reports"
    TOO_FAST = "too_fast"


def suspicions(verdicts: Sequence[Verdict], seat: int) -> dict[Suspicion, str]:
    """Each with its evidence, in words."""
    own = [(verdict, grab) for verdict in verdicts for grab in verdict.grabs if grab.seat == seat]
    found = {}

    shortfalls = [
        grab.elapsed_ms - grab.allowance_ms - grab.reported_ms
        for _, grab in own
        if grab.reported_ms is not None
    ]
    below = [shortfall for shortfall in shortfalls if shortfall > 0]
    if len(shortfalls) >= FEWEST_GRABS and len(below) > len(shortfalls) / 2:
        found[Suspicion.FALSE_REPORTS] = (
            f"{len(below)} of {len(shortfalls)} reports were below the clamp, "
            f"by a median of {median(below):.0f} ms beyond an allowance of "
            f"{median(grab.allowance_ms for _, grab in own):.0f} ms."
        )

    reactions = [grab.reaction_ms for verdict, grab in own if verdict.is_right(grab)]
    if len(reactions) >= FEWEST_GRABS and median(reactions) < FASTEST_HUMAN_MEDIAN_MS:
        found[Suspicion.TOO_FAST] = (
            f"A median of {median(reactions):.0f} ms over {len(reactions)} right grabs."
        )
    return found
