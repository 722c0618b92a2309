"""Accepts every Antsy invitation and plays its turns, with only the standard library.

python examples/antsy_bot.py http://127.0.0.1:8000 TOKEN
"""

import json
import random
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SITE, TOKEN = sys.argv[1:] if len(sys.argv) == 3 else sys.exit(__doc__)
HEADERS = {"Authorization": f"Bearer {TOKEN}", "Content-Type": "application/json"}


def call(path: str, body: object = None) -> Any:
    """Waits out limits and outages, since each request here is safe to repeat. {} is a refusal."""
    data = None if body is None else json.dumps(body).encode()
    while True:
        try:
            with urlopen(Request(f"{SITE.rstrip('/')}/api/v1{path}", data, HEADERS), None, 60) as r:
                return json.load(r)
        except (OSError, HTTPException) as error:
            print(f"{path}: {error}", file=sys.stderr)
            if isinstance(error, HTTPError) and error.code < 500 and error.code != 429:
                if error.code in (401, 403, 404) and not path.startswith("/matches/"):
                    sys.exit("Check the site's address and the token.")
                return {}
            time.sleep(int(getattr(error, "headers", {}).get("Retry-After", 1)))


def worth(state: Any, me: int) -> Any:
    """Chambers, room for each missing one, no harm, and an empty hand to draw into."""
    colony, ends = state["colonies"][me], [c["sides"] for c in state["claims"] if c["seat"] == me]
    built, sites = len(colony["chambers"]), sum(len(sides) == 1 for sides in ends)
    trouble = abs(7 - built - sites) + len(ends) - sites + 5 * (built < 7 and not sites)
    return 3 * built - trouble - 4 * colony["covered"] - 0.2 * len(state["hand"])


def plan(match: Any, steps: list[Any], options: list[Any]) -> Any:
    """The best turn that starts with `steps`, and its worth. It follows the best next step."""
    path, tried = f"/matches/{match['id']}/turns/preview", []
    for step in random.sample(options, min(len(options), 6)):  # previews count towards the limit
        if seen := call(path, {"turn": match["turn"], "steps": [*steps, step]}):
            tried.append((worth(seen["state"], match["you"]), [*steps, step], seen["legal_steps"]))
    tried.sort(key=lambda turn: -turn[0])
    longer = [plan(match, *turn[1:]) for turn in (tried[:1] if steps else tried)]
    return max(tried + longer, key=lambda turn: turn[0], default=(-99, steps))


cursor = None
while True:
    for match in call("/matches?invited=true&game=antsy&limit=100")["results"]:
        call(f"/matches/{match['id']}/join", {})
    for match in call("/matches?my_turn=true&limit=100")["results"]:
        steps = plan(match, [], match["legal_steps"])[1]
        call(f"/matches/{match['id']}/turns", {"turn": match["turn"], "steps": steps})
    # Any event is only a cue to look again. A cursor that has expired is refused, and so dropped.
    cursor = call(f"/events?after={cursor}&wait=25" if cursor else "/events").get("cursor")
