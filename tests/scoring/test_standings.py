from fractions import Fraction

import pytest

from games.scoring.head_to_head import separate
from games.scoring.played import Field, TableResult
from games.scoring.results import cards_of
from games.scoring.swiss.system import Swiss
from tests.scoring.events import NO_SHOW, drawn, field_of, places, round_of, table, won

# The Swiss of the FIDE Technical Commission's exercises in tie-breaking, with the results and
# answers as the Sharly Chess project's tests record them.
EXERCISE = [
    round_of(
        *(won(1, 9), won(2, 10), drawn(3, 11), won(4, 12)),
        *(won(13, 5), won(14, 6), won(7, 15), drawn(8, 16)),
    ),
    round_of(
        *(drawn(1, 13), won(2, 7), won(3, 6), won(15, 5), won(8, 14), won(10, 9), won(16, 11)),
        byes=[12],
        late=[4],
    ),
    round_of(
        *(drawn(1, 2), won(3, 8), won(4, 13), won(5, 11), won(16, 7), won(15, 10)),
        table({12: None, 14: NO_SHOW}),
        byes=[6],
        late=[9],
    ),
    round_of(
        *(won(1, 15), won(2, 16), drawn(3, 4), drawn(5, 7), won(6, 10), won(8, 13)),
        table({11: None, 9: NO_SHOW}),
    ),
    round_of(
        *(drawn(1, 4), drawn(2, 3), won(5, 10), won(6, 8), won(11, 7), won(14, 13), won(16, 15)),
        byes=[9],
    ),
]


def standings(field, *rounds):
    return {each.entrant: each for each in Swiss(2, 5).standings(field, rounds)}


@pytest.mark.parametrize(
    ("entrant", "points", "cut_1", "buchholz", "sonneborn_berger"),
    [
        (1, 3.5, 11, 12.5, 8),
        (3, 3.5, 13, 15.5, 10.5),
        (4, 3.5, 11.5, 15, 9.75),
        (5, 2.5, 7.5, 8.5, 4.25),
        (7, 1.5, 12.5, 14.5, 3.25),
        (8, 2.5, 12, 13.5, 5.25),
        (9, 1.5, 7.5, 9, 2.25),
        (11, 2.5, 12, 13.5, 5.75),
        (12, 2, 9.5, 11.5, 4),
        (13, 1.5, 12, 14, 4.25),
        (14, 2, 9, 11, 4.5),
        (15, 2, 11, 12, 3.5),
        (16, 3.5, 11, 12.5, 7.25),
    ],
)
def test_the_fide_exercise(entrant, points, cut_1, buchholz, sonneborn_berger):
    row = standings(field_of(16, withdrawn=[12]), *EXERCISE)[entrant]
    assert (row.points, row.buchholz_cut_1, row.buchholz) == (points, cut_1, buchholz)
    assert row.sonneborn_berger == sonneborn_berger


def test_tie_breaks_apply_in_order():
    order = [2, 3, 4, 1, 16, 6, 11, 8, 5, 15, 12, 14, 7, 13, 9, 10]
    assert list(standings(field_of(16), *EXERCISE)) == order


def test_a_larger_table_counts_the_mean_of_the_others():
    rows = standings(
        field_of(6),
        round_of(won(1, 2, 3), won(4, 5, 6)),
        round_of(won(1, 4, 5), won(2, 6, 3)),
    )
    # Points are 2, 3/2, 0, 3/2, 1/2 and 1/2.
    assert rows[4].buchholz == Fraction(1, 2) + Fraction(5, 4)
    assert rows[4].buchholz_cut_1 == Fraction(5, 4)
    assert rows[4].sonneborn_berger == Fraction(1, 2) + Fraction(1, 4)


def test_a_dummy_takes_a_no_shows_seat_at_a_larger_table():
    rows = standings(field_of(3), round_of(table({1: 1, 2: 2, 3: NO_SHOW})))
    assert rows[1].buchholz == (Fraction(1, 2) + 1) / 2


def test_an_unfinished_table_counts_for_nothing_yet():
    first = round_of(won(1, 2), won(3, 4))
    rows = standings(field_of(4), first, round_of(TableResult.of([1, 3]), won(2, 4)))
    assert (rows[1].points, rows[1].buchholz, rows[1].sonneborn_berger) == (1, 1, 1)


def test_entrants_level_on_everything_share_a_place():
    rows = standings(field_of(4), round_of(won(1, 3), won(2, 4)))
    assert places(rows.values()) == {1: 1, 2: 1, 3: 3, 4: 3}
    assert places(standings(field_of(3)).values()) == {1: 1, 2: 1, 3: 1}


def test_the_disqualified_are_last_and_their_opponents_keep_everything():
    before = standings(field_of(16), *EXERCISE)
    after = standings(field_of(16, disqualified=[2]), *EXERCISE)
    assert (after[3].place, after[2].place) == (1, 16)
    assert all(after[each].buchholz == before[each].buchholz for each in before)


def test_someone_struck_from_the_field_still_counts_as_an_opponent():
    rows = standings(Field((2,)), round_of(won(1, 2)))
    assert [(row.entrant, row.buchholz) for row in rows.values()] == [(2, 1)]


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ([won(2, 1), won(2, 3), won(3, 1)], [[2], [3], [1]]),
        ([won(1, 2), won(2, 3), won(3, 1)], [[1, 2, 3]]),
        ([won(3, 1), won(3, 2)], [[3], [1, 2]]),
        ([won(3, 1)], [[1, 2, 3]]),
        ([won(3, 1), table({3: 1, 2: NO_SHOW})], [[1, 2, 3]]),
        ([won(3, 2, 1), won(2, 1)], [[3], [2], [1]]),
    ],
)
def test_head_to_head_separates_only_where_it_is_sure(games, expected):
    cards = cards_of(field_of(3), [round_of(game) for game in games])
    assert separate([1, 2, 3], cards, count_forfeits=False) == expected


def test_head_to_head_is_applied_again_among_those_still_level():
    games = [won(2, 1), won(1, 3), won(1, 4), won(2, 3), won(4, 2), won(3, 4)]
    cards = cards_of(field_of(4), [round_of(game) for game in games])
    assert separate([1, 2, 3, 4], cards, count_forfeits=False) == [[2], [1], [3], [4]]
