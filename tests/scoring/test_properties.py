"""Every format to its end, with entrants who leave, join late, tie and fail to come."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from games.scoring.knockout import Knockout
from games.scoring.played import Field, TableResult
from games.scoring.round_robin import RoundRobin
from games.scoring.swiss.system import Swiss
from tests.scoring.events import NO_SHOW, field_of, groups, play_out, played

FORMATS = [
    *(Swiss(size, rounds=4 if size < 5 else 3) for size in range(2, 7)),
    *(Knockout(size) for size in range(2, 7)),
    RoundRobin(),
    RoundRobin(double=True),
]


@pytest.mark.parametrize("format_", FORMATS, ids=repr)
def test_every_event_ends_with_places(format_):
    for entrants in range(2, 41):
        rng = Random(f"{format_}:{entrants}")
        field, rounds = Field(tuple(rng.sample(range(1000), entrants))), []
        no_shows = rng.choice([0, 0.1, 0.6])

        def place_of(_, rng=rng, no_shows=no_shows):
            return NO_SHOW if rng.random() < no_shows else rng.randint(1, 4)

        while round_ := format_.next_round(field, rounds):
            check_round(format_, field, rounds, round_)
            rounds.append(played(round_, place_of))
            assert len(rounds) <= format_.round_count(entrants)
            if len(rounds) == 2:
                running = (*map(TableResult.of, groups(round_)[:1]),)
                done = (t for t in rounds[1].tables if sorted(t.players) != groups(round_)[0])
                midway = replace(round_, tables=(*running, *done))
                check_standings(format_, field, [rounds[0], midway])

            field = after_some_leave(field, rng)
            if isinstance(format_, Swiss) and rng.random() < 0.3:
                late = 1000 + len(rounds)
                field = replace(field, entrants=(*field.entrants, late))
                rounds[-1] = replace(rounds[-1], late_credits=(late,))
        check_standings(format_, field, rounds)


def after_some_leave(field, rng):
    if field.active and rng.random() < 0.3:
        field = replace(field, withdrawn=field.withdrawn | {rng.choice(field.active)})
    if rng.random() < 0.1:
        field = replace(field, disqualified=field.disqualified | {rng.choice(field.entrants)})
    return field


def check_round(format_, field, rounds, round_):
    paired = [*round_.byes, *(player for each in groups(round_) for player in each)]
    sizes = [len(each) for each in groups(round_)]
    assert len(paired) == len(set(paired))
    assert set(paired) <= set(field.active)
    assert all(2 <= size <= getattr(format_, "table_size", 2) for size in sizes)

    if isinstance(format_, Knockout):
        for earlier in rounds:
            assert all(len(set(each) & set(paired)) <= 1 for each in groups(earlier))
        return
    assert len(paired) == len(field.active)
    if isinstance(format_, Swiss):
        assert max(sizes, default=0) - min(sizes, default=0) <= 1
        odd = len(paired) % 2 if format_.table_size == 2 else len(paired) == 1
        assert len(round_.byes) == odd
        if format_.table_size == 2 and len(paired) <= 10:
            chosen = [*groups(round_), *([player] for player in round_.byes)]
            assert faults(chosen, rounds) == 0 or not can_pair_cleanly(paired, rounds)
        elif format_.table_size == 2:
            assert faults([*groups(round_), *([player] for player in round_.byes)], rounds) == 0


def faults(chosen, rounds):
    """Repeat pairings and second byes."""
    before = [each for r in rounds for each in [*groups(r), *([player] for player in r.byes)]]
    return sum(sorted(each) in before for each in chosen)


def can_pair_cleanly(players, rounds):
    if not players:
        return True
    options = [[players[0], other] for other in players[1:]] + [players[:1]] * (len(players) % 2)
    return any(
        can_pair_cleanly([player for player in players if player not in option], rounds)
        for option in options
        if not faults([option], rounds)
    )


def check_standings(format_, field, rounds):
    rows = format_.standings(field, rounds)
    assert sorted(row.entrant for row in rows) == sorted(field.entrants)
    assert all(row.place == 1 + sum(other.place < row.place for other in rows) for row in rows)
    assert [row.place for row in rows] == sorted(row.place for row in rows)
    assert all(len(row.results) == len(rounds) for row in rows)

    eligible = rows[: len(rows) - len(field.disqualified)]
    assert field.disqualified.isdisjoint(row.entrant for row in eligible)
    if isinstance(format_, Knockout):
        champion = format_.bracket(field, rounds)[-1][0].winner
        if champion is not None and champion not in field.disqualified:
            assert [row.entrant for row in rows if row.place == 1] == [champion]
    else:
        points = [row.points for row in eligible]
        assert points == sorted(points, reverse=True)
    assert sum(row.points for row in rows) == sum(map(points_given, rounds))


def points_given(round_):
    given = len(round_.byes) + Fraction(len(round_.late_credits), 2)
    for table in round_.tables:
        if table.finished:
            games = (pair for pair in combinations(table.seats, 2))
            decided = sum(not (a.forfeited and b.forfeited) for a, b in games)
            given += Fraction(decided, len(table.seats) - 1)
    return given


def test_in_a_round_robin_everyone_meets_once_and_starts_half_their_games():
    for entrants in range(2, 41):
        rounds = play_out(RoundRobin(), field_of(entrants))
        met = sorted(tuple(each) for round_ in rounds for each in groups(round_))
        assert met == list(combinations(range(1, entrants + 1), 2))
        firsts = Counter(each.players[0] for round_ in rounds for each in round_.tables)
        assert set(firsts.values()) <= {(entrants - 1) // 2, entrants // 2}
