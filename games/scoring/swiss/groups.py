"""A Swiss round at tables of three or more.

No fast method finds the best one. This cuts the ranking into tables, then swaps players.
"""

from collections.abc import Sequence
from random import Random

from games.scoring.seating import tables_needed
from games.scoring.swiss.history import History
from games.scoring.swiss.lookahead import Plan, avoid_later_repeats
from games.scoring.swiss.swaps import Costs, improved


def group(
    histories: Sequence[History], table_size: int, rounds_after: int, rng: Random
) -> list[list[int]]:
    order = list(histories)
    rng.shuffle(order)
    order.sort(key=lambda history: -history.score)
    plan = _cut(order, tables_needed(len(order), table_size))
    if len(plan) > 1:
        costs = Costs(order, largest_table=max(map(len, plan)))
        plan = improved(plan, costs, rng)
        plan = avoid_later_repeats(plan, costs.have_met, costs.of_table, rounds_after)
    return [[order[at].entrant for at in table] for table in sorted(map(sorted, plan))]


def _cut(order: Sequence[History], tables: int) -> Plan:
    """Tables differ by at most one seat. Smaller ones go to those who have had the fewest."""
    largest = tables_needed(len(order), tables)
    smaller = tables * largest - len(order)
    # For each count of smaller tables so far: the least burden, and the sizes that give it.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for number in range(tables):
        grown = {used: (burden, (*sizes, largest)) for used, (burden, sizes) in best.items()}
        for used, (burden, sizes) in best.items():
            if used < smaller:
                start = number * largest - used
                had = sum(each.smaller_tables**2 for each in order[start : start + largest - 1])
                option = burden + had, (*sizes, largest - 1)
                grown[used + 1] = min(option, grown.get(used + 1, option))
        best = grown

    positions = iter(range(len(order)))
    return [[next(positions) for _ in range(size)] for size in best[smaller][1]]
