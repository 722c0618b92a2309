from itertools import permutations

import pytest

from games.scoring.ratings import Skill, after_match


def test_the_reference_value():
    winner, loser = after_match([Skill(), Skill()], [1, 2])
    assert winner[:2] == pytest.approx((27.635389, 8.065901), abs=1e-6)
    assert (Skill().rating, winner.rating, loser.rating) == (1500, 1579, 1421)


@pytest.mark.parametrize("places", [(1, 2, 3, 4), (1, 1, 3, 3), (1, 2, 2, 4), (1, 1, 1, 1)])
def test_permuting_seats_changes_nothing(places):
    skills = [Skill(20, 3), Skill(31, 7), Skill(25, 5), Skill(25, 8)]
    expected = after_match(skills, places)
    for order in permutations(range(4)):
        rated = after_match([skills[n] for n in order], [places[n] for n in order])
        assert rated == [expected[n] for n in order]


@pytest.mark.parametrize("places", [(1, 2), (1, 1, 3), (1, 2, 2, 4), (1, 1, 3, 4, 4, 6)])
def test_among_equals_a_better_place_gains_more_and_a_tie_the_same(places):
    gains = [round(skill.mu, 9) for skill in after_match([Skill()] * len(places), places)]
    assert [1 + sum(other > gain for other in gains) for gain in gains] == list(places)
