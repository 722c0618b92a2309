from random import Random

from bench.bot_selfplay import play_out
from games.ai.antsy.levels import choose_turn
from games.rules.antsy.steps import Harm, Lay
from games.rules.antsy.tiles import Tile
from tests.rules.positions import freeing, position
from tests.rules.test_ending import LAST_CHAMBER, nearly_done


def choice(start, level="medium"):
    return choose_turn(start.view(0), Random(1), level)


def test_against_itself_it_finishes_95_of_100_matches():
    ends = [play_out(2, ("easy", "medium")[n % 2], f"test {n}") for n in range(100)]
    assert sum(bool(end.table.finished) for end in ends) >= 95


def test_it_finishes_when_it_can():
    assert LAST_CHAMBER in choice(nearly_done())


def test_it_does_not_close_its_only_end_and_does_not_hoard():
    steps = choice(position(hand="egg_chamber queens_chamber food_storage"))
    assert not any(isinstance(step, Lay) for step in steps)
    assert [step.do for step in steps].count("discard") == 2


def test_only_easy_leaves_its_opponents_alone():
    start = freeing(nearly_done(2, hand="poison"), "sabotage")
    assert not any(isinstance(step, Harm) for step in choice(start, "easy"))
    assert any(isinstance(step, Harm) and step.tile is Tile.POISON for step in choice(start))
