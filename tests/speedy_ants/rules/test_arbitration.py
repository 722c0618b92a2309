import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.core.latency import allowance, round_trip
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.fair_play import suspicions
from games.speedy_ants.rules.practice import score
from games.speedy_ants.rules.timing import Attempt
from games.speedy_ants.rules.verdict import judge
from tests.speedy_ants.rules.races import at, grab, racing, table_with


def credited(elapsed, trip, report, seat=0, card=16):
    return Attempt(1, card, elapsed, elapsed, trip, report).credited_to(seat)


def test_the_round_trip_is_the_median_of_the_last_five_pings():
    assert round_trip([]) == 0
    assert round_trip([900, 900, 900, 10, 20, 30, 40, 5000]) == 30
    assert [allowance(trip) for trip in (0, 200, 220, 900)] == [80, 280, 300, 300]


@pytest.mark.parametrize(
    ("elapsed", "trip", "report", "reaction"),
    [
        (1000, 200, 790, 790),
        (1000, 200, 0, 720),
        (1000, 200, 5000, 1000),
        (1000, 200, None, 800),
        (1000, 900, None, 700),
        (1000, 0, None, 1000),
        (50, 200, None, 0),
    ],
)
def test_the_reaction_that_counts(elapsed, trip, report, reaction):
    assert credited(elapsed, trip, report).reaction_ms == reaction


@given(st.integers(0, 20_000), st.integers(0, 5000), st.integers(0, 30_000))
def test_a_lie_gains_no_more_than_the_cap(elapsed, trip, report):
    gain = elapsed - credited(elapsed, trip, report).reaction_ms
    assert 0 <= gain <= min(trip + 80, 300)


def test_a_far_player_who_is_faster_wins_though_later():
    referee = racing(allowances={0: 80, 1: 280})
    assert grab(referee, 0, 16, 1020).verdict is None
    assert at(referee, 1259).verdict is None
    verdict = grab(referee, 1, 16, 1000, round_trip=260).verdict
    assert (verdict.winner, verdict.margin_ms, [g.seat for g in verdict.grabs]) == (1, 20, [0, 1])


def test_an_exact_tie_goes_to_the_earlier_arrival():
    grabs = [credited(1100, 100, 1000, seat=0), credited(1050, 100, 1000, seat=1)]
    assert judge(table_with([], [], ant=16), grabs).winner == 1


def test_the_round_waits_only_for_grabs_that_could_win():
    referee = racing([], [], [], allowances={0: 80, 1: 90, 2: 300})
    grab(referee, 0, 16, 1000)
    assert referee.due_at() == 1000 + 300
    grab(referee, 2, 5, 900, round_trip=150)  # the far one is wrong, and so out of it
    assert referee.due_at() == 1000 + 90


@given(st.lists(st.tuples(st.integers(200, 900), st.integers(0, 290)), min_size=2, max_size=6))
def test_the_fastest_honest_player_wins_whatever_the_pings(players):
    referee = racing(
        *[[]] * len(players), allowances={n: allowance(p[1]) for n, p in enumerate(players)}
    )
    for seat, (reaction, trip) in sorted(enumerate(players), key=lambda p: sum(p[1])):
        if not at(referee, reaction + trip).verdict:
            grab(referee, seat, 16, reaction, trip)
    assert players[referee.race.verdict.winner][0] == min(players)[0]


def test_one_grab_each_and_only_in_its_round():
    referee = racing()
    grab(referee, 0, 3, 500)
    for number, refusal in [
        (1, refusals.AlreadyGrabbed),
        (2, refusals.TooEarly),
        (0, refusals.TooLate),
    ]:
        with pytest.raises(refusal):
            referee.grab(0, Attempt(number, 16, 600, 600))
    assert grab(referee, 1, 16, 700).verdict.winner == 1
    with pytest.raises(refusals.TooLate):
        referee.grab(0, Attempt(1, 16, 800, 800))


def test_a_bots_grab_lands_at_its_moment_and_a_person_can_beat_it():
    referee = racing(bots=[1], allowances={0: 280})
    referee.plan_bot_grab(1, 16, 1000)
    assert (at(referee, 999).grabs, referee.due_at()) == ([], 1000)
    assert at(referee, 1000).verdict is None
    assert grab(referee, 0, 16, 990, round_trip=200).verdict.winner == 0

    referee = racing(bots=[1])
    referee.plan_bot_grab(1, 16, 3000)
    verdict = grab(referee, 0, 16, 1000).verdict
    assert (len(verdict.grabs), verdict.margin_ms) == (1, 2000)


def rounds(*grabs):
    return [judge(table_with([], ant=16), [each] if each else []) for each in grabs]


HONEST, LIE = credited(900, 0, 880), credited(900, 0, 0)
QUICK, QUICK_BUT_WRONG = credited(249, 0, 249), credited(100, 0, 100, card=1)


@pytest.mark.parametrize(
    ("grabs", "found"),
    [
        ([LIE] * 3 + [HONEST] * 2, ["false_reports"]),
        ([LIE] * 3 + [HONEST] * 3, []),
        ([LIE] * 4, []),
        ([credited(900, 0, 820)] * 9, []),
        ([credited(600 + 360, 350, 600)] * 9, []),
        ([credited(600 + 1200, 1150, 600)] * 9, []),
        ([credited(600 + 360, 350, 450)] * 9, ["false_reports"]),
        ([credited(600, 250, 0)] * 9, ["false_reports"]),  # pongs held back
        ([credited(600, 2000, 0)] * 9, ["too_fast"]),
        ([QUICK] * 3 + [HONEST] * 2, ["too_fast"]),
        ([QUICK] * 4 + [QUICK_BUT_WRONG] * 4, []),
        ([credited(250, 0, 250)] * 9, []),
    ],
)
def test_what_is_flagged(grabs, found):
    assert list(suspicions(rounds(*grabs), 0)) == found
    assert suspicions(rounds(*grabs), 1) == {}


def test_practice_adds_up_times_and_penalties():
    assert score(rounds(HONEST, QUICK, QUICK_BUT_WRONG, None)) == (
        880 + 249 + 10_100 + 20_000,
        2,
        249,
    )
