"""The rondel, a segment's actions, and what happens when a turn ends."""

import pytest

from games.antsy.rules.cautions import cautions
from games.antsy.rules.moves import Move, play
from games.antsy.rules.ruleset import ANTSY_1, Rondel
from games.antsy.rules.steps import Discard, Forbid, Lay, MoveBug, Salvage
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import legal_steps
from games.core.errors import IllegalStep
from tests.antsy.support.positions import SEED, draft, on, position, refusal, tiles, turn

CURVE, POISON = Tile.CURVE, Tile.POISON


@pytest.mark.parametrize(
    ("to", "black", "white"),
    [("forage", "forage", "repair"), ("decree", "dig", "decree"), ("rebuild", "dig", "rebuild")],
)
def test_the_bug_nearest_behind_moves_and_may_cross_the_forbidden_segment(to, black, white):
    start = position(rondel=Rondel(black="dig", white="repair", forbidden="sabotage"))
    assert draft(start, MoveBug(to)).table.rondel == (black, white, "sabotage")


def test_a_bug_goes_round_the_end_and_a_blocked_one_stays():
    start = position(rondel=Rondel(black="decree", white="rebuild", forbidden="dig"))
    rondels = [draft(start, step).table.rondel for step in legal_steps(draft(start))]
    assert {rondel.black for rondel in rondels} == {"decree"}
    assert [rondel.white for rondel in rondels] == ["sabotage", "forage", "repair", "salvage"]


def test_a_forbidden_or_occupied_segment_is_refused():
    start = position(rondel=Rondel(black="dig", white="repair", forbidden="decree"))
    assert refusal(start, MoveBug("decree")) == "segment_forbidden"
    assert refusal(start, MoveBug("dig")) == refusal(start, MoveBug("repair")) == "segment_occupied"


def test_a_turn_has_one_opening_and_it_comes_first():
    assert refusal(position(hand="curve"), Discard(CURVE)) == "move_bug_first"
    assert refusal(position(), "dig", MoveBug("rebuild")) == "one_opening"
    with pytest.raises(IllegalStep, match="at least one step"):
        play(position(), Move(0, "turn", []), SEED)
    with pytest.raises(ValueError, match="not to move"):
        play(position(), Move(1, "turn", [MoveBug("repair")]), SEED)


def test_the_mat():
    mat = {
        name: {"/".join(action.do): action.times for action in on(name, position()).actions_left}
        for name in ANTSY_1.segment_names
    }
    assert mat == {
        "dig": {"lay": 3},
        "sabotage": {"harm/invade": 1, "lay": 1},
        "forage": {"lay": 1, "discard": 3},
        "repair": {"repair/repel": 1, "lay": 1},
        "salvage": {"salvage": 1},
        "decree": {"forbid": 1, "lay": 1, "discard": 1},
        "rebuild": {"dig_out": 1, "repair/repel": 1, "discard": 3},
    }


def test_actions_come_in_any_order_up_to_their_number():
    start, lay = position(hand="curve curve curve"), Lay(CURVE, (0, -2), "ES")
    one_way = on("decree", start, lay, Discard(CURVE), Forbid("dig"))
    other_way = on("decree", start, Forbid("dig"), Discard(CURVE), lay)
    assert one_way.table == other_way.table
    assert legal_steps(one_way) == []
    assert refusal(start, "decree", Discard(CURVE), Discard(CURVE)) == "action_used_up"
    assert refusal(start, "dig", Discard(CURVE)) == "action_not_offered"


def test_forbid_moves_the_marker_to_any_other_segment_even_under_a_bug():
    after = on("decree", position(), Forbid("decree")).table.rondel
    assert after.forbidden == "decree" == after.white
    forbidden = on("decree", position()).table.rondel.forbidden
    assert refusal(position(), "decree", Forbid(forbidden)) == "already_forbidden"


def test_discard():
    after = on("forage", position(hand="curve poison"), Discard(POISON))
    assert (after.hand, after.table.discards) == (tiles("curve"), tiles("poison"))
    assert refusal(position(hand="curve"), "forage", Discard(POISON)) == "tile_not_in_hand"


def test_salvage_swaps_for_a_discard_of_another_kind():
    start = position(hand="curve", discards=tiles("poison curve"))
    after = on("salvage", start, Salvage(POISON, give=CURVE))
    assert (after.hand, after.table.discards) == (tiles("poison"), tiles("curve curve"))
    assert refusal(start, "salvage", Salvage(CURVE, give=CURVE)) == "same_kind"
    assert refusal(start, "salvage", Salvage(Tile.STRAIGHT, give=CURVE)) == "tile_not_in_discards"
    assert refusal(start, "salvage", Salvage(CURVE, give=POISON)) == "tile_not_in_hand"


def test_only_forage_rolls_the_die_and_only_when_the_turn_ends():
    def forbidden_after(segment):
        return {turn(position(), segment, seed=str(n)).table.rondel.forbidden for n in range(60)}

    assert forbidden_after("forage") == set(ANTSY_1.segment_names)
    assert len(forbidden_after("dig")) == 1


def test_the_hand_is_drawn_up_to_three():
    after = turn(
        position(hand="curve curve poison", deck="dead_end straight"), "forage", Discard(POISON)
    )
    assert (after.hands[0], after.deck) == (tiles("curve curve dead_end"), tiles("straight"))
    assert len(turn(position(hand="curve " * 4), "dig").hands[0]) == 4


def test_an_empty_deck_is_refilled_from_the_discards():
    after = turn(position(hand="curve", deck="dead_end", discards=tiles("poison poison")), "dig")
    assert after.hands[0] == tiles("curve dead_end poison")
    assert (after.deck, after.table.discards) == (tiles("poison"), ())


def test_with_no_deck_and_no_discards_nothing_is_drawn():
    assert turn(position(hand="curve", deck=""), "dig").hands[0] == tiles("curve")


def test_cautions_about_an_idle_turn_and_closing_early():
    start = position(hand="egg_chamber curve")

    def codes(*steps):
        return [caution.code for caution in cautions(on("dig", start, *steps))]

    assert codes() == ["idle_turn"]
    assert codes(Lay(Tile.EGG_CHAMBER, (0, -2), "S")) == ["closes_colony"]
    assert codes(Lay(CURVE, (0, -2), "ES")) == []
