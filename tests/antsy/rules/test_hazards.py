"""Poison, collapse and infection, and their repair."""

import pytest

from games.antsy.rules.steps import Harm, Repair
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import legal_steps
from tests.antsy.support.positions import on, position, refusal, tiles
from tests.antsy.support.scenes import INFECTED, RIVAL

POISON, COLLAPSE, INFECTION = Tile.POISON, Tile.COLLAPSE, Tile.INFECTION
THREE_WAY = Tile.THREE_WAY


@pytest.mark.parametrize(
    ("hazard", "cells"),
    [
        (POISON, {(-1, 2), (1, 2), (-1, 3)}),
        (COLLAPSE, {(0, 4), (0, 5)}),
        (INFECTION, {(0, 2), (0, 3)}),
    ],
)
def test_each_hazard_covers_its_own_family(hazard, cells):
    start = position(RIVAL, hazard)
    assert set(legal_steps(on("sabotage", start))) == {Harm(hazard, cell) for cell in cells}
    for cell in cells:
        after = on("sabotage", start, Harm(hazard, cell))
        assert after.board.tiles[cell] == start.table.board.tiles[cell]._replace(hazard=hazard)
        assert after.hand == after.table.discards == ()


@pytest.mark.parametrize(
    ("step", "rule"),
    [
        (Harm(COLLAPSE, (0, -2)), "not_an_opponents_tile"),
        (Harm(COLLAPSE, (7, 7)), "not_an_opponents_tile"),
        (Harm(COLLAPSE, (1, 5)), "already_covered"),
        (Harm(COLLAPSE, (0, 2)), "wrong_target"),
        (Harm(Tile.INVASION, (0, 2)), "not_a_hazard"),
        (Harm(POISON, (-1, 2)), "tile_not_in_hand"),
    ],
)
def test_misplaced_harm_is_told_why(step, rule):
    assert refusal(position(RIVAL, "collapse invasion"), "sabotage", step) == rule


def test_a_poisoned_chamber_stops_counting():
    assert (
        on("sabotage", position(RIVAL, "poison"), Harm(POISON, (-1, 2))).board.chambers(1) == set()
    )


def test_a_closed_colony_is_safe_from_poison_only():
    start = position("^0\n#\nv1\n│\nE", "poison collapse")
    assert refusal(start, "sabotage", Harm(POISON, (0, 3))) == "colony_closed"
    assert on("sabotage", start, Harm(COLLAPSE, (0, 2))).board.covered(1) == 1


def test_a_finished_player_cannot_be_harmed():
    start = position(RIVAL, "collapse", finished=(1,))
    assert refusal(start, "sabotage", Harm(COLLAPSE, (0, 4))) == "opponent_finished"


def test_a_dead_end_cures_poison():
    after = on("repair", position("E!\n^0", "dead_end"), Repair(Tile.DEAD_END, (0, -2), "S"))
    assert after.board.tiles[0, -2] == (0, "dead_end", "S", False, None)
    assert after.table.discards == tiles("egg_chamber poison")


@pytest.mark.parametrize("chamber", tiles("egg_chamber queens_chamber worker_dorms"))
def test_any_chamber_cures_poison_but_lies_face_down(chamber):
    after = on("repair", position("E! ┬ Q\n# ^0 #", chamber), Repair(chamber, (-1, -2), "E"))
    assert after.board.tiles[-1, -2].face_down
    assert after.board.chambers(0) == {Tile.QUEENS_CHAMBER}


def test_a_repair_may_change_shape_where_a_lay_could():
    after = on("rebuild", position("│!\n^0", "curve"), Repair(Tile.CURVE, (0, -2), "ES"))
    assert set(after.board.claims) == {(1, -2)}
    assert after.table.discards == tiles("straight collapse")


@pytest.mark.parametrize(
    ("step", "rule"),
    [
        (Repair(Tile.CURVE, (0, -2), "ES"), "unmet_pathway"),
        (Repair(THREE_WAY, (0, -2), "NES"), "wrong_cure"),
        (Repair(Tile.CURVE, (0, -3), "ES"), "not_covered"),
        (Repair(Tile.CURVE, (0, 2), "NE"), "not_your_tile"),
        (Repair(Tile.STRAIGHT, (0, -2), "NS", infect=(0, 2)), "nothing_to_infect"),
    ],
)
def test_a_wrong_repair_is_told_why(step, rule):
    start = position("E\n│!\n^0\n#\nv1\n│!", "curve three_way straight")
    assert refusal(start, "repair", step) == rule


def test_a_cured_infection_moves_to_the_chosen_junction():
    start = position(INFECTED, "three_way")
    after = on("repair", start, Repair(THREE_WAY, (0, -2), "NES", infect=(0, 2)))
    assert after.board.tiles[0, 2].hazard == INFECTION
    assert (after.board.covered(0), after.table.discards) == (0, tiles("four_way"))


@pytest.mark.parametrize("infect", [None, (0, 3), (0, 4), (0, -2)])
def test_it_must_move_to_an_opponents_uncovered_junction(infect):
    step = Repair(THREE_WAY, (0, -2), "NES", infect)
    assert refusal(position(INFECTED, "three_way"), "repair", step) == "infection_must_move"


@pytest.mark.parametrize(
    "start", [position("┼!\n^0", "three_way"), position(INFECTED, "three_way", finished=(1,))]
)
def test_with_nowhere_to_go_it_is_discarded(start):
    after = on("repair", start, Repair(THREE_WAY, (0, -2), "NES"))
    assert after.table.discards == tiles("four_way infection")
