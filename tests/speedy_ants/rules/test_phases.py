import json
from dataclasses import replace
from random import Random

import pytest

from games.core.errors import AlreadyReady
from games.speedy_ants.rules import refusals
from games.speedy_ants.rules.position import deal, replay
from games.speedy_ants.rules.race import Race
from games.speedy_ants.rules.referee import Referee
from games.speedy_ants.rules.storage import race_from_json, race_to_json
from games.speedy_ants.rules.table import Count
from tests.speedy_ants.rules.races import at, grab, racing, win_round


def dealt(players=2, count=Count.TABLE, seed="seed"):
    return Referee(Race(deal(players, count, seed), 2000, [], since=0), seed, 0, {}, {})


def test_ready_countdown_race_pause():
    referee = dealt()
    referee.mark_ready(0)
    with pytest.raises(AlreadyReady):
        referee.mark_ready(0)
    assert at(referee, 500).phase == "ready"
    referee.mark_ready(1)
    assert [at(referee, now).phase for now in (1000, 3999, 4000)] == ["countdown"] * 2 + ["race"]
    decided = win_round(referee, 0).since
    assert [at(referee, decided + ms).table.round for ms in (1999, 2000)] == [1, 2]


def test_someone_not_ready_within_a_minute_calls_it_off():
    referee = dealt()
    referee.mark_ready(0)
    assert at(referee, 59_999).phase == "ready"
    table = at(referee, 60_000).table
    assert (table.ending, table.aborted) == ("not_ready", True)


def test_a_minute_disconnected_is_leaving():
    referee = racing()
    referee.absent_since = {1: -59_000}
    assert (at(referee, 999).table.left, referee.due_at()) == ((), 1000)
    table = at(referee, 1000).table
    assert (table.ending, table.places()) == ("timeout", (1, 2))


@pytest.mark.parametrize(("gap", "ending"), [(500, "abandoned"), (5000, "timeout")])
def test_people_cut_off_together_do_not_lose(gap, ending):
    referee = racing()
    referee.absent_since = {0: -60_000, 1: gap - 60_000}
    assert at(referee, 0).table.ending == ending


def test_whoever_has_grabbed_gets_a_verdict_when_the_other_resigns():
    referee = racing()
    grab(referee, 0, 16, 500)
    referee.leave(1, "resign")
    assert (referee.entries[0].winner, referee.entries[1]) == (0, (1, "resign"))


def test_resigning_cannot_close_a_round_in_ones_own_favour():
    referee = racing([1, 2, 3, 4, 5, 6], [], ant=7)
    grab(referee, 0, 7, 500)
    referee.leave(0, "resign")
    assert (referee.race.table.ending, referee.race.table.places()) == ("resign", (2, 1))


def test_a_leaver_is_placed_last_though_that_round_ends_the_match():
    referee = racing([1, 2], [], ant=20)
    referee.race.position = replace(referee.race.position, stack=())
    grab(referee, 1, referee.race.table.target(1), 500)
    referee.leave(0, "timeout")
    assert (referee.entries[0].winner, referee.entries[1:]) == (1, [(0, "timeout")])
    assert (referee.race.table.ending, referee.race.table.places()) == ("timeout", (2, 1))


def test_a_grab_after_twenty_seconds_is_too_late():
    with pytest.raises(refusals.TooLate):
        grab(racing(), 0, 16, 20_001)


def test_an_outage_closes_the_round_on_the_stored_grabs():
    referee = racing()
    grab(referee, 0, 16, 500)
    referee.interrupt()
    assert (referee.race.table.won, referee.race.verdict.returned) == (((16,), ()), False)


def test_with_no_right_grab_an_outage_shuffles_the_ant_back():
    referee = racing(stack=range(1, 16))
    grab(referee, 0, 3, 500)
    referee.interrupt()
    stack = referee.race.position.stack
    assert referee.race.verdict.returned
    assert sorted(stack) == list(range(1, 17))
    assert list(stack) not in ([16, *range(1, 16)], list(range(1, 17)))


@pytest.mark.parametrize(
    ("absent", "resumes_at"), [({}, 0), ({1: 0}, 15_000), ({0: 0, 1: 0}, None)]
)
def test_after_an_outage_play_waits_for_those_cut_off(absent, resumes_at):
    referee = racing()
    referee.absent_since = absent
    referee.interrupt()
    moments = [now for now in (0, 14_999, 15_000, 59_000) if at(referee, now).phase != "held"]
    assert next(iter(moments), None) == resumes_at


def test_nobody_loses_by_not_returning_after_an_outage():
    referee = racing(bots=[1])
    referee.absent_since = {0: 0}
    referee.interrupt()
    assert at(referee, 60_000).table.ending == "abandoned"


@pytest.mark.parametrize("seed", range(60))
def test_any_match_ends_is_stored_whole_and_replays(seed):
    rng = Random(seed)
    players, count = 1 + seed % 6, rng.choice(list(Count))
    referee = dealt(players, count, str(seed))
    race = referee.race
    for seat in range(players):
        referee.mark_ready(seat)
    at(referee, 0)
    for _ in range(1000):
        waiting = [seat for seat in race.table.staying if not race.grab_of(seat)]
        if race.phase == "over":
            break
        if (luck := rng.random()) < 0.03:
            referee.interrupt()
        elif luck < 0.04:
            referee.leave(rng.choice(race.table.staying), "resign")
        elif race.phase == "race" and waiting and luck < 0.8:
            seat = rng.choice(waiting)
            card = rng.choice([race.table.target(seat), rng.randint(1, 39)])
            grab(referee, seat, card, referee.now - race.since + rng.randrange(60))
        else:
            at(referee, referee.due_at())
        assert race_from_json(json.loads(json.dumps(race_to_json(race)))) == race

    assert (race.phase, referee.due_at()) == ("over", None)
    won = [ant for pile in race.table.won for ant in pile]
    assert len({*won, *race.position.stack}) == len(won) + len(race.position.stack)
    assert replay(deal(players, count, str(seed)), referee.entries, str(seed)) == race.position
