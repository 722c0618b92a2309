import pytest

from games.scoring.knockout import Knockout
from tests.scoring.events import (
    NO_SHOW,
    drawn,
    field_of,
    groups,
    places,
    play_out,
    played,
    round_of,
    table,
    won,
)

PAIRS = Knockout(2)


def test_the_bracket_for_eight_shows_rounds_to_come():
    first, second, final = PAIRS.bracket(field_of(8), [])
    assert [slot.players for slot in first] == [(1, 8), (4, 5), (2, 7), (3, 6)]
    assert [slot.feeders for slot in second] == [(0, 1), (2, 3)]
    assert [(slot.feeders, slot.players, slot.decided) for slot in final] == [
        ((0, 1), (None, None), False)
    ]


def test_a_winner_shows_in_the_next_round_at_once():
    first = PAIRS.next_round(field_of(4), [])
    bracket = PAIRS.bracket(field_of(4), [round_of(won(4, 1), first.tables[1])])
    assert [(slot.table, slot.winner) for slot in bracket[0]] == [(0, 4), (1, None)]
    assert bracket[1][0].players == (4, None)


def test_top_seeds_get_the_byes_and_all_in_the_first_round():
    rounds = play_out(PAIRS, field_of(5))
    assert [sorted(round_.byes) for round_ in rounds] == [[1, 2, 3], [], []]
    assert places(PAIRS.standings(field_of(5), rounds)) == {1: 1, 2: 2, 3: 3, 4: 3, 5: 5}


def test_top_seeds_get_the_smaller_tables():
    first, final = play_out(Knockout(4), field_of(10))
    assert [(each[0], len(each)) for each in groups(first)] == [(1, 3), (2, 3), (3, 4)]
    assert groups(final) == [[1, 2, 3]]


@pytest.mark.parametrize("table_size", range(2, 7))
def test_the_top_seeds_meet_last_in_the_fewest_rounds(table_size):
    event = Knockout(table_size)
    for entrants in range(2, 41):
        rounds = play_out(event, field_of(entrants))
        assert len(rounds) == event.round_count(entrants)
        assert table_size ** (len(rounds) - 1) < entrants <= table_size ** len(rounds)
        assert table_size == 2 or not any(round_.byes for round_ in rounds)
        for round_ in rounds:
            left = sorted([*round_.byes, *(p for each in groups(round_) for p in each)])
            assert left == list(range(1, len(left) + 1))


def test_the_better_seed_wins_a_tie_even_in_the_final():
    rounds = play_out(PAIRS, field_of(4), lambda _: 1)
    assert places(PAIRS.standings(field_of(4), rounds)) == {1: 1, 2: 2, 3: 3, 4: 3}


def test_a_winner_who_leaves_is_not_replaced():
    field, rounds = field_of(4, withdrawn=[1]), [round_of(won(1, 4), won(2, 3))]
    rounds.append(PAIRS.next_round(field, rounds))
    assert rounds[1] == round_of(byes=[2])
    assert places(PAIRS.standings(field, rounds)) == {2: 1, 1: 2, 3: 3, 4: 3}


def test_a_champion_who_leaves_stays_champion_unless_disqualified():
    rounds = [round_of(drawn(1, 2))]
    assert places(PAIRS.standings(field_of(2, withdrawn=[1]), rounds)) == {1: 1, 2: 2}
    assert places(PAIRS.standings(field_of(2, disqualified=[1]), rounds)) == {2: 1, 1: 2}


def test_nobody_goes_on_from_a_table_where_nobody_came():
    rounds = [round_of(table({1: NO_SHOW, 4: NO_SHOW}), won(3, 2))]
    rounds.append(PAIRS.next_round(field_of(4), rounds))
    assert places(PAIRS.standings(field_of(4), rounds)) == {3: 1, 2: 2, 1: 3, 4: 3}


def test_the_event_ends_when_nobody_is_left():
    rounds = [played(PAIRS.next_round(field_of(4), []), lambda _: NO_SHOW)]
    assert PAIRS.next_round(field_of(4), rounds) is None


def test_a_result_corrected_too_late_leaves_the_bracket_as_it_was_played():
    rounds = [round_of(won(4, 1), won(2, 3)), round_of(won(1, 2))]
    assert PAIRS.bracket(field_of(4), rounds)[1][0].players == (1, 2)
    assert PAIRS.standings(field_of(4), rounds)[0].entrant == 1


def test_a_lone_entrant_wins_without_a_round():
    assert PAIRS.next_round(field_of(1), []) is None
    assert places(PAIRS.standings(field_of(1), [])) == {1: 1}
