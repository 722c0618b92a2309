"""Small positions to test on. The diagrams are explained in games/antsy/rules/diagram.py."""

from dataclasses import replace

import pytest

from games.antsy.rules.diagram import read_diagram
from games.antsy.rules.moves import Move, play
from games.antsy.rules.position import Position, Stakes
from games.antsy.rules.ruleset import ANTSY_1, Rondel
from games.antsy.rules.steps import MoveBug
from games.antsy.rules.table import Draft, Tabletop
from games.antsy.rules.tiles import Tile, as_hand
from games.antsy.rules.turn import legal_steps, take_steps
from games.core.errors import IllegalStep

SEED = "seed"
BARE = """
# ^0 #
# #  #
# v1 #
"""


def tiles(names):
    return tuple(Tile(name) for name in names.split())


def position(
    diagram=BARE, hand="", *, players=2, deck="straight " * 9, stakes=Stakes.CASUAL, **table
):
    """Round 1 with seat 0 to move and holding `hand`. The others hold three curves."""
    table = {"round": 1, "rondel": Rondel("dig", "sabotage", "forage"), **table}
    table = Tabletop(ANTSY_1, players, read_diagram(diagram, players), **table)
    hands = (tiles("curve curve curve"),) * players
    return Position(table, hands, tiles(deck), stakes).with_hand(
        table.to_move, as_hand(tiles(hand))
    )


def freeing(start, segment):
    """The same position, with the bugs and the marker out of this segment's way."""
    others = [name for name in ANTSY_1.segment_names if name != segment]
    return replace(start, table=replace(start.table, rondel=Rondel(*others[:3])))


def draft(start, *steps):
    return take_steps(Draft.begin(start.view(start.table.to_move)), steps)


def on(segment, start, *steps):
    """A draft that moves a bug to the segment and then takes these steps, each of them listed."""
    start, steps = freeing(start, segment), (MoveBug(segment), *steps)
    result = draft(start, *steps)
    for index, step in enumerate(steps):
        assert step in legal_steps(draft(start, *steps[:index]))
    return result


def refusal(start, *steps):
    """The rule that the last step breaks."""
    if isinstance(steps[0], str):
        start, steps = freeing(start, steps[0]), (MoveBug(steps[0]), *steps[1:])
    assert steps[-1] not in legal_steps(draft(start, *steps[:-1]))
    with pytest.raises(IllegalStep) as caught:
        draft(start, *steps)
    assert caught.value.index == len(steps) - 1
    assert caught.value.detail.endswith(".")
    return caught.value.rule


def turn(start, *steps, seed=SEED):
    if isinstance(steps[0], str):
        start, steps = freeing(start, steps[0]), (MoveBug(steps[0]), *steps[1:])
    return play(start, Move(start.table.to_move, "turn", steps), seed)


def leave(start, seat, kind="resign"):
    return play(start, Move(seat, kind), SEED)
