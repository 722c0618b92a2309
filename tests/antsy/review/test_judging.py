"""Judging turns, with no site."""

from dataclasses import replace
from random import Random

import pytest

from games.antsy import review
from games.antsy.bots.levels import choose_turn
from games.antsy.review import Judgement, examine, result_chances, turning_points
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps

pytestmark = pytest.mark.once
SEED = "7" * 64


def after(turns, players=2):
    position = deal(RULESETS["antsy-1"], players, SEED)
    for turn in range(turns):
        seat = position.table.to_move
        steps = choose_turn(position.view(seat), Random(turn), "easy")
        position = play(position, Move(seat, "turn", steps), SEED)
    return position


def idling(position):
    seat = position.table.to_move
    return Move(seat, "turn", legal_steps(Draft.begin(position.view(seat)))[:1])


@pytest.mark.parametrize("players", [2, 4])
def test_hidden_tiles_and_the_seed_leave_a_judgement_the_same(players):
    position = after(2 * players, players)
    entry, deck = idling(position), position.deck[::-1]
    other = position
    for seat in position.table.rivals(entry.seat):
        hand = position.hands[seat]
        other, deck = other.with_hand(seat, deck[: len(hand)]), deck[len(hand) :] + hand
    other = replace(other, deck=deck)
    assert other.hands != position.hands
    judgement = examine(position, entry, SEED, "match").judgement
    assert judgement is not None
    assert examine(other, entry, "8" * 64, "match").judgement == judgement


def test_setup_leaving_and_the_last_round_are_not_judged(monkeypatch):
    monkeypatch.delattr(review, "compare")
    dealt, playing = after(0), after(2)
    decided = replace(playing, table=replace(playing.table, finished=(1,)))
    assert examine(dealt, idling(dealt), SEED, "match").judgement is None
    assert examine(playing, Move(0, "timeout"), SEED, "match").judgement is None
    assert examine(decided, idling(decided), SEED, "match")[:2] == ((0, 1), None)


@pytest.mark.parametrize(
    ("played", "grade"),
    [
        *((0.8, None), (0.66, None), (0.65, "inaccuracy"), (0.61, "inaccuracy")),
        *((0.6, "mistake"), (0.51, "mistake"), (0.5, "blunder")),
    ],
)
def test_grades(played, grade):
    assert Judgement(0, 0, (), 0.7, played).grade == grade


@pytest.mark.parametrize(("players", "turns"), [(2, [1, 2, 4, 6]), (4, [1, 2, 6])])
def test_a_weak_player_does_not_crowd_out_the_others(players, turns):
    losses = [0.3, 0.05, 0.6, 0.04, 0.4, 0, 0.5]
    judged = [Judgement(turn, turn % 2, (), 1, 1 - loss) for turn, loss in enumerate(losses)]
    assert [point.turn for point in turning_points(judged, players)] == turns


def test_tied_winners_share_the_result():
    assert result_chances([1, 3, 1]) == (0.5, 0, 0.5)
