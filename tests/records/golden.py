"""Records that a site once wrote. They must verify for ever, so never write them again."""

import json
from pathlib import Path

ANTSY = Path(__file__).with_name("antsy_record_1.json")
RACE = Path(__file__).with_name("speedy_ants_record_1.json")


def load(path):
    return json.loads(path.read_text())
