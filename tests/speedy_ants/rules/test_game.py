from collections import Counter

import pytest

from games.speedy_ants.rules.cards import ANTS, colour_of
from games.speedy_ants.rules.position import deal
from games.speedy_ants.rules.table import Count
from tests.speedy_ants.rules.races import at, grab, racing, table_with, win_round


@pytest.mark.parametrize(
    ("ant", "colour", "won", "target"),
    [
        (16, "orange", ([], []), 16),
        (15, "red", ([1, 8], [22, 29]), 19),
        (11, "green", ([2], [4]), 12),
    ],
)
def test_the_printed_examples(ant, colour, won, target):
    table = table_with(*won, ant=ant)
    assert (colour_of(ant), table.target(0), table.target(1)) == (colour, target, target)


def test_there_are_five_ants_of_each_colour():
    in_order = ["red", "orange", "yellow", "green", "light_blue", "purple", "grey"]
    assert [colour_of(ant) for ant in range(1, 8)] == in_order
    assert Counter(map(colour_of, ANTS)) == dict.fromkeys(in_order, 5)


def test_counting_own_ants_gives_each_player_a_target():
    referee = racing([1, 8, 22], [29], [], ant=15, count="own")
    for seat, card, reaction in [(0, 19, 500), (1, 16, 600), (2, 15, 700)]:
        race = grab(referee, seat, card, reaction)
    assert (race.verdict.targets, race.verdict.winner) == ((18, 16, 15), 1)


def test_a_leavers_ants_still_count():
    assert table_with([], [], [1, 8], ant=15, left=(2,)).target(0) == 17


def test_the_deal_is_fixed_by_the_seed_for_ever():
    position = deal(2, Count.TABLE, "seed")
    assert (sorted(position.table.anthill), sorted(position.stack)) == (
        list(range(1, 40)),
        list(range(1, 36)),
    )
    assert (position.table.anthill[:6], position.stack[:6]) == (
        (26, 13, 1, 11, 33, 5),
        (33, 21, 23, 31, 8, 35),
    )
    assert deal(2, Count.TABLE, "other").stack != position.stack


@pytest.mark.parametrize(
    ("pile", "ant", "ending"),
    [
        ([1, 2, 3, 4, 5, 6], 7, "seven_colours"),
        ([1, 8, 15, 22], 29, "five_of_a_colour"),
        ([1, 2, 3, 4, 5, 6], 8, None),
        ([1, 8, 15], 22, None),
    ],
)
def test_a_set_wins_at_once_even_against_more_ants(pile, ant, ending):
    race = win_round(racing(pile, [9, 10, 11, 12, 16, 17, 18, 19], ant=ant), 0)
    assert (race.table.ending, race.table.places()) == (ending, (1, 2) if ending else (2, 1))


def test_after_the_last_ant_most_ants_wins_and_equals_share():
    race = win_round(racing([1, 2], [3], [4], [], [5], stack=()), 1)
    assert (race.table.ending, race.table.places()) == ("last_ant", (1, 1, 3, 5, 3))


def test_leavers_are_placed_last_and_the_earliest_lowest():
    referee = racing([1, 2, 3], [4], [], [5, 6])
    for seat in (0, 3):
        referee.leave(seat, "resign")
    assert referee.race.table.ending is None
    referee.leave(1, "resign")
    assert (referee.race.table.ending, referee.race.table.places()) == ("resign", (4, 2, 1, 3))


def test_an_ant_is_set_aside_if_all_are_wrong_or_time_runs_out():
    referee = racing()
    grab(referee, 0, 3, 500)
    race = grab(referee, 1, 4, 600)
    assert (race.verdict.winner, race.table.won, race.position.stack) == (None, ((), ()), (1, 2))

    referee = racing()
    assert at(referee, 20_000).verdict is None  # a grab may be on its way
    race = at(referee, 20_100)
    assert (race.verdict.winner, race.verdict.grabs, race.position.stack) == (None, (), (1, 2))
