"""Plays a whole match of Antsy against the site's bot, with only the standard library.

python examples/play_antsy.py http://127.0.0.1:8000 TOKEN
"""

import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE, TOKEN = sys.argv[1:] if len(sys.argv) == 3 else sys.exit(__doc__)
SITE = SITE.rstrip("/")


def call(path: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    try:
        with urlopen(Request(f"{SITE}/api/v1{path}", data, headers), timeout=30) as response:
            return json.load(response)
    except HTTPError as error:
        sys.exit(json.load(error)["detail"])


def build_turn(match: Any) -> list[Any]:
    """Takes the first opening on offer, then previews its way through whatever builds."""
    steps = match["legal_steps"][:1]
    while True:
        body = {"turn": match["turn"], "steps": steps}
        preview = call(f"/matches/{match['id']}/turns/preview", body)
        if any(warning["code"] == "closes_colony" for warning in preview["warnings"]):
            return list(steps[:-1])
        useful = [s for s in preview["legal_steps"] if s["do"] in ("lay", "repair", "discard")]
        if not useful:
            return list(steps)
        steps = [*steps, useful[0]]


match = call("/matches", {"game": "antsy", "bots": ["easy"]})
print(f"Watch at {SITE}/matches/{match['id']}/")
while match["status"] == "active":
    if match["legal_steps"]:
        turn = {"turn": match["turn"], "steps": build_turn(match)}
        match = call(f"/matches/{match['id']}/turns", turn)
    else:
        time.sleep(0.1)
        match = call(f"/matches/{match['id']}")
for player in match["players"]:
    print(f"Place {player['place']}: {player['username']}")
