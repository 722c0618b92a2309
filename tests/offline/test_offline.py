"""The Python API and `antsite arena`."""

import json
import os
import re
import subprocess
import sys
from random import Random

import pytest

from games import offline
from games.offline import IllegalStep, MalformedStep, Match, arena, site_bot
from games.offline.report import Rate
from tests.support.site import ROOT

pytestmark = pytest.mark.once
GUIDE = (ROOT / "docs" / "clients" / "offline.md").read_text()


def idle(turn, rng):
    return turn.legal_steps[:1]


def under_way(players=2, turns=12):
    match, bot = Match(players, seed=7), site_bot("medium")
    for number in range(turns):
        match.play(bot(match.turn(), Random(number)))
    return match


@pytest.fixture
def run(tmp_path):
    def run(*args):
        env = {**os.environ, "ANTSITE_DATA_DIR": str(tmp_path / "data"), "PYTHONPATH": str(ROOT)}
        done = subprocess.run(
            [sys.executable, *args], cwd=tmp_path, env=env, capture_output=True, text=True
        )
        assert not (tmp_path / "data").exists()
        return done

    return run


@pytest.fixture
def command(run):
    return lambda *args: run(str(ROOT / "manage.py"), "arena", *args)


def test_the_guide_names_the_whole_api_and_its_code_runs_without_django(run):
    assert [name for name in offline.__all__ if f"`{name}" not in GUIDE] == []
    code = "\n".join(re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL))
    done = run("-c", f"{code}\nimport sys; assert 'django' not in sys.modules")
    assert done.returncode == 0, done.stderr
    assert "Wins" in done.stdout


def test_a_refused_turn_changes_nothing():
    match = under_way()
    before, opening = match.state(0), match.turn().legal_steps[0]
    with pytest.raises(IllegalStep) as refused:
        match.play([opening, opening])
    assert (refused.value.rule, refused.value.index) == ("one_opening", 1)
    with pytest.raises(MalformedStep):
        match.turn().then({"do": "dance"})
    assert match.state(0) == before == json.loads(json.dumps(before))
    assert match.state()["hand"] is None


def test_a_guess_looks_the_same_to_its_player_and_plays_on():
    turn = under_way(3).turn()
    guesses = [turn.guess(Random(number)) for number in range(5)]
    assert all(guess.state(turn.seat) == turn.state for guess in guesses)
    assert len({tuple(guess.state(turn.seat + 1)["hand"]) for guess in guesses}) > 1
    guesses[0].play(turn.legal_steps[:1])
    assert guesses[0].to_move == turn.seat + 1


def test_a_match_that_is_over_says_so():
    match = Match(seed=1)
    while match.to_move is not None:
        match.play(idle(match.turn(), None))
    assert match.places == (1, 1)
    with pytest.raises(ValueError, match="over"):
        match.turn()


def test_seats_rotate_and_wins_follow_the_bot():
    report = arena([idle, site_bot("easy"), idle], 6)
    assert [rate.share for rate in report.wins] == [0, 1, 0]
    assert [rate.share for rate in report.wins_by_seat] == pytest.approx([1 / 3] * 3)
    assert re.search(r"poison +0\.00", str(report))


def test_a_shared_first_place_is_half_a_win():
    report = arena([idle, idle], 2)
    assert (report.wins[0].share, report.finished, report.median_rounds) == (0.5, 0, 100)


def test_a_match_is_on_the_mat_that_it_is_given():
    mats = Match().turn().ruleset, Match(ruleset="antsy-1").turn().ruleset
    assert mats == ("antsy-2", "antsy-1")
    report = arena([idle, idle], 1, ruleset="antsy-1")
    assert "played on antsy-1" in str(report)
    assert (report.empty_turns, report.most_rounds, report.invasions) == (1, 100, 0)
    assert sum(report.segments.values()) == pytest.approx(1)


def test_intervals_are_wilsons():
    assert Rate.of(81, 263) == pytest.approx((0.308, 0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert Rate.of(0, 20) == pytest.approx((0, 0, 0.1611), abs=1e-4)


def test_the_command_gives_the_same_matches_with_any_number_of_jobs(command):
    bots = str(ROOT / "examples" / "offline_bot.py"), " Medium "
    one, two = (command(*bots, "--matches", "4", "--jobs", jobs) for jobs in "12")
    assert one.returncode == 0, one.stderr
    assert "0/4" in one.stderr
    assert all(word in one.stdout for word in ("4 played", "Seat", "sabotage", "collapse"))
    assert re.sub(r"\d+ ms *", "", one.stdout) == re.sub(r"\d+ ms *", "", two.stdout)


@pytest.mark.parametrize(
    ("args", "said"),
    [
        (["hard"], "2, 3 or 4"),
        (["hard", "brutal"], "easy, medium or hard"),
        (["hard", "missing.py"], "no file missing.py"),
        (["hard", "json:nothing"], "no function 'nothing'"),
        (["hard", "easy", "--ruleset", "antsy-9"], "antsy-2 or antsy-1"),
        (["hard", "easy", "--matches", "0"], "from 1"),
    ],
)
def test_bad_arguments_name_the_cause(command, args, said):
    done = command(*args)
    assert done.returncode == 2
    assert said in done.stderr
    assert "Traceback" not in done.stderr


def test_a_bot_that_breaks_a_rule_is_named_with_its_match(command, tmp_path):
    (tmp_path / "mine.py").write_text("def go(turn, rng): return [{'do': 'invade', 'seat': 1}]")
    done = command("easy", "mine:go", "--matches", "2", "--jobs", "2")
    assert done.returncode == 1
    assert "choosing your hill" in done.stderr
    assert "mine:go failed in seat 1, round 0 of match '0 0', playing [{'do'" in done.stderr
    assert "Traceback" not in done.stderr
