"""Finishing, the last round, places and leaving."""

import pytest

from games.antsy.rules.moves import deal
from games.antsy.rules.position import Stakes
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.steps import Lay, Settle
from games.antsy.rules.table import Invasion, places
from games.antsy.rules.tiles import Tile
from games.core.errors import IllegalStep
from tests.antsy.support.positions import SEED, leave, position, tiles, turn
from tests.antsy.support.scenes import LAST_CHAMBER, nearly_done


def test_the_first_to_finish_wins_and_each_other_player_has_one_more_turn():
    now = turn(nearly_done(), "dig", LAST_CHAMBER)
    assert now.table.finished == (0,)
    for seat in (1, 2, 3):
        assert (now.table.to_move, now.table.ending) == (seat, None)
        now = turn(now, "dig")
    assert (now.table.to_move, now.table.ending, places(now.table)) == (
        None,
        "colony",
        (1, 2, 3, 3),
    )


@pytest.mark.parametrize("top", ["Q ┼! A", "Q ┼ a", "Q ┼ A!", "Q ┼ x"])
def test_a_covered_tile_or_a_chamber_that_does_not_count_prevents_finishing(top):
    assert turn(nearly_done(top=top), "dig", LAST_CHAMBER).table.finished == ()


def test_an_open_end_prevents_finishing():
    start = nearly_done(hand="three_way worker_dorms")
    now = turn(
        start, "dig", Lay(Tile.THREE_WAY, (0, -5), "NES"), Lay(Tile.WORKER_DORMS, (0, -6), "S")
    )
    assert (len(now.table.board.chambers(0)), now.table.finished) == (7, ())


def test_finishers_are_placed_in_order_and_the_last_round_passes_the_limit():
    start = nearly_done(to_move=1, round=100).with_hand(0, tiles("worker_dorms"))
    now = turn(start, "dig", Lay(Tile.WORKER_DORMS, (0, 5), "N"))
    now = turn(turn(now, "dig"), "dig")
    assert (now.table.round, now.table.to_move) == (101, 0)
    now = turn(now, "dig", LAST_CHAMBER)
    assert (now.table.finished, now.table.ending, places(now.table)) == (
        (1, 0),
        "colony",
        (2, 1, 3, 3),
    )


def test_the_match_ends_100_rounds_after_setup():
    now = turn(turn(deal(ANTSY_1, 2, SEED), Settle("north")), Settle("south"))
    for _ in range(200):
        assert now.table.ending is None
        now = turn(now, "dig")
    assert (now.table.ending, places(now.table)) == ("round_limit", (1, 1))


def test_places_go_by_chambers_then_by_faults_and_can_be_shared():
    table = position(
        """
        . E  ┼  Q  .
        . #  ^0 #  .
        x <3 #  >2 E
        . #  v1 #  .
        . .  E  .  .
        """,
        players=4,
    ).table
    assert places(table) == (1, 2, 2, 4)


@pytest.mark.parametrize(
    ("mine", "invasions"), [("E ┬ .", ()), ("E ┬! x", ()), ("E ┬ x", (Invasion(1, 0),))]
)
def test_an_open_end_a_covered_tile_and_an_invasion_each_count_against(mine, invasions):
    table = position(f"{mine}\n# ^0 #\n# # #\n# v1 #\n. A .", invasions=invasions).table
    assert places(table) == (2, 1)


THREE = """
. . A  .  .
. # ^0 #  .
. # #  #  E
. <2 # >1 ┴!
"""


def test_a_leavers_hand_colony_hazards_and_invasions_are_discarded():
    now = leave(
        position(THREE, players=3, invasions=(Invasion(0, 1),)).with_hand(1, tiles("poison")), 1
    )
    board = now.table.board
    assert sorted(now.table.discards) == sorted(
        tiles("poison egg_chamber three_way infection invasion")
    )
    assert (now.hands[1], board.colony(1), board.claims_of(1), now.table.invasions) == (
        (),
        {},
        {},
        (),
    )
    assert (now.table.to_move, now.turn) == (0, 1)
    assert turn(now, "dig").table.to_move == 2


@pytest.mark.parametrize("how", ["resign", "timeout"])
def test_earlier_leavers_are_lowest_and_the_last_one_left_wins(how):
    now = leave(position(THREE, players=3), 0, how)
    assert now.table.to_move == 1
    now = leave(now, 1, how)
    assert (now.table.ending, now.table.aborted, places(now.table)) == (how, False, (3, 2, 1))


def test_running_out_of_time_in_the_last_round_is_only_a_pass():
    now = leave(turn(nearly_done(), "dig", LAST_CHAMBER), 1, "timeout")
    assert (now.table.left, now.table.to_move, len(now.table.board.chambers(1))) == ((), 2, 6)


def test_resigning_in_the_last_round_gives_up_the_last_turn_and_the_place():
    now = leave(leave(turn(nearly_done(), "dig", LAST_CHAMBER), 3), 1)
    now = turn(now, "dig")
    assert (now.table.ending, places(now.table)) == ("colony", (1, 3, 2, 4))


def test_a_finished_player_cannot_resign():
    with pytest.raises(IllegalStep, match="You have finished"):
        leave(turn(nearly_done(), "dig", LAST_CHAMBER), 0)


@pytest.mark.parametrize(
    ("stakes", "how", "aborts"),
    [
        (Stakes.CASUAL, "resign", True),
        (Stakes.CASUAL, "timeout", True),
        (Stakes.RATED, "resign", False),
        (Stakes.RATED, "timeout", True),
        (Stakes.TOURNAMENT, "resign", False),
        (Stakes.TOURNAMENT, "timeout", False),
    ],
)
def test_leaving_during_setup(stakes, how, aborts):
    table = leave(deal(ANTSY_1, 3, SEED, stakes), 0, how).table
    assert (table.aborted, table.to_move, table.left) == (
        (True, None, ()) if aborts else (False, 1, (0,))
    )
