"""A Swiss round of pairs, by maximum-weight matching. The bye is one more player to match."""

from collections.abc import Callable, Sequence
from itertools import combinations, groupby, pairwise

from games.scoring.swiss.history import POINT, History
from games.scoring.swiss.lookahead import Plan, avoid_later_repeats

# Each fault outweighs any number of those below it. The library's weights have 128 bits.
_SECOND_BYE = 10**27
_REPEAT = 10**23
_BYE_AFTER_UNEARNED_POINTS = 10**20
_SCORE_GAP = 10**10
_SAME_CLAIM_TO_START = 10**5

_SMALLEST_SECTION = 128


def pair(histories: Sequence[History], rounds_after: int) -> list[list[int]]:
    """Takes entrants in seeding order. One who is alone has the bye."""
    order = _ideal_order(histories)
    bye = len(order)  # a position that exists only in an odd field

    def cost(positions: Sequence[int]) -> int:
        high, low = sorted(positions)
        # Last of all, stay near the ideal order, and keep top halves against bottom halves.
        drift = low - high + 4 * ((low - high) % 2 == 0)
        if low == bye:
            return drift + _bye_cost(order[high], order[-1].score)
        return drift + _pair_cost(order[high], order[low])

    def have_met(a: int, b: int) -> bool:
        high, low = sorted((a, b))
        return order[high].byes > 0 if low == bye else order[low].entrant in order[high].met

    plan: Plan = []
    for section in _sections(order):
        plan += _cheapest_matching(section, cost)
    plan = avoid_later_repeats(plan, have_met, cost, rounds_after)
    return [[order[at].entrant for at in each if at != bye] for each in sorted(map(sorted, plan))]


def _ideal_order(histories: Sequence[History]) -> list[History]:
    """Neighbours would meet if nothing stood in the way.

    Within a score the top half meets the bottom half, and one left over meets the best below.
    """
    order: list[History] = []
    by_score = sorted(histories, key=lambda history: -history.score)
    for _, equals in groupby(by_score, key=lambda history: history.score):
        group = list(equals)
        if len(order) % 2:
            order.append(group.pop(0))
        half = len(group) // 2
        for top, bottom in zip(group[:half], group[half:], strict=False):
            order += [top, bottom]
        order += group[2 * half :]
    return order


def _sections(order: Sequence[History]) -> list[range]:
    """Matching takes cubic time, so a large field is matched a stretch at a time.

    That never costs a repeat or a second bye: where everyone is free to meet at least half of a
    section, a full matching exists (Dirac's theorem).
    """
    pairs = (len(order) + 1) // 2
    barred = max(
        sum(history.byes > 0 for history in order),
        *(len(history.met) + 1 for history in order),
    )
    count = max(1, pairs // max(_SMALLEST_SECTION // 2, barred + 1))
    edges = [2 * (pairs * number // count) for number in range(count + 1)]
    return [range(start, end) for start, end in pairwise(edges)]


def _pair_cost(a: History, b: History) -> int:
    leads = a.first_moves_ahead, b.first_moves_ahead
    # If both are owed the first move, or both have had too many, one drifts further from their
    # share.
    clash = min(map(abs, leads)) * 2 // POINT if leads[0] * leads[1] > 0 else 0
    return (
        _REPEAT * a.met.get(b.entrant, 0) ** 2
        + _SCORE_GAP * (a.score - b.score) ** 2
        + _SAME_CLAIM_TO_START * clash**2
    )


def _bye_cost(history: History, lowest_score: int) -> int:
    return (
        _SECOND_BYE * history.byes
        + _BYE_AFTER_UNEARNED_POINTS * history.unearned
        + _SCORE_GAP * (history.score - lowest_score + POINT) ** 2
    )


def _cheapest_matching(section: range, cost: Callable[[Sequence[int]], int]) -> Plan:
    from rustworkx import PyGraph, max_weight_matching  # 2.5 MB that most processes never need

    costs = {
        (a, b): cost((section[a], section[b])) for a, b in combinations(range(len(section)), 2)
    }
    ceiling = max(costs.values()) + 1
    graph: PyGraph[None, int] = PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - each) for (a, b), each in costs.items()])
    matching = max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return [[section[a], section[b]] for a, b in matching]
