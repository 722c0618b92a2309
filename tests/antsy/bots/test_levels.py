import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from games.antsy.bots import hard, search
from games.antsy.bots.advice import compare, good_turn, winning_chances
from games.antsy.bots.engine.guessing import imagine
from games.antsy.bots.engine.steps import steps_of
from games.antsy.bots.evaluation.network import load, trained
from games.antsy.bots.levels import choose_turn
from games.antsy.bots.planning import Planner
from games.antsy.rules.ruleset import ANTSY_2, CURRENT, RULESETS, Rondel
from games.antsy.rules.steps import Harm, Invade, Lay, MoveBug, Raid, Repair, Salvage, step_to_json
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import Tile
from games.antsy.rules.turn import take_steps
from games.core.game_type import BOT_LEVELS
from games.offline import arena, site_bot
from scripts.train_bot import levelled
from tests.antsy.support.matches import MATCHES, played
from tests.antsy.support.positions import freeing, position
from tests.antsy.support.scenes import LAST_CHAMBER, RAIDING, nearly_done, neighbours
from tests.support.site import ROOT

pytestmark = pytest.mark.once
every_level = pytest.mark.parametrize("level", BOT_LEVELS)


@pytest.fixture(autouse=True)
def short_searches(monkeypatch):
    monkeypatch.setattr(search, "TURNS_IMAGINED", 40)


def choice(start, level):
    return choose_turn(start.view(start.table.to_move), Random(1), level)


def first_thought(turn, rng):
    return map(step_to_json, good_turn(turn._view, rng))


def positions(matches, every):
    return [now for match in MATCHES[:matches] for now in played(*match)[0][:-1:every]]


def with_hidden_tiles_changed(now, rng):
    others = [seat for seat in range(now.table.players) if seat != now.table.to_move]
    rng.shuffle(hidden := [*now.deck, *(tile for seat in others for tile in now.hands[seat])])
    for seat in others:
        now = now.with_hand(seat, [hidden.pop() for _ in now.hands[seat]])
    return replace(now, deck=tuple(hidden))


@every_level
def test_changing_hidden_tiles_never_changes_a_seeded_choice(level):
    for now in positions(3, 7):
        changed = with_hidden_tiles_changed(now, Random(now.turn))
        assert changed != now
        assert choice(changed, level) == choice(now, level)


def test_every_plan_is_legal_and_has_the_outlook_that_it_is_given():
    for now in positions(36, 13):
        if not now.table.in_setup:
            world = imagine(view := now.view(now.table.to_move))
            planner = Planner(world, trained(now.table.ruleset))
            for plan in planner.best(8):
                assert take_steps(Draft.begin(view), steps_of(plan.moves, world)).steps
                assert planner.judge(plan.moves) == pytest.approx(plan.log_odds, abs=1e-3)


@pytest.mark.parametrize("limit", ["cpu_seconds", "wall_seconds"])
def test_hard_has_a_legal_turn_when_it_has_no_time(limit, monkeypatch):
    monkeypatch.setattr(search, "redealt", lambda *_: pytest.fail("It went on searching."))
    for now in positions(3, 5):
        view = now.view(now.table.to_move)
        assert take_steps(Draft.begin(view), hard.choose_turn(view, Random(1), **{limit: 0})).steps


def test_searching_changes_some_first_thoughts():
    views = [now.view(now.table.to_move) for now in positions(3, 4)]
    assert any(hard.choose_turn(v, Random(1)) != good_turn(v, Random(1)) for v in views)


@every_level
def test_it_finishes_when_it_can(level):
    assert LAST_CHAMBER in choice(nearly_done(), level)


@every_level
def test_it_does_not_close_its_only_end_and_does_not_hoard(level):
    steps = choice(position(hand="egg_chamber queens_chamber food_storage"), level)
    assert not any(isinstance(step, Lay) for step in steps)
    assert any(step.do == "discard" for step in steps)


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_it_poisons_a_rival_who_is_about_to_finish(level):
    steps = choice(freeing(nearly_done(2, hand="poison"), "sabotage"), level)
    assert any(isinstance(step, Harm) and step.tile is Tile.POISON for step in steps)


@every_level
def test_it_repairs(level):
    start = freeing(position(". │! .\n# ^0 #\n# # #\n# v1 #", "curve"), "repair")
    assert any(isinstance(step, Repair) for step in choice(start, level))


