import pickle
from math import inf

import pytest

from games.antsy.actions import missed_finishes, puzzle_stock


def think_here(function, *args):
    function, args = pickle.loads(pickle.dumps((function, args)))
    return pickle.loads(pickle.dumps(function(*args)))


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """Stands in for the broker and the thinking process."""
    asked = []
    monkeypatch.setattr(puzzle_stock, "queue_job", lambda task, **_: asked.append(task))
    for module in (puzzle_stock, missed_finishes):
        monkeypatch.setattr(module, "think", think_here)
    monkeypatch.setattr(missed_finishes, "SEARCH_SECONDS", inf)
    return asked
