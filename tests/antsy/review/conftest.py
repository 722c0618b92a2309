import pytest

from games.antsy import review
from games.antsy.bots.advice import Comparison
from games.antsy.bots.levels import choose_turn
from tests.antsy.support.reviews import Queue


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

    monkeypatch.setattr(review, "compare", compare)
    return planned
