import re
from itertools import permutations

import pytest

from games.scoring.played import RoundResult, TableResult
from games.scoring.results import ResultKind
from games.scoring.round_robin import RoundRobin
from tests.scoring.events import drawn, field_of, places, play_out, played, round_of, won

BERGER_SIX = "1-6 2-5 3-4 / 6-4 5-3 1-2 / 2-6 3-1 4-5 / 6-5 1-4 2-3 / 3-6 4-2 5-1"


def written(rounds):
    return " / ".join(
        " ".join("{}-{}".format(*each.players) for each in round_.tables) for round_ in rounds
    )


def test_the_berger_table_for_six():
    assert written(play_out(RoundRobin(), field_of(6))) == BERGER_SIX


def test_in_an_odd_field_the_highest_number_is_the_bye():
    rounds = play_out(RoundRobin(), field_of(5))
    assert written(rounds) == "2-5 3-4 / 5-3 1-2 / 3-1 4-5 / 1-4 2-3 / 4-2 5-1"
    assert [round_.byes for round_ in rounds] == [(1,), (4,), (2,), (5,), (3,)]


def games_of(rounds):
    return sorted(table.players for round_ in rounds for table in round_.tables)


def test_the_second_cycle_reverses_the_seats_and_plays_the_first_round_last():
    rounds = play_out(RoundRobin(double=True), field_of(6))
    assert written(rounds[:5]) == BERGER_SIX
    assert written(rounds[5:]) == (
        "4-6 3-5 2-1 / 6-2 1-3 5-4 / 5-6 4-1 3-2 / 6-3 2-4 1-5 / 6-1 5-2 4-3"
    )


def test_nobody_has_one_seat_three_games_running_at_any_size():
    for size in range(2, 41):
        event, field, rounds = RoundRobin(double=True), field_of(size), []
        while round_ := event.next_round(field, rounds):
            rounds.append(round_)
        assert games_of(rounds) == list(permutations(field.entrants, 2))
        tables = [table.players for round_ in rounds for table in round_.tables]
        for player in field.entrants:
            seats = "".join(str(pair.index(player)) for pair in tables if player in pair)
            assert not re.search("000|111", seats), (size, player, seats)


@pytest.mark.parametrize("size", range(2, 10))
def test_a_second_cycle_begun_in_the_first_ones_order_still_has_every_game_once(size):
    event, field = RoundRobin(double=True), field_of(size)
    first = play_out(RoundRobin(), field)
    stored = first + [
        RoundResult(tuple(TableResult.of(table.players[::-1]) for table in each.tables), each.byes)
        for each in first
    ]
    for count in range(len(stored) + 1):
        rounds = stored[:count]
        while round_ := event.next_round(field, rounds):
            rounds.append(round_)
        assert games_of(rounds) == list(permutations(field.entrants, 2))


def test_a_walkover_in_the_second_cycle_is_over_the_player_who_left():
    event, field = RoundRobin(double=True), field_of(4, withdrawn=[1])
    rows = event.standings(field, play_out(event, field))
    walkovers = [each for row in rows for each in row.results if each.kind == ResultKind.WALKOVER]
    assert [each.meetings[0].opponent for each in walkovers] == [1] * 6


def test_all_rounds_can_run_at_once():
    event, field, rounds = RoundRobin(), field_of(4), []
    while round_ := event.next_round(field, rounds):
        rounds.append(round_)
    rounds[2] = played(rounds[2])
    assert places(event.standings(field, rounds)) == {1: 1, 2: 1, 3: 3, 4: 3}


def test_the_opponent_of_someone_who_left_wins_by_walkover():
    event, field = RoundRobin(), field_of(4, withdrawn=[1])
    rounds = [played(event.next_round(field_of(4), []))]
    rounds.append(played(event.next_round(field, rounds)))
    assert (written(rounds[1:]), rounds[1].byes) == ("4-3", (2,))

    leader = event.standings(field, rounds)[0]
    assert (leader.entrant, leader.points, leader.sonneborn_berger) == (2, 2, 2)
    assert (leader.results[1].kind, leader.results[1].meetings[0].opponent) == (
        ResultKind.WALKOVER,
        1,
    )


def test_sonneborn_berger_breaks_ties():
    rounds = [
        round_of(won(1, 4), won(2, 3)),
        round_of(won(3, 4), won(2, 1)),
        round_of(won(4, 2), won(1, 3)),
    ]
    rows = RoundRobin().standings(field_of(4), rounds)
    assert [(row.entrant, row.sonneborn_berger) for row in rows] == [(2, 3), (1, 2), (4, 2), (3, 1)]


def test_head_to_head_comes_after_it():
    rounds = [
        round_of(won(1, 4), won(3, 2)),
        round_of(won(4, 3), drawn(1, 2)),
        round_of(drawn(2, 4), drawn(3, 1)),
    ]
    rows = RoundRobin().standings(field_of(4), rounds)
    assert [(row.entrant, row.place, row.head_to_head) for row in rows] == [
        (1, 1, None),
        (4, 2, 1),
        (3, 3, 0),
        (2, 4, None),
    ]
