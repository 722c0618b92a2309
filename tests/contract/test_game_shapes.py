"""The schema takes in another game from its state and its steps alone."""

from types import SimpleNamespace
from typing import Literal, TypedDict

import pytest
from django.core.exceptions import ImproperlyConfigured
from jsonschema_rs import Draft202012Validator

from games.core.game_type import Option
from games.core.registry import GAMES
from games.core.shapes import Shapes, ref, shape
from tests.contract import copies

pytestmark = pytest.mark.once


class HeapJson(TypedDict):
    crumbs: int


class TakeStep(TypedDict):
    do: Literal["take"]
    crumbs: int


@pytest.fixture
def schemas_with(monkeypatch):
    def generate(shapes, **options):
        game = SimpleNamespace(name="last_crumb", shapes=shapes, options=options)
        monkeypatch.setitem(GAMES, game.name, game)
        return copies.generated()["components"]["schemas"]

    return generate


def fits(schemas, name, value):
    return Draft202012Validator({**ref(name), "components": {"schemas": schemas}}).is_valid(value)


def test_a_game_joins_each_union(schemas_with):
    shapes = Shapes(HeapJson, [TakeStep], endings=["last_crumb"], rules=["too_many"])
    schemas = schemas_with(shapes, heap=Option(9, range(5, 20), "To begin with."))
    for name, right, wrong in [
        ("GameState", {"crumbs": 3}, {"crumbs": "3"}),
        ("Step", {"do": "take", "crumbs": 1}, {"do": "take"}),
        ("GameOptions", {"heap": 9}, {"heap": True}),
        ("TournamentOptions", {"heap": 9}, {"heap": True}),
        ("Ending", "last_crumb", "first_crumb"),
        ("Rule", "too_many", "too_few"),
    ]:
        assert (fits(schemas, name, right), fits(schemas, name, wrong)) == (True, False), name
    assert {"take", "lay"} < set(schemas["Step"]["discriminator"]["mapping"])
    assert "last_crumb" in schemas["MatchRecord"]["discriminator"]["mapping"]
    assert "last_crumb" in schemas["RatingByGame"]["required"]


def test_two_games_may_use_one_word_for_a_step(schemas_with):
    schemas = schemas_with(Shapes(HeapJson, [shape("DropStep", do=Literal["discard"])]))
    assert fits(schemas, "Step", {"do": "discard"})
    assert fits(schemas, "Step", {"do": "discard", "tile": "curve"})
    assert fits(schemas, "TournamentOptions", {})


def test_a_name_that_is_taken_is_refused(schemas_with):
    with pytest.raises(ImproperlyConfigured, match="Two shapes are called State"):
        schemas_with(Shapes(shape("State", crumbs=int)))
