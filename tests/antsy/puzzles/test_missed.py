from unittest.mock import patch

import pytest

from games.antsy.puzzles.completing import finishing_turn
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Draft
from games.queries.match import load_match
from tests.antsy.support.advice import play_on
from tests.antsy.support.puzzles import give_up, solve
from tests.support.client import start


def path_of(match):
    return f"/matches/{match['id']}/missed-finish"


@pytest.fixture
def brink(al, bo):
    """A match whose mover can finish, that mover, and the other player."""
    with patch("games.core.chance.secrets") as secrets:
        secrets.token_hex.return_value = "7" * 64
        match, seated = start(al, bo)
    while True:
        position = load_match(match["id"]).position
        seat = position.table.to_move
        if way := finishing_turn(Draft.begin(position.view(seat))):
            return seated[seat].view(match), seated[seat], seated[1 - seat], way
        match = play_on(match, seated, 1)


def test_a_missed_finish_is_offered_afterwards_to_its_player_alone(brink, cy, stranger):
    match, mover, other, _ = brink
    mover.idle(match)
    assert mover.get(path_of(match), 409)["code"] == "match_not_finished"
    other.resign(match)
    puzzle = mover.get(path_of(match))["puzzle"]
    assert (puzzle["goal"], puzzle["state"]) == ("finish", match["state"])
    assert mover.get(path_of(match))["puzzle"] == puzzle
    assert other.get(path_of(match)) == {"puzzle": None}
    cy.get(path_of(match), 403), stranger.get(path_of(match), 401)
    other.get(f"/puzzles/{puzzle['id']}", 404), give_up(other, puzzle, 404)
    result = solve(mover, puzzle)["result"]
    assert result == {"status": "solved", "tries": 1, "rating_change": None, "share": None}
    mover.post("/me/delete", {"username": mover.name})


def test_a_finish_that_was_taken_is_no_puzzle(brink):
    match, mover, other, way = brink
    mover.play(match, [step_to_json(step) for step in way]), other.idle(match)
    assert mover.get(path_of(match)) == {"puzzle": None}
