from collections import Counter
from random import Random

import pytest

from games.scoring.played import TableResult
from games.scoring.swiss.system import Swiss
from tests.scoring.events import (
    NO_SHOW,
    field_of,
    groups,
    play_out,
    played,
    repeats,
    round_of,
    table,
    won,
)


def by_luck(entrants, table_size, rounds, seed=0):
    rng = Random(seed)
    swiss = Swiss(table_size, rounds, str(seed))
    return play_out(swiss, field_of(entrants), lambda _: rng.randrange(100))


def test_the_top_half_meets_the_bottom_half_and_the_last_seed_has_the_bye():
    first = Swiss(2, 3).next_round(field_of(9), [])
    assert (groups(first), first.byes) == ([[1, 5], [2, 6], [3, 7], [4, 8]], (9,))


def test_top_seeds_start_at_different_tables():
    assert groups(Swiss(4, 3).next_round(field_of(8), [])) == [[1, 4, 5, 8], [2, 3, 6, 7]]


@pytest.mark.parametrize(
    ("entrants", "table_size", "sizes"),
    [(9, 4, [3, 3, 3]), (4, 3, [2, 2]), (7, 6, [3, 4]), (13, 4, [3, 3, 3, 4]), (2, 6, [2])],
)
def test_smaller_tables_come_before_byes(entrants, table_size, sizes):
    for round_ in by_luck(entrants, table_size, 2):
        assert (sorted(map(len, groups(round_))), round_.byes) == (sizes, ())


@pytest.mark.parametrize("table_size", [2, 4])
def test_a_lone_entrant_has_byes_and_nobody_has_no_rounds(table_size):
    assert by_luck(1, table_size, 2) == [round_of(byes=[1])] * 2
    assert Swiss(table_size, 2).next_round(field_of(2, withdrawn=[1, 2]), []) is None


@pytest.mark.parametrize(("entrants", "table_size"), [(16, 2), (9, 3), (16, 4), (64, 4)])
def test_winners_meet_winners(entrants, table_size):
    first, second = by_luck(entrants, table_size, 2)
    winners = {min(each.seats, key=lambda seat: seat.place).entrant for each in first.tables}
    assert set(second.tables[0].players) <= winners


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("entrants", "table_size", "rounds"),
    [(5, 2, 5), (6, 2, 5), (8, 2, 7), (9, 2, 9), (9, 3, 4), (16, 4, 5), (32, 4, 5)],
)
def test_nobody_meets_twice_or_has_a_second_bye_needlessly(entrants, table_size, rounds, seed):
    event = by_luck(entrants, table_size, rounds, seed)
    byes = [player for round_ in event for player in round_.byes]
    assert (repeats(event), len(byes)) == (0, len(set(byes)))


def test_a_field_matched_in_sections_has_no_repeats_either():
    event = by_luck(259, 2, 4)
    assert repeats(event) == 0
    assert len({round_.byes for round_ in event}) == 4


def test_repeats_that_cannot_be_avoided_are_the_fewest():
    assert repeats(by_luck(8, 4, 2)) == 4
    assert repeats(by_luck(12, 4, 2)) == 3
    assert set(Counter(str(groups(each)) for each in by_luck(4, 2, 6)).values()) == {2}


def test_the_bye_avoids_someone_who_has_had_points_for_nothing():
    rounds = [round_of(won(1, 2), table({3: NO_SHOW, 4: NO_SHOW}), late=[5])]
    assert Swiss(2, 2).next_round(field_of(5), rounds).byes in [(2,), (3,), (4,)]


def test_smaller_tables_go_round():
    event = by_luck(23, 4, 5)
    had = Counter(p for each in event for small in groups(each) if len(small) < 4 for p in small)
    assert max(had.values()) <= 2


@pytest.mark.parametrize(("entrants", "table_size", "most"), [(20, 2, 4), (20, 4, 3)])
def test_first_moves_go_round(entrants, table_size, most):
    event = by_luck(entrants, table_size, 6)
    firsts = Counter(each.players[0] for round_ in event for each in round_.tables)
    assert len(firsts) == entrants
    assert max(firsts.values()) <= most


@pytest.mark.parametrize("table_size", [2, 4])
def test_the_same_records_give_the_same_round(table_size):
    assert by_luck(19, table_size, 3) == by_luck(19, table_size, 3)


def test_a_late_entrant_is_paired_and_one_who_left_is_not():
    swiss = Swiss(2, 3)
    first = played(swiss.next_round(field_of(6), []))
    second = swiss.next_round(field_of(8, withdrawn=[1], disqualified=[2]), [first])
    assert sorted(player for each in groups(second) for player in each) == [3, 4, 5, 6, 7, 8]


def test_a_round_waits_for_the_one_before():
    with pytest.raises(ValueError, match="not finished"):
        Swiss(2, 3).next_round(field_of(2), [round_of(TableResult.of([1, 2]))])
