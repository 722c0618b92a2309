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
from games.speedy_ants.rules.timing import Attempt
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


def test_an_outage_voids_the_round_whoever_has_grabbed():
    referee = racing()
    grab(referee, 0, 16, 500)
    referee.interrupt()
    assert (referee.race.table.won, referee.race.verdict.void) == (((), ()), True)


@pytest.mark.parametrize(("now", "rounds"), [(1999, 1), (2000, 2)])
def test_an_outage_voids_a_round_that_may_have_been_shown_unstored(now, rounds):
    referee = racing()
    referee.now = win_round(referee, 0).since + now
    referee.interrupt()
    assert [entry.void for entry in referee.entries] == [False, True][:rounds]


@pytest.mark.parametrize(
    ("winner_late", "report", "rival_late", "is_void"),
    [
        (0, 880, 300, True),  # the rival was faster, and we read it late
        (0, None, 300, True),
        (0, 920, 300, False),  # slower by their own word
        (0, 0, 0, False),  # lying is no way out
        (0, None, 15, True),  # however little decided it
        (60, 920, 0, False),  # the winner wins in spite of it
    ],
)
def test_a_round_is_void_only_if_our_delay_may_have_changed_its_winner(
    winner_late, report, rival_late, is_void
):
    referee = racing()
    referee.grab(0, Attempt(1, 16, 900, 900 + winner_late, 0, 900, winner_late))
    rival = 1000 if report == 0 else report or 890
    referee.grab(1, Attempt(1, 16, 1200, rival + rival_late, 0, report, rival_late))
    verdict = at(referee, 1300).verdict
    assert (verdict.void, verdict.winner) == (is_void, None if is_void else 0)


def test_a_time_that_we_spoiled_does_not_count_in_practice():
    referee = racing([])
    referee.grab(0, Attempt(1, 16, 1400, 1400, 0, 900, 500))
    assert at(referee, 1400).verdict.void


@pytest.mark.parametrize("seed", range(12))
def test_a_void_round_is_played_again_with_another_ant(seed):
    referee = racing(stack=[1])
    referee.seed = str(seed)
    referee.void_round()
    table = at(referee, 2000).table
    assert (table.round, table.ant, referee.race.position.stack) == (2, 1, (16,))


def test_a_ready_table_waits_for_room_and_nobody_is_timed_out():
    referee = dealt()
    referee.has_room, referee.absent_since = False, {1: 0}
    referee.mark_ready(0), referee.mark_ready(1)
    assert [at(referee, now).phase for now in (0, 3_600_000)] == ["queued"] * 2
    assert (referee.race.deadline, referee.due_at(), referee.race.table.left) == (None, None, ())
    referee.has_room = True
    assert at(referee, 3_600_001).phase == "countdown"


def test_after_an_outage_only_a_match_under_way_skips_the_queue():
    fresh, under_way = dealt(), racing()
    fresh.mark_ready(0), fresh.mark_ready(1), at(fresh, 0)
    for referee in (fresh, under_way):
        referee.has_room = False
        referee.interrupt()
    assert [at(each, 1).phase for each in (fresh, under_way)] == ["queued", "countdown"]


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
