"""A bot that looks one turn ahead: on each free segment it adds the best step, again and again."""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import NamedTuple

from games.antsy.bots.engine import codes as c
from games.antsy.bots.engine.codes import Move
from games.antsy.bots.engine.guessing import imagine
from games.antsy.bots.engine.mat import verbs_left
from games.antsy.bots.engine.moves import MOVES, legal_moves
from games.antsy.bots.engine.steps import steps_of
from games.antsy.bots.engine.world import World
from games.antsy.bots.greedy_score import Judge, Style, invasions_pay
from games.antsy.rules.board import OPPOSITE
from games.antsy.rules.steps import Settle, Step
from games.antsy.rules.table import View
from games.antsy.rules.tiles import Tile

EASY = Style(careful=False, shuns=(c.HARM, c.INVADE, c.RAID))
MEDIUM = Style(careful=True)
_NOISE = 0.01  # breaks ties, so that matches differ


class _Part(NamedTuple):
    """A turn's steps apart from the bug's move, which changes no score."""

    score: float
    moves: tuple[Move, ...]
    world: World


def choose_turn(view: View, rng: Random, style: Style) -> tuple[Step, ...]:
    if view.table.in_setup:
        return (_settle(view, rng, style),)
    world = imagine(view)
    return steps_of(best_turn(world, rng, style), world)


def best_turn(world: World, rng: Random, style: Style) -> tuple[Move, ...]:
    judge = Judge(world, style)
    start = _Part(judge.score(world, ()), (), world)
    worlds: dict[tuple[Move, ...], World] = {(): world}

    def noisy(score: float) -> float:
        return score + rng.random() * _NOISE

    def after(moves: tuple[Move, ...], move: Move) -> _Part:
        later = worlds[moves].copy()
        later.take(move)
        return _Part(judge.score(later, (*moves, move)), (*moves, move), later)

    @cache  # most segments begin alike
    def best_with(moves: tuple[Move, ...], verb: int) -> _Part | None:
        found = (after(moves, move) for move in MOVES[verb](worlds[moves]))
        return max(found, key=lambda part: noisy(part.score), default=None)

    def prefixes(segment: int) -> Iterator[_Part]:
        """A step that looks bad may open the way for a good one, so every prefix competes."""
        part: _Part | None = start
        while part:
            yield part
            worlds[part.moves] = part.world
            verbs = verbs_left(world.mat, segment, part.world.taken)
            found = [best_with(part.moves, verb) for verb in verbs if verb not in style.shuns]
            part = max(filter(None, found), key=lambda part: noisy(part.score), default=None)

    turns: list[tuple[float, tuple[Move, ...]]] = []
    for opening in legal_moves(world):
        if opening[0] == c.MOVE_BUG:
            own = max(prefixes(opening[2]), key=lambda part: noisy(part.score))
            turns.append((noisy(own.score), (opening, *own.moves)))
        elif c.RAID not in style.shuns:
            turns.append((noisy(after((), opening).score), (opening,)))
    return max(turns)[1]


def _settle(view: View, rng: Random, style: Style) -> Settle:
    hills = view.table.board.hills
    free = [hill for hill in hills if hill.seat is None]
    if style.careful and view.table.players == 2 and invasions_pay(view.table.ruleset):
        # A colony across the mat is out of reach.
        across = [OPPOSITE[hill.opens] for hill in hills if hill.seat is not None]
        free = [hill for hill in free if hill.opens not in across]
    mulligan = not {Tile.THREE_WAY, Tile.FOUR_WAY}.intersection(view.hand or ())
    return Settle(rng.choice(free).name, mulligan)
