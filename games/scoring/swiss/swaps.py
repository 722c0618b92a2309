"""Improves a round by swapping players between tables. Players are positions in the ranking."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from games.scoring.swiss.history import POINT, History
from games.scoring.swiss.lookahead import Plan

_REPEAT = 10**12  # outweighs any gaps in score
_SMALLER_TABLE_AGAIN = POINT**2  # as bad as one opponent who is a point away
_REACH = 24  # places up or down the ranking, beyond those of people already met
_TRIES_A_PLAYER = 20
_MOST_TRIES = 5_000


class Costs:
    def __init__(self, order: Sequence[History], largest_table: int) -> None:
        position = {history.entrant: at for at, history in enumerate(order)}
        gaps = {
            score: [(score - other.score) ** 2 for other in order]
            for score in {history.score for history in order}
        }
        self.between = [gaps[history.score].copy() for history in order]
        for row, history in zip(self.between, order, strict=True):
            for opponent, times in history.met.items():
                if opponent in position:
                    row[position[opponent]] += _REPEAT * times**2
        self.smaller = [_SMALLER_TABLE_AGAIN * history.smaller_tables**2 for history in order]
        self.largest_table = largest_table
        self.reach = _REACH + max(len(history.met) for history in order)

    def have_met(self, a: int, b: int) -> bool:
        return self.between[a][b] >= _REPEAT

    def of_table(self, table: Sequence[int]) -> int:
        cost = sum(self.between[a][b] for a, b in combinations(table, 2))
        if len(table) < self.largest_table:
            cost += sum(self.smaller[player] for player in table)
        return cost


def improved(plan: Plan, costs: Costs, rng: Random) -> Plan:
    seating = _Seating(_with_fewer_repeats(_Seating(plan, costs), rng), costs)
    is_stable = False
    while not is_stable:
        is_stable = True
        for player in seating.players:
            change, other = min(seating.swaps(player))
            if change < 0:
                seating.swap(player, other)
                is_stable = False
    return seating.plan()


def _with_fewer_repeats(seating: "_Seating", rng: Random) -> Plan:
    """Tabu search: move someone who has a repeat, even for the worse, and not straight back."""
    best, cost, least = seating.plan(), 0, 0
    resting_until = [0] * len(seating.players)
    for turn in range(min(_TRIES_A_PLAYER * len(seating.players), _MOST_TRIES)):
        if not seating.repeaters:
            break
        sample = rng.sample(sorted(seating.repeaters), min(3, len(seating.repeaters)))
        options = [
            (change, player, other)
            for player in sample
            for change, other in seating.swaps(player)
            if max(resting_until[player], resting_until[other]) <= turn or cost + change < least
        ]
        if options:
            change, player, other = min(options)
            seating.swap(player, other)
            resting_until[player] = resting_until[other] = turn + rng.randint(2, 4)
            cost += change
            if cost < least:
                best, least = seating.plan(), cost
    return best


class _Seating:
    def __init__(self, plan: Plan, costs: Costs) -> None:
        self._costs = costs
        self._tables = [list(table) for table in plan]
        self._table_of = {player: table for table in self._tables for player in table}
        self.players = range(len(self._table_of))
        self.repeaters: set[int] = set()
        self._burden = [0] * len(self.players)
        for table in self._tables:
            self._weigh(table)

    def plan(self) -> Plan:
        return [list(table) for table in self._tables]

    def swaps(self, player: int) -> list[tuple[int, int]]:
        """The change in cost, and the other player, for each swap within reach."""
        costs, home = self._costs, self._table_of[player]
        row = costs.between[player]
        options = []
        for other in self.players[max(0, player - costs.reach) : player + costs.reach + 1]:
            away = self._table_of[other]
            if away is home:
                continue
            other_row = costs.between[other]
            change = -2 * row[other] - self._burden[player] - self._burden[other]
            for each in away:
                change += row[each]
            for each in home:
                change += other_row[each]
            change += (len(home) - len(away)) * (costs.smaller[player] - costs.smaller[other])
            options.append((change, other))
        return options

    def swap(self, player: int, other: int) -> None:
        home, away = self._table_of[player], self._table_of[other]
        home[home.index(player)], away[away.index(other)] = other, player
        self._table_of[player], self._table_of[other] = away, home
        self._weigh(home)
        self._weigh(away)

    def _weigh(self, table: Sequence[int]) -> None:
        for player in table:
            self._burden[player] = sum(self._costs.between[player][each] for each in table)
        self.repeaters.difference_update(table)
        self.repeaters.update(player for player in table if self._burden[player] >= _REPEAT)
