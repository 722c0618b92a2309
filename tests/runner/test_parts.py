"""The runner's own judgement, with no site."""

import json
import multiprocessing
import subprocess
import sys
from random import Random

import pytest

from games.offline import Match, site_bot
from games.offline.seen import turn_from
from games.runner.thinkers import BotFailed, Thinkers
from tests.runner.conftest import limits
from tests.support.site import ROOT

pytestmark = pytest.mark.once

AL, ROBOT = ({"id": n, "username": name, "is_bot": n > 1} for n, name in ((1, "Al"), (2, "robot")))
TABLE = {
    "game": "antsy",
    "ruleset": "antsy-2",
    "seats": 2,
    "rated": False,
    "turn_seconds": 600,
    "creator": 1,
    "players": [AL],
    "invited": [ROBOT],
}


@pytest.mark.parametrize(("players", "ruleset"), [(2, "antsy-1"), (3, "antsy-2"), (4, "antsy-2")])
def test_a_turn_from_a_sites_state_is_the_arenas_turn(players, ruleset):
    match, rng = Match(players, 1, ruleset=ruleset), Random(1)
    while match.to_move is not None:
        turn = match.turn()
        assert turn_from(json.loads(json.dumps(turn.state)), ruleset)._view == turn._view
        match.play(site_bot("medium")(turn, rng))


@pytest.mark.parametrize(
    ("options", "change", "is_challenged"),
    [
        ("--min-turn-seconds 600", {"turn_seconds": 599}, True),
        ("--max-turn-seconds 600", {"turn_seconds": None}, True),
        ("--only casual", {"rated": True}, True),
        ("--only people", {"players": [{**AL, "is_bot": True}]}, True),
        ("--from @AL --from bo", {"players": [{**AL, "username": "cy"}]}, False),
        ("--seats 2 --seats 3", {"seats": 4}, True),
        ("--ruleset antsy-2", {"ruleset": "antsy-1"}, True),
        ("", {"ruleset": "antsy-99"}, True),
    ],
)
def test_each_limit_lets_one_table_through_and_stops_another(options, change, is_challenged):
    set_by_author = limits(options)
    assert set_by_author.against_table(TABLE, 2, []) is None
    assert set_by_author.against_table(TABLE | change, 2, [])
    said = set_by_author.presence()
    assert said["challenges"] == is_challenged
    assert not set_by_author.against_table(TABLE | {"turn_seconds": said["turn_seconds"]}, 2, [])


@pytest.mark.parametrize(
    "option", ["--only rated", "--only bots", "--seats 3", "--ruleset antsy-1"]
)
def test_a_bot_that_would_decline_the_lobbys_table_shows_no_button(option):
    assert limits(option).against_table(TABLE, 2, []) in (option, option.split()[0])
    assert not limits(option).presence()["challenges"]


def test_a_turn_that_comes_as_it_stops_starts_no_process():
    before, thinkers = set(multiprocessing.active_children()), Thinkers("easy", 1, 600)
    thinkers.close()
    with pytest.raises(BotFailed, match="stopping"):
        thinkers.think({}, float("inf"))
    assert set(multiprocessing.active_children()) <= before


def test_the_small_install_has_all_that_its_commands_import():
    script = """
import sys
before = set(sys.modules)
import antsite.cli, antsite.verify, games.offline.command, games.runner.command
import games.antsy.record, games.speedy_ants.record
for name in set(sys.modules) - before:
    if "site-packages" in (getattr(sys.modules[name], "__file__", None) or ""):
        print(name.partition(".")[0])
"""
    used = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    pins = (ROOT / "requirements-bot.txt").read_text().splitlines()
    assert set(pins) <= set((ROOT / "requirements.txt").read_text().splitlines())
    assert "numpy" in used
    assert set(used) - {"typing_extensions"} <= {pin.partition("==")[0] for pin in pins}
