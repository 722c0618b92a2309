import pytest

from games.antsy.rules.cautions import cautions
from games.antsy.rules.steps import DigOut, Discard, Harm, Invade, Lay, Raid, Repel
from games.antsy.rules.tiles import Tile
from tests.antsy.support.positions import draft, on, refusal, tiles, turn
from tests.antsy.support.scenes import RAIDED, RAIDING, neighbours


def test_the_player_with_barracks_becomes_the_raider():
    after = on("sabotage", neighbours("A", "E"), Invade(1))
    assert (after.table.invasions, after.hand, after.table.discards) == (RAIDING, (), ())
    assert cautions(after) == []


def test_an_invasion_can_backfire():
    after = on("sabotage", neighbours("E", "A"), Invade(1))
    assert after.table.invasions == RAIDED
    assert [caution.code for caution in cautions(after)] == ["invasion_backfires"]


@pytest.mark.parametrize(("mine", "theirs"), [("A", "A"), ("E", "E"), ("A!", "E"), ("a", "E")])
def test_with_both_or_neither_armed_the_tile_is_just_discarded(mine, theirs):
    after = on("sabotage", neighbours(mine, theirs), Invade(1))
    assert (after.table.invasions, after.table.discards) == ((), tiles("invasion"))
    assert [caution.code for caution in cautions(after)] == ["invasion_fizzles"]


def test_three_apart_is_too_far_and_hills_do_not_count():
    assert refusal(neighbours("A", "."), "sabotage", Invade(1)) == "too_far"


def test_other_invasions_that_are_refused():
    start = neighbours("A", "E")
    assert (
        refusal(start, "sabotage", Invade(0))
        == refusal(start, "sabotage", Invade(2))
        == "not_an_opponent"
    )
    assert refusal(neighbours("A", "E", "curve"), "sabotage", Invade(1)) == "tile_not_in_hand"
    assert (
        refusal(neighbours("A", "E", finished=(1,)), "sabotage", Invade(1)) == "opponent_finished"
    )
    assert (
        refusal(neighbours("A", "E", invasions=RAIDING), "sabotage", Invade(1)) == "already_invaded"
    )
    assert (
        refusal(neighbours("E", "A", invasions=RAIDED), "sabotage", Invade(1)) == "already_invaded"
    )


def test_harm_and_invade_share_one_action():
    start = neighbours("A", "E", "invasion poison")
    assert refusal(start, "sabotage", Invade(1), Harm(Tile.POISON, (2, -1))) == "action_used_up"


def test_a_raid_empties_a_cell_moves_no_bug_and_draws_exactly_one():
    start = neighbours("A", "E", "curve curve curve", invasions=RAIDING)
    after = turn(start, Raid((2, -1)))
    assert after.table.board.claims[2, -1].seat == 1
    assert (after.table.discards, after.table.invasions) == (tiles("egg_chamber"), RAIDING)
    assert (len(after.hands[0]), after.table.rondel) == (4, start.table.rondel)
    assert len(turn(neighbours("A", "E", "curve", invasions=RAIDING), Raid((2, -1))).hands[0]) == 2


def test_raids_that_are_refused():
    start = neighbours("A", "E!", "curve", invasions=RAIDING)
    for cell in [(2, -1), (2, 0), (1, -2), (8, 8)]:  # poisoned, a tunnel, my own, nothing
        assert refusal(start, Raid(cell)) == "wrong_raid_target"
    assert refusal(start, Raid((3, 0)), Discard(Tile.CURVE)) == "raid_is_whole_turn"
    assert refusal(start, "dig", Raid((3, 0))) == "one_opening"
    assert refusal(neighbours("E", "A", invasions=RAIDED), Raid((3, 0))) == "not_a_raider"


def test_a_victim_repels_with_a_collapse():
    after = on("repair", neighbours("E", "A", "collapse", invasions=RAIDED), Repel(1))
    assert (after.table.invasions, after.table.discards) == ((), tiles("collapse invasion"))
    assert (
        refusal(neighbours("E", "A", "curve", invasions=RAIDED), "repair", Repel(1))
        == "tile_not_in_hand"
    )
    assert (
        refusal(neighbours("A", "E", "collapse", invasions=RAIDING), "repair", Repel(1))
        == "not_a_victim"
    )


def has_lapsed(after):
    return after.table.invasions == () and after.table.discards[-1] == Tile.INVASION


def test_it_lapses_when_the_victim_builds_barracks():
    start = neighbours("E", "A", "army_barracks", invasions=RAIDED)
    assert has_lapsed(on("dig", start, Lay(Tile.ARMY_BARRACKS, (0, -3), "S")))


def test_it_lapses_when_the_victim_has_no_counting_chamber():
    assert has_lapsed(draft(neighbours("A", "E!", invasions=RAIDING), Raid((3, 0))))
    assert has_lapsed(on("sabotage", neighbours("x", "A"), Invade(1)))


def test_it_lapses_when_the_raiders_barracks_stop_counting():
    assert has_lapsed(on("rebuild", neighbours("A", "E", invasions=RAIDING), DigOut((1, -2))))
    start = neighbours("E", "A", "poison", invasions=RAIDED)
    assert has_lapsed(on("sabotage", start, Harm(Tile.POISON, (2, -1))))
