"""The site knows no game by name, so a new one needs only a line in the settings."""

import re
import subprocess
import sys

import pytest

from tests.support.site import ROOT

pytestmark = pytest.mark.once
NAMES = re.compile("antsy|speedy", re.IGNORECASE)
MAY_NAME_A_GAME = re.compile(r"/(antsy|speedy_ants|offline|runner|migrations)/|installed_games")


def test_a_third_game_passes_the_contract():
    arguments = (
        "--ds=tests.games.settings -p no:cacheprovider -k crumbs tests/games/test_contract.py"
    )
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments.split()],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    assert run.returncode == 0, run.stdout + run.stderr  # it is 5 if no test was chosen


def test_the_site_names_no_game():
    files = [
        path.relative_to(ROOT)
        for folder in (
            "accounts",
            "antsite",
            "games",
            "venue",
            "templates",
            "static/js",
            "static/css",
        )
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".html", ".txt", ".js", ".css")
    ]
    naming = {path.as_posix() for path in files if NAMES.search((ROOT / path).read_text())}
    assert "games/antsy/game.py" in naming
    assert {path for path in naming if not MAY_NAME_A_GAME.search(path)} == set()
