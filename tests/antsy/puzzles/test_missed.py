from threading import BoundedSemaphore
from unittest.mock import patch

import pytest

from games.antsy.actions import missed_finishes
from tests.antsy.support.puzzles import BRINK_SEED, give_up, play_to_the_brink, solve
from tests.support.client import start


def path_of(match):
    return f"/matches/{match['id']}/missed-finish"


@pytest.fixture
def brink(al, bo):
    """A match whose mover can finish, that mover, and the other player."""
    with patch("games.core.chance.secrets") as secrets:
        secrets.token_hex.return_value = BRINK_SEED
        match, seated = start(al, bo)
    return play_to_the_brink(match, seated)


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
    mover.play(match, way), other.idle(match)
    assert mover.get(path_of(match)) == {"puzzle": None}


def test_searches_take_few_threads_and_a_fruitless_one_is_not_repeated(brink, monkeypatch):
    match, mover, other, _ = brink
    mover.idle(match), other.resign(match)
    searches = []
    monkeypatch.setattr(missed_finishes, "think", lambda *call: searches.append(call))
    monkeypatch.setattr(missed_finishes, "_searching", room := BoundedSemaphore(1))
    with room:
        assert mover.get(path_of(match), 503)["code"] == "unavailable"
    assert [mover.get(path_of(match)) for _ in range(2)] == [{"puzzle": None}] * 2
    assert (len(searches), room.acquire(blocking=False)) == (1, True)
