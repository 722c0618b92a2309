"""What the real judge says of whole styles of play."""

from dataclasses import replace
from importlib import import_module
from random import Random

import pytest
from django.apps import apps

from games.antsy.bots import search
from games.antsy.bots.advice import good_turn
from games.antsy.bots.levels import choose_turn
from games.antsy.review import Judgement, examine, is_well_played
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import ANTSY_1
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps
from tests.antsy.support.reviews import path_of, short_match
from tests.support.client import start_past_setup


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "TURNS_IMAGINED", 8)


def idle(view, rng):
    return (rng.choice(legal_steps(Draft.begin(view))),)


def medium(view, rng):
    return choose_turn(view, rng, "medium")


def stalls_when_ahead(view, rng):
    is_ahead = len(view.table.board.chambers(view.seat)) >= 5
    return (idle if is_ahead else good_turn)(view, rng)


def judged(styles, rounds):
    """Each seat's judgements in those rounds."""
    position, rng, found = deal(ANTSY_1, 2, "styles"), Random(0), ([], [])
    while (seat := position.table.to_move) is not None and position.table.round < rounds.stop:
        entry = Move(seat, "turn", styles[seat](position.view(seat), rng))
        if position.table.round in rounds:
            judgement = examine(position, entry, "styles", "match").judgement
            found[seat].extend([judgement] if judgement else [])
        position = play(position, entry, "styles")
    return found


@pytest.mark.once
def test_idling_is_seen_when_the_chance_has_bottomed_out_or_is_all_but_certain():
    ahead, behind = judged((stalls_when_ahead, idle), range(24, 34))
    assert min(each.best_chance for each in ahead) > 0.85
    assert max(each.best_chance for each in behind) < 0.2
    for own in (ahead, behind):
        assert sum(each.wasted and each.grade is not None for each in own) >= 9
        assert not is_well_played(own)


@pytest.mark.once
def test_good_play_is_praised_and_no_turn_of_it_is_called_wasted():
    strong, fair = judged((good_turn, medium), range(1, 30))
    assert is_well_played(strong)
    assert len(fair) > 10
    assert not any(each.wasted for each in strong + fair)


@pytest.mark.once
def test_the_last_two_rounds_are_not_counted_as_good_turns():
    position = deal(replace(ANTSY_1, round_limit=2), 2, "short")
    while (seat := position.table.to_move) is not None:
        entry = Move(seat, "turn", idle(position.view(seat), Random(0)))
        _, judgement, position = examine(position, entry, "short", "match")
        assert judgement is None


@pytest.mark.parametrize(
    ("losses", "is_praised"),
    [([0] * 9 + [0.09], True), ([0] * 4, False), ([0] * 19 + [0.1], False), ([0.04] * 20, False)],
)
def test_praise_takes_enough_turns_and_no_loss_large_or_steady(losses, is_praised):
    assert is_well_played([Judgement(0, 0, (), 0.5, 0.5 - loss) for loss in losses]) == is_praised


def test_two_idlers_are_both_told(al, bo, queue):
    match, seated = start_past_setup(al, bo)
    for player in seated * 8:
        player.idle(match)
    al.resign(match), al.post(path_of(match), expect=202), queue.run_all()
    review = al.get(path_of(match))
    assert [(p["wasted"] > 1, p["well_played"]) for p in review["players"]] == [(True, False)] * 2
    assert {moment["seat"] for moment in review["moments"] if moment["wasted"]} == {0, 1}
    assert all(each["better"]["steps"] != each["played"]["steps"] for each in review["moments"])


def test_a_player_who_left_is_not_praised(al, bo, queue, losses):
    match, _ = short_match(al, bo, turns=12)
    al.post(path_of(match), expect=202), queue.run_all()
    assert [player["well_played"] for player in al.get(path_of(match))["players"]] == [True, False]


def test_upgrading_has_stored_reviews_worked_out_afresh(al, bo, queue, losses):
    match, _ = short_match(al, bo)
    al.post(path_of(match), expect=202), queue.run_all()
    import_module("games.migrations.0005_redo_reviews").drop_reviews(apps, None)
    assert al.get(path_of(match))["status"] == "unrequested"
    al.post(path_of(match), expect=202), queue.run_all()
    assert al.get(path_of(match))["status"] == "done"
