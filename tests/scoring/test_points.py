from fractions import Fraction
from itertools import permutations

import pytest

from games.scoring.played import TableResult
from games.scoring.points import points_at
from games.scoring.results import ResultKind, cards_of
from tests.scoring.events import NO_SHOW, field_of, round_of, table, won


@pytest.mark.parametrize(
    ("places", "points"),
    [
        ((1, 2), "1 0"),
        ((1, 1), "1/2 1/2"),
        ((1, 2, 3), "1 1/2 0"),
        ((1, 2, 3, 4), "1 2/3 1/3 0"),
        ((1, 2, 2, 4), "1 1/2 1/2 0"),
        ((1, 1, 3, 4), "5/6 5/6 1/3 0"),
        ((1, 2, 3, 4, 5, 6), "1 4/5 3/5 2/5 1/5 0"),
        ((None, NO_SHOW), "1 0"),
        ((1, 2, 3, NO_SHOW), "1 2/3 1/3 0"),
        ((1, 2, NO_SHOW, NO_SHOW), "1 2/3 0 0"),
        ((NO_SHOW, NO_SHOW, NO_SHOW), "0 0 0"),
    ],
)
def test_points_go_by_place_in_any_seat_order(places, points):
    expected = dict(enumerate(map(Fraction, points.split())))
    for order in permutations(enumerate(places)):
        finished = table(dict(order))
        assert finished.finished
        assert {seat.entrant: points_at(finished, seat) for seat in finished.seats} == expected


def test_a_crosstable_names_every_kind_of_round():
    round_ = round_of(
        won(2, 1),
        table({3: None, 4: NO_SHOW}),
        table({5: None, 6: None, 7: NO_SHOW}),
        byes=[8],
        late=[9],
    )
    results = {entrant: card[0] for entrant, card in cards_of(field_of(10), [round_]).items()}
    assert [(results[each].kind, results[each].points) for each in range(1, 11)] == [
        (ResultKind.PLAYED, 0),
        (ResultKind.PLAYED, 1),
        (ResultKind.WALKOVER, 1),
        (ResultKind.FORFEIT, 0),
        (ResultKind.PLAYING, 0),
        (ResultKind.PLAYING, 0),
        (ResultKind.FORFEIT, 0),
        (ResultKind.BYE, 1),
        (ResultKind.LATE_CREDIT, Fraction(1, 2)),
        (ResultKind.ABSENT, 0),
    ]
    assert (results[1].table, results[1].seat, results[1].place) == (0, 1, 2)
    assert [(each.opponent, each.score) for each in results[5].meetings] == [(6, None), (7, None)]


def test_a_new_table_is_unfinished():
    assert not round_of(TableResult.of([1, 2])).finished
