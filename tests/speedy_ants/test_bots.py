from random import Random
from statistics import mean, median

import pytest

from games.speedy_ants.bots import ABILITIES, plan_grab
from tests.speedy_ants.rules.races import table_with

PLAIN, HARD_SUM = table_with([], [], ant=35), table_with([7, 14], [21, 28], ant=35)


def sample(table, level):
    rng = Random(1)
    plans = [plan_grab(table, 0, rng, level) for _ in range(2000)]
    assert all(plan.card in table.anthill and plan.reaction_ms > 450 for plan in plans)
    slips = mean(plan.card != table.target(0) for plan in plans)
    return median(plan.reaction_ms for plan in plans), slips


@pytest.mark.parametrize("level", ABILITIES)
def test_a_harder_sum_takes_longer_and_goes_wrong_more(level):
    (plain_ms, plain_slips), (hard_ms, hard_slips) = sample(PLAIN, level), sample(HARD_SUM, level)
    assert hard_ms > 1.2 * plain_ms
    assert 0 < 3 * plain_slips < hard_slips < 0.5


def test_each_level_is_faster_and_surer_than_the_last():
    easy, medium, hard = (sample(HARD_SUM, level) for level in ("easy", "medium", "hard"))
    assert all(e > m > h for e, m, h in zip(easy, medium, hard, strict=True))
