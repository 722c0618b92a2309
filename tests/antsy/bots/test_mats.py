"""A mat is data: nothing assumes antsy-1's segments, their number or their order."""

import subprocess
import sys
from random import Random

import pytest

from games.antsy.bots import search
from games.antsy.bots.advice import good_turn
from games.antsy.bots.reasons import reasons
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.ruleset import RULESETS
from games.core.game_type import BOT_LEVELS
from games.core.registry import GAMES
from games.offline import arena, site_bot
from tests.antsy.support.advice import play_on
from tests.antsy.support.mats import EIGHT, FIVE
from tests.antsy.support.reviews import Queue, path_of
from tests.support import client
from tests.support.site import ROOT


@pytest.fixture(autouse=True)
def more_mats(monkeypatch):
    monkeypatch.setattr(search, "TURNS_IMAGINED", 8)
    for mat in (EIGHT, FIVE):
        monkeypatch.setitem(RULESETS, mat.name, mat)


@pytest.fixture
def on_eight(monkeypatch):
    options = GAMES["antsy"].options
    monkeypatch.setitem(options, "ruleset", options["ruleset"]._replace(default=EIGHT.name))
    # The published document lists only the segments of the site's own mats.
    monkeypatch.setattr(client, "check_against_openapi", lambda *answer: None)


@pytest.mark.once
@pytest.mark.parametrize("mat", [EIGHT, FIVE], ids=lambda mat: mat.name)
def test_all_three_bots_finish_matches_in_the_arena(mat):
    found = arena([site_bot(level) for level in BOT_LEVELS], 3, ruleset=mat.name)
    assert found.finished == 3
    rows = dict(line.split() for line in str(found).split("\n\n")[3].splitlines()[1:])
    assert tuple(rows) == mat.segment_names
    assert "0.0%" not in rows.values()


@pytest.mark.once
def test_a_match_is_played_and_reviewed_through_the_api(on_eight, al, bo, monkeypatch):
    queue, (match, seated) = Queue(monkeypatch), client.start(al, bo)
    match = play_on(match, seated)
    assert match["ended_by"] == "colony"
    assert "scout_out" in [entry["steps"][0].get("to") for entry in al.history(match)]
    assert len(al.get("/rulesets/eight")["segments"]) == 8
    al.post(path_of(match), expect=202)
    queue.run_all()
    assert all(player["judged"] for player in al.get(path_of(match))["players"])


@pytest.mark.once
def test_hints_can_be_played_and_their_reasons_fit_the_mat():
    position, said = deal(EIGHT, 2, "hints"), []
    while (seat := position.table.to_move) is not None:
        steps = good_turn(position.view(seat), Random(position.turn))
        said += reasons(position.view(seat), steps)
        position = play(position, Move(seat, "turn", steps), "hints")
    fastest = {sentence.split(",")[0] for sentence in said if "fastest way" in sentence}
    assert fastest == {"Keeps Scout out"}


def test_a_segment_of_another_mat_is_refused(al, bo):
    match, (first, _) = client.start_past_setup(al, bo)
    refusal = first.play(match, [{"do": "move_bug", "to": "scout_out"}], expect=422)
    assert (refusal["rule"], "dig, sabotage" in refusal["detail"]) == ("no_such_segment", True)


@pytest.mark.once
def test_the_api_schema_follows_the_mats(tmp_path):
    script = """
from dataclasses import replace
import django
from games.antsy.rules.ruleset import RULESETS, Allowance, Segment
from tests.antsy.support.mats import EIGHT
long = Segment("long", "red", (Allowance(("salvage",), 40),))
RULESETS["long"] = replace(EIGHT, segments=(*EIGHT.segments, long))
django.setup()
from drf_spectacular.generators import SchemaGenerator
shapes = SchemaGenerator().get_schema(public=True)["components"]["schemas"]
print(shapes["PlayTurn"]["properties"]["steps"]["maxItems"], *shapes["Segment"]["enum"])
"""
    env = {"DJANGO_SETTINGS_MODULE": "antsite.settings", "ANTSITE_DATA_DIR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=env, text=True)
    assert set(printed.split()) == {"41", "long", *EIGHT.segment_names}
