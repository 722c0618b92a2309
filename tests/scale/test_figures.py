"""The benchmark of live tables notices what it is there to notice."""

import pytest

from bench.fairness.player import Record
from bench.tables.figures import Figures
from bench.tables.hall import Evening, Played

pytestmark = pytest.mark.once


def one_round(winner=0):
    return [
        Record(
            seat,
            verdicts=[{"round": 1, "winner": winner, "void": winner is None}],
            true_reaction_ms={1: 1000 + 20 * seat},
            revealed_at={1: 10 + seat / 1000},
            grabbed_at={1: 11},
            verdict_at={1: 11.1},
            snapshots={(1, True), (1, False)},
        )
        for seat in range(4)
    ]


def missed(near, far):
    figures = Figures.of(Evening([Played(near, False, 1), Played(far, True, 1)], 0, 20, []))
    return [what for what, _, _, is_met in figures.rows() if not is_met]


def test_each_fault_misses_its_own_target():
    assert missed(one_round(), one_round()) == []
    assert missed(one_round(), one_round(1)) == ["Won by a far player who is 20 ms faster"]
    assert "Rounds void" in missed(one_round(None), one_round())
    skewed, slow, lossy = one_round(), one_round(), one_round()
    skewed[2].revealed_at[1] += 0.01
    slow[0].verdict_at[1] += 0.06
    del lossy[1].revealed_at[1]
    assert missed(skewed, one_round()) == ["Reveal skew within a table: median, p99"]
    assert missed(slow, one_round()) == ["Winning grab to verdict: median, p99"]
    assert "Frames lost" in missed(one_round(), lossy)


def test_a_table_counts_as_queued_until_its_countdown_and_as_racing_until_it_is_over():
    record = Record(phases={"ready": 0, "queued": 1, "countdown": 3, "over": 4})
    figures = Figures.of(Evening([Played([record], False, 0)], 0, 5, []))
    assert (figures.queued, figures.racing) == ([0, 1, 1, 0, 0], [0, 0, 0, 1, 0])
