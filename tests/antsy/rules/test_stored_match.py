"""A stored match must replay to its stored position for ever. Never regenerate the file."""

import json
from pathlib import Path

from games.antsy.rules.moves import Move, deal, replay
from games.antsy.rules.position import position_from_json
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.steps import step_from_json


def test_an_antsy_1_match_still_replays():
    stored = json.loads(Path(__file__).with_name("antsy_1_match.json").read_text())
    history = [
        Move(seat, kind, list(map(step_from_json, steps)))
        for seat, kind, steps in stored["history"]
    ]
    end = position_from_json(stored["position"])
    start = deal(RULESETS["antsy-1"], len(end.hands), stored["seed"], end.stakes)
    assert replay(start, history, stored["seed"]) == end
