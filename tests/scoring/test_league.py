"""A league's placing rules, and what a player needs."""

from itertools import chain, combinations, count, product
from random import Random

import pytest

from games.scoring.league.placing import (
    DROPPED,
    Finish,
    Move,
    Zones,
    division_sizes,
    draw,
    has_abandoned,
    moves_of,
    zones_of,
)
from games.scoring.league.prospects import is_out_of_reach, points_needed


def finishes_of(rankings, promote, dropped):
    zones = zones_of([len(each) for each in rankings], promote)
    for number, (ranking, zone) in enumerate(zip(rankings, zones, strict=True), 1):
        moves = moves_of(ranking, zone, dropped)
        for rank, player in enumerate(ranking, 1):
            if moves[player] not in DROPPED:
                yield Finish(player, number, rank, moves[player])


def after(rankings, size, promote, gone="", newcomers=""):
    finishes = finishes_of(rankings.split(), promote, dict.fromkeys(gone, Move.LEFT))
    return " ".join(map("".join, draw(finishes, newcomers, size)))


@pytest.mark.parametrize(
    ("players", "size", "sizes"),
    [
        (1, 6, []),
        (2, 6, [2]),
        (6, 6, [6]),
        (7, 6, [4, 3]),
        (13, 6, [6, 4, 3]),
        (17, 6, [6, 6, 5]),
        (4, 3, [2, 2]),
        (3, 2, [3]),
        (7, 2, [2, 2, 3]),
        (1000, 6, [6] * 165 + [5, 5]),
    ],
)
def test_odd_sizes(players, size, sizes):
    assert division_sizes(players, size) == sizes


def test_small_divisions_exchange_at_most_half():
    assert zones_of([6, 4, 3], 2) == [Zones(6, 0, 2), Zones(4, 2, 1), Zones(3, 1, 0)]


@pytest.mark.parametrize(
    ("gone", "newcomers", "expected"),
    [
        ("", "", "abce dfgi hjkl"),
        ("e", "x", "abcf dghi jklx"),  # its winner leaves: the second goes up, and nobody down
        ("a", "", "bcde fgih jkl"),  # d and h are spared
        ("", "x", "abce dfgi hjk lx"),
        ("jkl", "", "abce dfi gh"),  # it shrinks, and the promoted i still gets in
    ],
)
def test_leavers_and_newcomers(gone, newcomers, expected):
    assert after("abcd efgh ijkl", 4, 1, gone, newcomers) == expected


def test_abandoning_takes_more_than_half():
    counts = [(0, 0), (1, 1), (2, 3), (1, 0), (3, 2)]
    assert [has_abandoned(*each) for each in counts] == [False, False, False, True, True]


@pytest.mark.parametrize("size", range(2, 13))
def test_the_rules_hold_season_after_season(size):
    rng, ids = Random(size), count()
    for _ in range(15):
        promote, rankings = rng.randint(1, size // 2), []
        for _ in range(8):
            churn = rng.choice([0, 0, 0.1, 0.5])
            gone = {p: Move.LEFT for p in chain(*rankings) if rng.random() < churn}
            newcomers = [next(ids) for _ in range(rng.choice([0, 0, 1, 3, 25]))]
            finishes = list(finishes_of(rankings, promote, gone))
            divisions = draw(finishes, newcomers, size)
            assert divisions == draw(rng.sample(finishes, len(finishes)), newcomers, size)
            if len(finishes) + len(newcomers) < 2:
                assert divisions == []
            else:
                _check(divisions, finishes, newcomers, size, is_steady=not (gone or newcomers))
            rankings = [rng.sample(each, len(each)) for each in divisions]


def _check(divisions, finishes, newcomers, size, is_steady):
    placed = {player: number for number, each in enumerate(divisions, 1) for player in each}
    assert sorted(chain(*divisions)) == sorted([*(each.player for each in finishes), *newcomers])
    assert all(2 <= len(each) <= max(size, 3) for each in divisions)
    assert all(len(each) == size for each in divisions[:-2])
    for each in finishes:
        if is_steady:
            assert placed[each.player] == each.earned
        if each.move == Move.UP:
            assert placed[each.player] < each.division
        if placed[each.player] > each.earned:  # squeezed out, as the last two share evenly
            assert placed[each.player] == each.earned + 1
            assert placed[each.player] == len(divisions) or size == 2
        assert all(placed[new] >= placed[each.player] for new in newcomers[:1])
    for better, worse in combinations(finishes, 2):
        if better.division == worse.division:
            assert placed[better.player] <= placed[worse.player]
    assert [placed[new] for new in newcomers] == sorted(placed[new] for new in newcomers)


def test_needs_at_the_start_of_a_season():
    state = dict.fromkeys(range(6), 0), list(combinations(range(6), 2))
    assert [points_needed(0, *state, top) for top in (0, 1, 2, 4, 6)] == [None, 5, 4.5, 3.5, 0]


def test_needs_agree_with_trying_every_result():
    rng = Random(0)
    for _ in range(150):
        size = rng.randint(2, 6)
        pairs = list(combinations(range(size), 2))
        rng.shuffle(pairs)
        unfinished = pairs[: rng.randint(0, 5)]
        played = pairs[len(unfinished) :]
        points = _scored(dict.fromkeys(range(size), 0), played, rng.choices([0, 0.5, 1], k=15))
        ends = [
            _scored(points, unfinished, r) for r in product([0, 0.5, 1], repeat=len(unfinished))
        ]
        top = rng.randint(1, size)
        caught = [end[0] for end in ends if sum(p >= end[0] for p in end.values()) > top]
        safe = [end[0] - points[0] for end in ends if end[0] > max(caught, default=-1)]
        assert points_needed(0, points, unfinished, top) == min(safe, default=None)
        if is_out_of_reach(0, points, unfinished, top):
            assert all(sum(p > end[0] for p in end.values()) >= top for end in ends)


def _scored(points, pairs, results):
    points = dict(points)
    for (first, second), result in zip(pairs, results, strict=False):
        points[first] += result
        points[second] += 1 - result
    return points
