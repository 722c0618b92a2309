"""Positions that several tests start from."""

from games.antsy.rules.steps import Lay
from games.antsy.rules.table import Invasion
from games.antsy.rules.tiles import Tile
from tests.antsy.support.positions import position

RIVAL = """
. │  .
# ^0 #
# #  #
# v1 #
E ┼  q
x ┤  .
. │  .
. └  ─!
"""
INFECTED = "┼!\n^0\n#\nv1\n├\n┤!\n│"

RAIDING, RAIDED = (Invasion(raider=0, victim=1),), (Invasion(raider=1, victim=0),)


def neighbours(mine, theirs, hand="invasion", **table):
    """Two colonies whose nearest tiles, at (1, -2) and (2, -1), are exactly 2 apart."""
    diagram = f"""
    . ├  {mine} .        .
    # ^0 #      {theirs} .
    # #  >1     ┼        F
    """
    return position(diagram, hand, **table)


COLONIES = """
    E  .  .
    └! ┼! ┴
    #  ^0 #
    #  #  #
    #  v1 #
    F  ┴  .
"""

LAST_CHAMBER = Lay(Tile.WORKER_DORMS, (0, -5), "S")


def nearly_done(players=4, top="Q ┼ A", hand="worker_dorms", **table):
    """Seat 0 lacks only the worker dorms, and so does seat 1."""
    diagram = f"""
    . {top} .
    . W  ┼  F  .
    . E  ┼  L  .
    . #  ^0 #  .
    . {"<3 #  >2" if players == 4 else "# # #"} .
    . #  v1 #  .
    . E  ┼  L  .
    . W  ┼  F  .
    . Q  ┼  A  .
    """
    return position(diagram, hand, players=players, **table)
