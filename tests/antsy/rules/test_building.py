"""Laying and digging out. The north hill is at (0, -1), so the cell above it is (0, -2)."""

import pytest

from games.antsy.rules.steps import DigOut, Lay
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import legal_steps
from tests.antsy.support.positions import on, position, refusal, tiles

CURVE, STRAIGHT, EGGS = Tile.CURVE, Tile.STRAIGHT, Tile.EGG_CHAMBER


@pytest.mark.parametrize(
    ("tile", "ways"),
    [
        ("four_way", {"NESW"}),
        ("three_way", {"NES", "ESW", "NSW"}),
        ("curve", {"ES", "SW"}),
        ("straight", {"NS"}),
        ("dead_end", {"S"}),
        ("queens_chamber", {"S"}),
        ("poison", set()),
    ],
)
def test_a_tile_turns_any_way_that_meets_the_pathway(tile, ways):
    assert set(legal_steps(on("dig", position(hand=tile)))) == {
        Lay(tile, (0, -2), way) for way in ways
    }


def test_one_turn_can_build_on_its_own_tiles():
    steps = Lay(STRAIGHT, (0, -2), "NS"), Lay(CURVE, (0, -3), "ES"), Lay(EGGS, (1, -3), "W")
    after = on("dig", position(hand="straight curve egg_chamber"), *steps)
    assert (after.hand, after.board.chambers(0), after.board.open_ends(0)) == ((), {EGGS}, 0)


HOOK = """
. ┌  ┐
. │  .
# ^0 #
# #  #
# v1 #
"""


@pytest.mark.parametrize(
    ("step", "rule"),
    [
        (Lay(CURVE, (5, 5), "NE"), "cell_not_claimed"),
        (Lay(CURVE, (0, 2), "NE"), "cell_not_claimed"),
        (Lay(CURVE, (0, -2), "NE"), "cell_occupied"),
        (Lay(CURVE, (1, -1), "NE"), "cell_on_mat"),
        (Lay(CURVE, (1, -2), "NS"), "wrong_shape"),
        (Lay(STRAIGHT, (1, -2), "EW"), "unmet_pathway"),
        (Lay(STRAIGHT, (1, -2), "NS"), "pathway_into_mat"),
        (Lay(CURVE, (1, -2), "NW"), "pathway_into_wall"),
        (Lay(Tile.POISON, (1, -2), "N"), "not_layable"),
        (Lay(EGGS, (1, -2), "N"), "tile_not_in_hand"),
    ],
)
def test_a_misplaced_tile_is_told_why(step, rule):
    assert refusal(position(HOOK, "curve straight poison"), "dig", step) == rule


def test_a_pathway_may_not_point_at_an_opponents_space():
    start = position(
        """
        . ├  ─  .
        # ^0 #  .
        # #  >1 ┘
        """,
        "curve",
    )
    assert refusal(start, "dig", Lay(CURVE, (2, -2), "SW")) == "pathway_into_claim"
    assert on("dig", start, Lay(CURVE, (2, -2), "NW")).board.claims[2, -3].seat == 0


def test_two_pathways_at_one_cell_are_two_open_ends_and_both_must_be_met():
    start = position(
        """
        . ┌  .
        . ├  ┘
        # ^0 #
        """,
        "curve egg_chamber",
    )
    assert start.table.board.open_ends(0) == 2
    assert refusal(start, "dig", Lay(EGGS, (1, -3), "W")) == "unmet_pathway"
    assert on("dig", start, Lay(CURVE, (1, -3), "SW")).board.open_ends(0) == 0


@pytest.mark.parametrize("mark", ["E", "E!", "e"])
def test_a_second_chamber_of_a_kind_is_refused_only_while_the_first_counts(mark):
    start, second = position(f"{mark} ┬ .\n# ^0 #", "egg_chamber"), Lay(EGGS, (1, -2), "W")
    if mark == "E":
        assert refusal(start, "dig", second) == "duplicate_chamber"
    else:
        assert start.table.board.chambers(0) == set()
        assert on("dig", start, second).board.chambers(0) == {EGGS}


def test_building_goes_on_beyond_a_covered_tile():
    after = on("dig", position("│!\n^0", "curve"), Lay(CURVE, (0, -3), "ES"))
    assert after.board.tiles[0, -3].seat == 0


def test_digging_out_reopens_a_closed_colony():
    after = on("rebuild", position("E\n^0"), DigOut((0, -2)))
    assert (after.board.open_ends(0), after.table.discards) == (1, tiles("egg_chamber"))


def test_digging_out_must_leave_the_rest_connected():
    start = position(
        """
        . ┌  ┐
        E ┼  ┘
        # ^0 #
        """
    )
    assert refusal(start, "rebuild", DigOut((0, -2))) == "would_disconnect"
    assert on("rebuild", start, DigOut((0, -3))).board.open_ends(0) == 2  # the loop holds it


def test_only_ones_own_uncovered_tile_can_be_dug_out():
    start = position("E!\n^0\n#\nv1\nQ")
    assert refusal(start, "rebuild", DigOut((0, -2))) == "tile_covered"
    assert refusal(start, "rebuild", DigOut((0, 2))) == "not_your_tile"
    assert refusal(start, "rebuild", DigOut((9, 9))) == "not_your_tile"
