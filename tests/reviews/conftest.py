import pytest

from games.ai.antsy.advice import Comparison
from games.ai.antsy.levels import choose_turn
from games.reviews import antsy
from tests.support.reviews import Queue


@pytest.fixture
def queue(monkeypatch):
    return Queue(monkeypatch)


@pytest.fixture
def losses(monkeypatch):
    """A quick judge, which finds these losses in turn and then none."""
    planned = []

    def compare(view, played, rng):
        loss = planned.pop(0) if planned else 0
        return Comparison(choose_turn(view, rng, "easy"), 0.6, 0.6 - loss)

    monkeypatch.setattr(antsy, "compare", compare)
    return planned
