"""In a small field, a good round now can force repeats later. This looks for one that does not.

Six players can be left with two triangles after three rounds, and sixteen in fours have five
rounds without a repeat only if the third is chosen with the last two in mind.

Players are positions from 0, and a set of them is a bit mask.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

Plan = list[list[int]]

LARGEST_FIELD = 16
_MOST_PLANS = 1_000
_MOST_STEPS = 100_000  # steps, not seconds, so that every machine pairs alike


class _OutOfSteps(Exception):
    pass


def avoid_later_repeats(
    plan: Plan,
    have_met: Callable[[int, int], bool],
    cost: Callable[[Sequence[int]], int],
    rounds_after: int,
) -> Plan:
    """The cheapest round found that leaves the most rounds without a repeat, or else `plan`."""
    players = range(sum(map(len, plan)))
    if len(players) > LARGEST_FIELD:
        return plan
    strangers = [sum(1 << b for b in players if a != b and not have_met(a, b)) for a in players]
    search = _Search(tuple(sorted(map(len, plan))))

    with suppress(_OutOfSteps):
        plans = list(islice(search.rounds(strangers), _MOST_PLANS))
        if not any(have_met(a, b) for table in plan for a in table for b in table if a < b):
            plans.insert(0, plan)
        plans.sort(key=lambda each: sum(map(cost, each)))
        for depth in range(rounds_after + 1):
            # A plan that failed at one depth fails at the next.
            while plans and not search.lasts(_after(plans[0], strangers), depth):
                del plans[0]
            if not plans:
                break
            plan = plans[0]
    return plan


def _after(plan: Plan, strangers: Sequence[int]) -> list[int]:
    left = list(strangers)
    for table in plan:
        mask = sum(1 << player for player in table)
        for player in table:
            left[player] &= ~mask
    return left


class _Search:
    def __init__(self, sizes: tuple[int, ...]) -> None:
        self._sizes = sizes
        self._steps = 0

    def lasts(self, strangers: Sequence[int], rounds: int) -> bool:
        if rounds == 0:
            return True
        if min(mask.bit_count() for mask in strangers) < rounds * (self._sizes[0] - 1):
            return False
        plans = self.rounds(strangers)
        return any(self.lasts(_after(plan, strangers), rounds - 1) for plan in plans)

    def rounds(self, strangers: Sequence[int]) -> Iterator[Plan]:
        """Every round without a repeat."""
        return self._seat(strangers, (1 << len(strangers)) - 1, self._sizes)

    def _seat(self, strangers: Sequence[int], free: int, sizes: tuple[int, ...]) -> Iterator[Plan]:
        if not free:
            yield []
            return
        first = _lowest(free)
        for size in dict.fromkeys(sizes):
            at = sizes.index(size)
            for table in self._tables(strangers, [first], free & strangers[first], size):
                left = free - sum(1 << player for player in table)
                for rest in self._seat(strangers, left, sizes[:at] + sizes[at + 1 :]):
                    yield [table, *rest]

    def _tables(
        self, strangers: Sequence[int], table: list[int], welcome: int, size: int
    ) -> Iterator[list[int]]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise _OutOfSteps
        if len(table) == size:
            yield table
            return
        while welcome.bit_count() >= size - len(table):
            player = _lowest(welcome)
            welcome -= 1 << player
            yield from self._tables(strangers, [*table, player], welcome & strangers[player], size)


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
