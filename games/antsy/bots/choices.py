"""The options that the rondel and the hand leave, midway through planning a turn."""

from functools import cache, lru_cache
from itertools import combinations

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.mat import Marks, Mat, verbs_left
from games.antsy.bots.engine.world import Hand


@cache
def choices(
    mat: Mat, marks: Marks, taken: tuple[int, ...]
) -> tuple[list[tuple[int | None, int]], tuple[int, ...]]:
    """The free segments that allow these verbs, with their discards, and the verbs to try next."""
    if c.RAID in taken:
        return [(None, 0)], ()
    left = {
        segment: verbs_left(mat, segment, taken)
        for segment in mat.segments
        if segment not in marks
        and all(verb in verbs_left(mat, segment, taken[:at]) for at, verb in enumerate(taken))
    }
    # Verbs are tried in one fixed order, in which an earlier one can enable a later one.
    earliest = taken[-1] if taken else 0
    verbs = {verb for allowed in left.values() for verb in allowed if earliest <= verb < c.RAID}
    completions: list[tuple[int | None, int]] = [
        (segment, allowed.get(c.DISCARD, 0)) for segment, allowed in left.items()
    ]
    return completions, tuple(sorted(verbs if taken else {*verbs, c.RAID}))


@lru_cache(maxsize=1000)
def splits(hand: Hand, most: int) -> list[tuple[Hand, Hand, int]]:
    """Each way to discard up to `most` tiles: those kept, those dropped, and the latter's mask."""
    found = []
    for size in range(min(most, len(hand)) + 1):
        for dropped in dict.fromkeys(combinations(hand, size)):
            kept = list(hand)
            for tile in dropped:
                kept.remove(tile)
            found.append((tuple(kept), dropped, c.tile_mask(dropped)))
    return found