def on_antsy_2(start):
    return replace(start, table=replace(start.table, ruleset=ANTSY_2))


@every_level
def test_it_salvages_its_last_chamber_and_lays_it_in_one_turn(level):
    start = freeing(nearly_done(2, hand="curve", discards=(Tile.WORKER_DORMS,)), "salvage")
    steps = choice(on_antsy_2(start), level)
    assert steps[1:] == (Salvage(Tile.WORKER_DORMS, Tile.CURVE), LAST_CHAMBER)


def test_medium_salvages_an_invasion_to_play_it_and_raids_what_cannot_be_salvaged_back():
    start = freeing(neighbours("A", "E", "army_barracks", discards=(Tile.INVASION,)), "salvage")
    assert Invade(1) in choice(on_antsy_2(start), "medium")
    blocked = neighbours(
        "A", "E", "curve", invasions=RAIDING, rondel=Rondel("salvage", "decree", "dig")
    )
    assert isinstance(choice(on_antsy_2(blocked), "medium")[0], Raid)


def test_easy_never_harms_invades_or_raids():
    armed = [now for now in positions(12, 3) if now.table.round]
    steps = {type(step) for now in armed for step in choice(now, "easy")}
    assert not steps & {Harm, Invade, Raid}
    assert any(isinstance(step, Harm) for now in armed for step in choice(now, "medium"))


@pytest.mark.parametrize("start", ["--afresh", "--ruleset=antsy-1"])
def test_training_writes_weights_of_the_shape_that_ships(tmp_path, start):
    out = tmp_path / "weights.npz"
    command = [
        sys.executable,
        "-m",
        "scripts.train_bot",
        "--batches=1",
        "--matches=5",
        start,
        f"--out={out}",
    ]
    subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
    assert [part.shape for part in load(out)] == [part.shape for part in trained(CURRENT)]


@pytest.mark.parametrize("mat", RULESETS)
def test_the_weights_that_ship_play_well(mat):
    """Far short of the arena's figures, but weights that do not fit the features win nothing."""
    assert arena([first_thought, site_bot("medium")], 20, ruleset=mat).wins[0].share > 0.5


@pytest.mark.parametrize("mat", RULESETS)
def test_the_weights_that_ship_start_two_players_level(mat):
    network = trained(RULESETS[mat])
    again = levelled(network, RULESETS[mat], Random(2), deals=30)
    assert again.last_bias == pytest.approx(network.last_bias, abs=0.15)


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_against_itself_it_finishes(level):
    assert arena([site_bot(level)] * 2, 25).finished == 25


@pytest.mark.parametrize("mat", RULESETS)
@pytest.mark.parametrize("bot", [first_thought, site_bot("medium")], ids=["hard", "medium"])
def test_it_finishes_against_a_player_who_does_nothing_and_does_not_toy_with_them(bot, mat):
    report = arena([bot, lambda turn, rng: turn.legal_steps[:1]], 8, ruleset=mat)
    assert report.finished == 8
    assert report.most_rounds <= 3 * RULESETS[mat].usual_rounds


def test_on_the_last_turn_hard_plays_for_the_place_and_no_turn_is_blamed():
    start = freeing(position(hand="egg_chamber", round=100), "dig")
    assert any(isinstance(step, Lay) for step in choice(start, "hard"))
    assert compare(start.view(0), [MoveBug("dig")], Random(1)) is None


def test_missing_a_win_is_judged_a_mistake_and_taking_it_is_not():
    view = nearly_done().view(0)
    winning = good_turn(view, Random(1))
    missed = compare(view, [MoveBug("rebuild")], Random(1))
    assert LAST_CHAMBER in missed.best
    assert missed.played_chance < missed.best_chance > 0.99
    assert compare(view, winning, Random(1)).best == winning


def test_winning_chances_add_up_and_end_with_the_winner():
    for match in MATCHES[:6]:
        for now in [*played(*match)[0][::6], played(*match)[0][-1]]:
            table = now.table
            chances = winning_chances([now.view(seat) for seat in range(table.players)])
            assert sum(chances) == pytest.approx(1)
            assert all(chances[seat] == 0 for seat in table.left)
            assert all(chances[seat] == 1 for seat in table.finished[:1])
