import pytest

from games.antsy.rules.steps import step_from_json, step_to_json
from games.core.errors import MalformedStep

LAY = {"do": "lay", "tile": "three_way", "x": 1, "y": -2, "openings": "NSW"}


@pytest.mark.parametrize(
    "step",
    [
        {"do": "settle", "hill": "north", "mulligan": False},
        {"do": "move_bug", "to": "dig"},
        LAY,
        {"do": "harm", "tile": "poison", "x": 0, "y": 3},
        {**LAY, "do": "repair"},
        {**LAY, "do": "repair", "infect": {"x": 0, "y": 2}},
        {"do": "invade", "seat": 1},
        {"do": "repel", "seat": 1},
        {"do": "raid", "x": 2, "y": 3},
        {"do": "forbid", "segment": "repair"},
        {"do": "discard", "tile": "straight"},
        {"do": "salvage", "tile": "worker_dorms", "give": "curve"},
        {"do": "dig_out", "x": 1, "y": -2},
    ],
)
def test_every_step_of_the_contract_reads_and_writes_back(step):
    assert step_to_json(step_from_json(step)) == step


def test_case_order_and_spacing_make_no_difference():
    typed = {**LAY, "do": " Lay", "tile": "Three-Way ", "openings": "w, s n"}
    assert step_from_json(typed) == step_from_json(LAY)


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("lay", "must be an object"),
        ({}, "'do'"),
        ({"do": ["lay"]}, "'do'"),
        ({**LAY, "tile": "ladder"}, "'tile'"),
        ({**LAY, "x": "1"}, "'x'"),
        ({**LAY, "x": True}, "'x'"),
        ({**LAY, "y": 1.5}, "'y'"),
        ({**LAY, "openings": "NN"}, "'openings'"),
        ({**LAY, "openings": "up"}, "'openings'"),
        ({**LAY, "openings": ""}, "'openings'"),
        ({**LAY, "infect": {"x": 0, "y": 0}}, "no field 'infect'"),
        ({**LAY, "do": "repair", "infect": [0, 2]}, "'infect'"),
        ({"do": "settle", "hill": "north", "mulligan": "no"}, "'mulligan'"),
        ({"do": "invade"}, "'seat'"),
    ],
)
def test_a_malformed_step_names_its_cause(step, cause):
    with pytest.raises(MalformedStep, match=cause):
        step_from_json(step)
