"""Plays a whole race of Speedy Ants. It needs `pip install websockets`.

python examples/speedy_ants_client.py http://127.0.0.1:8000 TOKEN [MATCH_ID]

With no id it races the site's bot. Use a bot account: a person who is this fast gets flagged.
"""

import argparse
import json
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import ConnectionClosed, InvalidHandshake
from websockets.sync.client import ClientConnection, connect

RECONNECTIONS = 60  # a second apart, since a player who is away for a minute is timed out


def take_seat(site: str, headers: dict[str, str], match_id: str | None) -> Any:
    path = f"/matches/{match_id}/join" if match_id else "/matches"
    body = {} if match_id else {"game": "speedy_ants", "bots": ["easy"]}
    headers = {**headers, "Content-Type": "application/json"}
    request = Request(f"{site}/api/v1{path}", json.dumps(body).encode(), headers)
    try:
        with urlopen(request, timeout=30) as response:
            return json.load(response)
    except OSError as error:
        if isinstance(error, HTTPError) and "json" in error.headers.get_content_type():
            sys.exit(json.load(error)["detail"])
        sys.exit(f"{site}: {error}")


def right_card(match: Any) -> int:
    """The ant's value, plus one for each ant of its colour that has been won."""
    ant, won = match["state"]["ant"], match["state"]["won"]
    piles = won if match["options"]["count"] == "table" else [won[match["you"]]]
    return int(ant["value"] + sum(a["colour"] == ant["colour"] for pile in piles for a in pile))


def next_move(match: Any) -> dict[str, Any] | None:
    """A snapshot says all that there is to know, so this also works after reconnecting."""
    state = match["state"]
    if state and state["phase"] == "ready" and match["you"] not in state["ready"]:
        return {"type": "ready"}
    if state and state["phase"] == "race" and not state["grabbed"]:
        return {"type": "grab", "round": state["round"], "card": right_card(match)}
    return None


def race(socket: ClientConnection) -> Any:
    """Returns the match once it is over."""
    last_move = None
    while True:
        frame = json.loads(socket.recv())
        if frame["type"] == "ping":  # at once, since it measures the allowance for our line
            socket.send(json.dumps({"type": "pong", "id": frame["id"]}))
        elif frame["type"] == "verdict":
            winner = "nobody" if frame["winner"] is None else f"seat {frame['winner']}"
            print(f"Round {frame['round']}: {winner} wins the {frame['ant']['colour']} ant")
        elif frame["type"] == "error":
            print(frame["detail"], file=sys.stderr)
            if frame["code"] == "unavailable" and last_move:
                socket.send(json.dumps(last_move))
        elif frame["type"] == "snapshot":
            if frame["match"]["ended_by"]:
                return frame["match"]
            if (move := next_move(frame["match"])) and move != last_move:
                socket.send(json.dumps(last_move := move))


def race_through_cuts(address: str, headers: dict[str, str]) -> Any:
    for _ in range(RECONNECTIONS):
        try:
            with connect(address, additional_headers=headers) as socket:
                return race(socket)
        except (OSError, ConnectionClosed, InvalidHandshake) as error:
            print(f"Connecting again: {error}", file=sys.stderr)
            time.sleep(1)
    sys.exit("The site cannot be reached.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a whole race of Speedy Ants.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("token")
    parser.add_argument("match_id", nargs="?", help="a table to join, instead of racing a bot")
    args = parser.parse_args()
    site, headers = args.site.rstrip("/"), {"Authorization": f"Bearer {args.token}"}

    match = take_seat(site, headers, args.match_id)
    if match["game"] != "speedy_ants":
        sys.exit("That match is not Speedy Ants.")
    print(f"Watch at {site}/matches/{match['id']}/")
    match = race_through_cuts(f"{site.replace('http', 'ws', 1)}/ws/matches/{match['id']}", headers)
    print(f"Ended by {match['ended_by']}")
    for player in match["players"]:
        if player["place"]:
            print(f"Place {player['place']}: {player['username']} (seat {player['seat']})")


if __name__ == "__main__":
    main()
