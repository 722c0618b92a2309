"""What a player needs from their remaining matches. A win is 1 point, and a tie half."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import combinations

Pair = tuple[int, int]


def points_needed(
    player: int, points: Mapping[int, float], unfinished: Sequence[Pair], top: int
) -> float | None:
    """The fewest more that make sure of the first `top` places, even if every tie-break is lost.

    None if winning everything would not.
    """
    own = sum(player in pair for pair in unfinished)
    gains = [halves / 2 for halves in range(2 * own + 1)]
    enough = bisect_left(
        gains, True, key=lambda gain: not _can_be_caught(player, points, unfinished, top, gain)
    )
    return gains[enough] if enough < len(gains) else None


def is_out_of_reach(
    player: int, points: Mapping[int, float], unfinished: Sequence[Pair], top: int
) -> bool:
    """Whether `top` others already have more than the player can get."""
    most = points[player] + sum(player in pair for pair in unfinished)
    return sum(each > most for each in points.values()) >= top


def _can_be_caught(
    player: int, points: Mapping[int, float], unfinished: Sequence[Pair], by: int, gain: float
) -> bool:
    """Some rivals can all draw level if each group of them has enough to play for (Hall)."""
    target = points[player] + gain
    opponents = [a if b == player else b for a, b in unfinished if player in (a, b)]
    others = [pair for pair in unfinished if player not in pair]
    behind = [each for each in points if each != player and points[each] < target]
    wanted = by - (len(points) - 1 - len(behind))

    @cache
    def has_enough(group: tuple[int, ...]) -> bool:
        from_player = min(sum(each in group for each in opponents), len(opponents) - gain)
        from_others = sum(a in group or b in group for a, b in others)
        return sum(target - points[each] for each in group) <= from_player + from_others

    return wanted <= 0 or any(
        all(has_enough(group) for n in range(wanted, 0, -1) for group in combinations(rivals, n))
        for rivals in combinations(behind, wanted)
    )
