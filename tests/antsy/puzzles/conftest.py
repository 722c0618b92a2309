from math import inf

import pytest

from games.antsy.actions import missed_finishes, puzzle_stock


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """Stands in for the broker and the thinking process, which the browser tests use."""
    asked = []
    monkeypatch.setattr(puzzle_stock, "queue_mining", lambda: asked.append("mine"))
    for module in (puzzle_stock, missed_finishes):
        monkeypatch.setattr(module, "think", lambda function, *args: function(*args))
    monkeypatch.setattr(missed_finishes, "SEARCH_SECONDS", inf)
    return asked
