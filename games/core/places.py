"""From scores to places."""

from collections.abc import Sequence


def shared_places(scores: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    """Lower scores come first, and equal scores share a place: 1, 2, 2, 4."""
    return tuple(1 + sum(other < score for other in scores) for score in scores)
