import pytest

from games.antsy.rules.obstacles import Placement, obstacle
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_steps
from tests.antsy.support.positions import draft, on, position
from tests.antsy.support.random_play import random_turns
from tests.antsy.support.scenes import COLONIES, RAIDING, neighbours


@pytest.mark.parametrize(
    ("segment", "using", "cell", "rule"),
    [
        ("dig", "curve", (0, 0), "cell_on_mat"),
        ("dig", "curve", (5, 5), "cell_not_claimed"),
        ("dig", "curve", (1, -2), "cell_occupied"),
        ("dig", "egg_chamber", (2, -2), "duplicate_chamber"),
        ("dig", "poison", (-1, 2), "action_not_offered"),
        ("dig", "dead_end", (2, -2), "tile_not_in_hand"),
        ("sabotage", "poison", (0, 2), "wrong_target"),
        ("sabotage", "poison", (-1, -3), "not_an_opponents_tile"),
        ("sabotage", "invasion", (0, 2), "too_far"),
        ("repair", "curve", (0, -2), "wrong_cure"),
        ("repair", "straight", (-1, -2), "unmet_pathway"),
        ("rebuild", "curve", (1, -2), "not_covered"),
        ("rebuild", "dig_out", (-1, -2), "tile_covered"),
        ("rebuild", "dig_out", (0, 2), "not_your_tile"),
    ],
)
def test_it_names_the_rule_in_the_way(segment, using, cell, rule):
    start = position(COLONIES, "curve straight egg_chamber poison invasion")
    assert obstacle(on(segment, start), Placement(using, cell)).rule == rule


def test_a_tile_that_fits_no_way_round_is_told_what_it_would_run_into():
    crowded = position("E .  .\n└ ┼  .\n# ^0 #", "three_way four_way")
    found = obstacle(on("dig", crowded), Placement("four_way", (1, -2)))
    assert found.detail == "The pathway to the south would run into the mat."
    walled = position("E ─ ┐\n. . ┤\n# # ^0", "three_way")
    assert obstacle(on("dig", walled), Placement("three_way", (-1, -2))).detail == (
        "The three-way does not fit there, however you turn it. "
        "The pathway to the north would run into the side of another tile. "
        "The pathway to the south would run into the mat."
    )


def test_a_raid_and_the_second_half_of_a_cure():
    raiding = draft(neighbours("A", "E", invasions=RAIDING))
    assert obstacle(raiding, Placement("raid", (3, 0))) is None
    assert obstacle(raiding, Placement("raid", (2, 0))).rule == "wrong_raid_target"
    curing = on("repair", position(COLONIES, "four_way"))
    assert obstacle(curing, Placement("four_way", (0, -2))) is None
    assert obstacle(curing, Placement("four_way", (0, -2), (-1, 2))).rule == "infection_must_move"


@pytest.mark.parametrize("players", [2, 4])
def test_there_is_an_obstacle_exactly_where_no_step_is_legal(players):
    for view, whole in random_turns(players, 80, "obstacles"):
        now = take_steps(Draft.begin(view), whole.steps[:1])
        aimed = (step for step in legal_steps(now) if hasattr(step, "cell"))
        legal = {(getattr(step, "tile", step.do), step.cell) for step in aimed}
        for using in {*now.hand, "dig_out"} - {"invasion"}:
            for cell in (*now.board.tiles, *now.board.claims):
                assert (obstacle(now, Placement(using, cell)) is None) == ((using, cell) in legal)
