"""Signs that a person's client lies about time, or that a script is playing."""

from collections.abc import Sequence
from enum import StrEnum
from statistics import median

from games.core.latency import SLACK_MS
from games.speedy_ants.rules.verdict import Grab, Verdict

FEWEST_GRABS = 5
FASTEST_HUMAN_MEDIAN_MS = 250


class Suspicion(StrEnum):
    FALSE_REPORTS = "false_reports"
    TOO_FAST = "too_fast"


def suspicions(verdicts: Sequence[Verdict], seat: int) -> dict[Suspicion, str]:
    """Each with its evidence, in words."""
    own = [
        (verdict, grab)
        for verdict in verdicts
        for grab in verdict.grabs
        if grab.seat == seat and not _is_our_fault(grab)
    ]
    found = {}

    shortfalls = [
        _soonest(grab) - grab.reported_ms for _, grab in own if grab.reported_ms is not None
    ]
    below = [shortfall for shortfall in shortfalls if shortfall > 0]
    if len(shortfalls) >= FEWEST_GRABS and len(below) > len(shortfalls) / 2:
        found[Suspicion.FALSE_REPORTS] = (
            f"{len(below)} of {len(shortfalls)} reports were faster than the line explains, "
            f"by a median of {median(below):.0f} ms on a round trip of "
            f"{median(grab.round_trip_ms for _, grab in own):.0f} ms."
        )

    reactions = [_claimed(grab) for verdict, grab in own if verdict.is_right(grab)]
    if len(reactions) >= FEWEST_GRABS and median(reactions) < FASTEST_HUMAN_MEDIAN_MS:
        found[Suspicion.TOO_FAST] = (
            f"A median of {median(reactions):.0f} ms over {len(reactions)} right grabs."
        )
    return found


def _is_our_fault(grab: Grab) -> bool:
    """Whether the server's own delay is enough to explain an honest-looking report's shortfall."""
    return grab.doubt_ms > 0 and (grab.reported_ms or 0) >= _soonest(grab) - grab.doubt_ms


def _soonest(grab: Grab) -> int:
    """The quickest reaction that lag can explain. Unlike a refund, this is not capped."""
    return grab.elapsed_ms - max(grab.allowance_ms, grab.round_trip_ms + SLACK_MS)


def _claimed(grab: Grab) -> int:
    """Uses the reported time if lag explains it, so delayed pongs cannot hide an inhuman speed."""
    if grab.reported_ms is None:
        return grab.reaction_ms
    return min(grab.reaction_ms, max(grab.reported_ms, _soonest(grab)))
