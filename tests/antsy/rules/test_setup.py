import hashlib
import hmac
from collections import Counter

import pytest

from games.antsy.rules.moves import deal, playing_order
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.steps import MoveBug, Settle
from games.antsy.rules.tiles import CHAMBERS, all_tiles
from games.core.chance import Chance
from games.core.game_type import SeatedPlayer
from tests.antsy.support.positions import SEED, draft, position, refusal, turn

SEEDS = [f"seed {number}" for number in range(60)]


def test_the_box_holds_120_tiles():
    assert Counter(all_tiles()) == dict.fromkeys(CHAMBERS, 5) | {
        "four_way": 13, "three_way": 24, "curve": 18, "straight": 13, "dead_end": 6,
        "collapse": 5, "infection": 2, "poison": 2, "invasion": 2,
    }  # fmt: skip
    assert len(all_tiles()) == 120


FOUR_HILLS = [
    ("north", (0, -1), "N"),
    ("east", (1, 0), "E"),
    ("south", (0, 1), "S"),
    ("west", (-1, 0), "W"),
]
THREE_HILLS = [("north", (0, -1), "N"), ("east", (1, 1), "E"), ("west", (-1, 1), "W")]


@pytest.mark.parametrize(("players", "hills"), [(2, FOUR_HILLS), (3, THREE_HILLS), (4, FOUR_HILLS)])
def test_the_deal(players, hills):
    start = deal(ANTSY_1, players, SEED)
    assert [hill[:3] for hill in start.table.board.hills] == hills
    assert [len(hand) for hand in start.hands] == [3] * players
    assert len(start.deck) == 120 - 3 * players
    assert not start.table.board.claims


def test_the_bugs_start_just_clockwise_of_whichever_segment_the_die_forbids():
    circle = [
        "dig",
        "sabotage",
        "forage",
        "repair",
        "salvage",
        "decree",
        "rebuild",
        "dig",
        "sabotage",
    ]
    rondels = [deal(ANTSY_1, 2, seed).table.rondel for seed in SEEDS]
    assert {(r.forbidden, r.black, r.white) for r in rondels} == {
        tuple(circle[i : i + 3]) for i in range(7)
    }


def test_setup_is_one_settle_each_in_seat_order():
    start = deal(ANTSY_1, 3, SEED)
    after = turn(start, Settle("west"))
    assert (after.hands, after.deck) == (start.hands, start.deck)
    assert dict(after.table.board.claims) == {(-2, 1): (0, "E")}
    after = turn(after, Settle("north"))
    assert (after.table.round, after.table.to_move) == (0, 2)
    after = turn(after, Settle("east"))
    assert (after.table.round, after.table.to_move) == (1, 0)


def test_settling_is_refused_where_and_when_it_cannot_be():
    start = turn(deal(ANTSY_1, 3, SEED), Settle("north"))
    assert refusal(start, Settle("north")) == "hill_not_free"
    assert refusal(start, Settle("south")) == "hill_not_free"
    assert refusal(start, MoveBug("dig")) == "settle_only"
    assert refusal(start, Settle("east"), Settle("west")) == "settle_only"
    assert refusal(position(), Settle("east")) == "already_settled"


def test_a_mulligan_draws_only_when_the_turn_ends():
    start = deal(ANTSY_1, 2, SEED)
    assert draft(start, Settle("north", mulligan=True)).hand == start.hands[0]
    after = turn(start, Settle("north", mulligan=True))
    assert len(after.hands[0]) == 3
    assert after.hands[0] != start.hands[0]
    assert Counter(after.hands[0] + after.deck) == Counter(start.hands[0] + start.deck)


def test_a_mulligan_shuffles_the_hand_back_before_drawing():
    start = position(hand="poison poison poison", deck="curve curve curve", round=0)
    hands = {turn(start, Settle("east", True), seed=seed).hands[0] for seed in SEEDS}
    assert any({"poison", "curve"} == set(hand) for hand in hands)


def orders(*entrants, by_rulebook=True):
    return {tuple(playing_order(entrants, seed, by_rulebook=by_rulebook)) for seed in SEEDS}


def test_by_default_any_order_can_come_up():
    assert (
        len(
            orders(
                SeatedPlayer(True, 1990),
                SeatedPlayer(False, 2010),
                SeatedPlayer(),
                by_rulebook=False,
            )
        )
        == 6
    )


def test_a_lone_confessor_goes_last_even_if_youngest():
    assert orders(
        SeatedPlayer(True, 2015), SeatedPlayer(False, 1990), SeatedPlayer(False, 1980)
    ) == {
        (1, 2, 0),
        (2, 1, 0),
    }


@pytest.mark.parametrize("confess", [True, False])
def test_otherwise_the_youngest_goes_first(confess):
    found = orders(
        SeatedPlayer(confess, 1980), SeatedPlayer(confess, 2010), SeatedPlayer(False, 1990)
    )
    assert {order[0] for order in found} == {1}


def test_a_tied_or_unknown_age_is_left_to_chance():
    tied = orders(SeatedPlayer(False, 2010), SeatedPlayer(False, 2010), SeatedPlayer(False, 1990))
    assert {order[0] for order in tied} == {0, 1}
    assert len(orders(SeatedPlayer(False, 2010), SeatedPlayer())) == 2


def test_chance_is_the_documented_hash_stream():
    words = [hmac.new(b"key", b"deal:%d" % n, hashlib.sha256).hexdigest()[:16] for n in range(3)]
    chance = Chance("key", "deal")
    assert [chance.below(1000) for _ in words] == [int(word, 16) % 1000 for word in words]
