"""The table with its secret stack, and the moves that take a match from deal to end."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from games.core.chance import Chance
from games.speedy_ants.rules.cards import ANTS, CARDS
from games.speedy_ants.rules.table import Count, Ending, Tabletop
from games.speedy_ants.rules.verdict import Verdict

RULESET = "speedy-ants-1"
PRACTICE_ANTS = 20


@dataclass(frozen=True)
class Position:
    table: Tabletop
    stack: tuple[int, ...]  # the next ant first


class Departure(NamedTuple):
    seat: int
    cause: Ending  # RESIGN or TIMEOUT


Move = Verdict | Departure


def deal(players: int, count: Count, seed: str) -> Position:
    """One player is practising, on a shorter stack."""
    anthill = Chance(seed, "anthill").shuffled(CARDS)
    stack = Chance(seed, "ants").shuffled(ANTS)
    table = Tabletop(count, tuple(anthill), won=((),) * players)
    return Position(table, tuple(stack[:PRACTICE_ANTS] if table.is_solo else stack))


def reveal(position: Position) -> Position:
    table, stack = position.table, position.stack
    return Position(replace(table, round=table.round + 1, ant=stack[0]), stack[1:])


def settle(position: Position, verdict: Verdict, seed: str) -> Position:
    table, stack = replace(position.table, ant=None), position.stack
    ending = None
    if verdict.winner is not None:
        won = list(table.won)
        won[verdict.winner] += (verdict.ant,)
        table = replace(table, won=tuple(won))
        ending = table.winning_set(verdict.winner)
    elif verdict.returned:
        stack = tuple(Chance(seed, f"return {verdict.round}").shuffled((verdict.ant, *stack)))
        if verdict.void and stack[0] == verdict.ant:  # everybody has found its card already
            stack = (*stack[1:], stack[0])
    return Position(replace(table, ending=ending or (None if stack else Ending.LAST_ANT)), stack)


def leave(position: Position, departure: Departure) -> Position:
    table = position.table.left_by(departure.seat)
    position = replace(position, table=table)
    return stop(position, departure.cause) if len(table.staying) < 2 else position


def stop(position: Position, ending: Ending) -> Position:
    return replace(position, table=replace(position.table, ant=None, ending=ending))


def replay(position: Position, entries: Iterable[Move], seed: str) -> Position:
    for entry in entries:
        if isinstance(entry, Departure):
            position = leave(position, entry)
        else:
            position = settle(reveal(position), entry, seed)
    return position
