"""Who plays in which division of a league. Players are ids, and division 1 is the top."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import islice, pairwise
from typing import NamedTuple


class Move(StrEnum):
    UP = "up"
    STAY = "stay"
    DOWN = "down"
    LEFT = "left"
    ABANDONED = "abandoned"


DROPPED = (Move.LEFT, Move.ABANDONED)
_STEP = {Move.UP: -1, Move.STAY: 0, Move.DOWN: 1}


class Zones(NamedTuple):
    """How many play in a division, and how many of its places lead up and down."""

    size: int
    up: int
    down: int

    def move_from(self, rank: int) -> Move:
        if rank <= self.up:
            return Move.UP
        return Move.DOWN if rank > self.size - self.down else Move.STAY


class Finish(NamedTuple):
    """How a player who carries on ended last season."""

    player: int
    division: int
    rank: int
    move: Move

    @property
    def earned(self) -> int:
        return self.division + _STEP[self.move]


def division_sizes(players: int, size: int) -> list[int]:
    """All are full but the last two, which share evenly. Nobody is alone, so pairs may end in 3."""
    if players < 2:
        return []
    count = min(-(-players // size), players // 2)
    if count == 1:
        return [players]
    rest = players - size * (count - 2)
    upper = min(rest - rest // 2, size)
    return [size] * (count - 2) + [upper, rest - upper]


def zones_of(sizes: Sequence[int], promote: int) -> list[Zones]:
    """Neighbours exchange equal numbers, and at most half of the smaller."""
    swaps = [0, *(min(promote, upper // 2, lower // 2) for upper, lower in pairwise(sizes)), 0]
    return [Zones(size, swaps[index], swaps[index + 1]) for index, size in enumerate(sizes)]


def has_abandoned(neglected: int, attended: int) -> bool:
    """Of their matches. One that ended before their first turn is in neither count."""
    return neglected > attended


def moves_of(ranking: Sequence[int], zones: Zones, dropped: Mapping[int, Move]) -> dict[int, Move]:
    """Whoever drops out counts as last: a promotion passes on, and a relegation is spared."""
    staying = (player for player in ranking if player not in dropped)
    return {**dropped, **{player: zones.move_from(rank) for rank, player in enumerate(staying, 1)}}


def draw(finishes: Iterable[Finish], newcomers: Sequence[int], size: int) -> list[list[int]]:
    """The next season's divisions, each in seeding order. `newcomers` are best first.

    Everybody stands on one ladder, which is cut from the top, so gaps close upwards.
    """
    climbers = sorted(finishes, key=lambda each: (each.earned, each.division, each.rank))
    promoted = defaultdict(list)
    for each in climbers:
        if each.move == Move.UP:
            promoted[each.earned].append(each.player)
    ladder = [*(each.player for each in climbers), *newcomers]
    rungs = {player: rung for rung, player in enumerate(ladder)}
    divisions = []
    for number, places in enumerate(division_sizes(len(ladder), size), 1):
        # If it has shrunk, the promoted still get in, though they are its lowest on the ladder.
        owed = [player for player in promoted[number] if player in rungs][:places]
        others = islice((player for player in rungs if player not in owed), places - len(owed))
        divisions.append(sorted([*owed, *others], key=rungs.__getitem__))
        for player in divisions[-1]:
            del rungs[player]
    return divisions
