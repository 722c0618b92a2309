"""Play your Antsy matches in a terminal, with only the standard library.

python examples/terminal_client.py http://127.0.0.1:8000 TOKEN

It holds no rules: each choice on offer is one of the site's `legal_steps`.
"""

import argparse
import json
import sys
from contextlib import suppress
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TUNNELS = {
    **{"NS": "│", "EW": "─", "NE": "└", "ES": "┌", "SW": "┐", "NW": "┘"},
    **{"NES": "├", "ESW": "┬", "NSW": "┤", "NEW": "┴", "NESW": "┼"},
}
CHAMBERS = {
    "egg_chamber": "E",
    "larvae_chamber": "L",
    "waste_chamber": "W",
    "food_storage": "F",
    "queens_chamber": "Q",
    "army_barracks": "A",
    "worker_dorms": "D",
}
HILLS = {"N": "^", "E": ">", "S": "v", "W": "<"}
LEGEND = """\
Chambers: Egg Larvae Waste Food Queen's Army Dorms, in lower case if face down. x dead end
^ > v < hill, # mat, ? open end. After a mark: its owner's seat, and ! for a hazard."""
STEPS = {
    "settle": "settle on the {hill} hill",
    "move_bug": "move a bug to {to}",
    "lay": "lay {tile} at ({x}, {y}), open to {openings}",
    "harm": "play {tile} on ({x}, {y})",
    "repair": "repair ({x}, {y}) with {tile}, open to {openings}",
    "invade": "invade seat {seat}",
    "repel": "repel seat {seat}",
    "raid": "raid ({x}, {y})",
    "forbid": "forbid {segment}",
    "discard": "discard {tile}",
    "salvage": "salvage {tile}, giving {give}",
    "dig_out": "dig out ({x}, {y})",
}


class Refused(Exception):
    """Its message is for the player."""


@dataclass
class Site:
    address: str
    token: str

    def call(self, path: str, body: object = None) -> Any:
        url = f"{self.address.rstrip('/')}/api/v1{path}"
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        try:
            with urlopen(Request(url, data, headers), timeout=30) as response:
                return json.load(response)
        except (OSError, HTTPException) as error:
            if isinstance(error, HTTPError) and "json" in error.headers.get_content_type():
                raise Refused(json.load(error)["detail"]) from None
            raise Refused(f"{self.address}: {error}") from None

    def matches(self, query: str) -> list[Any]:
        page = self.call(f"/matches?game=antsy&{query}")
        found = list(page["results"])
        while page["next"]:
            page = self.call(page["next"].partition("/api/v1")[2])
            found += page["results"]
        return found


def words(names: list[str]) -> str:
    return ", ".join(names).replace("_", " ") or "none"


def describe(step: Any) -> str:
    text = STEPS[step["do"]].format(**step).replace("_", " ")
    if step.get("mulligan"):
        text += ", and draw a new hand"
    if step.get("infect"):
        text += ", moving the infection to ({x}, {y})".format(**step["infect"])
    return text


def tile_mark(laid: Any) -> str:
    mark = TUNNELS.get(laid["openings"]) or CHAMBERS.get(laid["tile"], "x")
    return (
        f"{mark.lower() if laid['face_down'] else mark}{laid['seat']}{'!' * bool(laid['hazard'])}"
    )


def draw_board(state: Any) -> str:
    marks = {(x, y): "#" for x in (-1, 0, 1) for y in (-1, 0, 1)}
    for hill in state["hills"]:
        owner = "" if hill["seat"] is None else hill["seat"]
        marks[hill["x"], hill["y"]] = f"{HILLS[hill['opens']]}{owner}"
    marks |= {(claim["x"], claim["y"]): f"?{claim['seat']}" for claim in state["claims"]}
    marks |= {(laid["x"], laid["y"]): tile_mark(laid) for laid in state["board"]}
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*marks, strict=True))
    lines = [" y\\x " + "".join(f"{x:<4}" for x in columns)]
    lines += [f"{y:>3}  " + "".join(f"{marks.get((x, y), '.'):<4}" for x in columns) for y in rows]
    return "\n".join(line.rstrip() for line in lines)


def show(match: Any, state: Any) -> None:
    print(f"\n{draw_board(state)}\n{LEGEND}\n")
    for player, colony in zip(match["players"], state["colonies"], strict=True):
        you = " (you)" if player["seat"] == match["you"] else ""
        print(
            f"Seat {player['seat']}, {player['username']}{you}. Open ends: {colony['open_ends']}. "
            f"Chambers: {words(colony['chambers'])}."
        )
    for laid in state["board"]:
        if laid["hazard"]:
            print("There is {hazard} on ({x}, {y}).".format(**laid))
    for invasion in state["invasions"]:
        print("Seat {raider} has invaded seat {victim}.".format(**invasion))
    print(
        "The bugs are on {black} and {white}; {forbidden} is forbidden.".format(**state["rondel"])
    )
    print(f"Your hand: {words(state['hand'])}")


def summary(match: Any) -> str:
    names = " v ".join(player["username"] for player in (*match["players"], *match["invited"]))
    if match["ended_by"]:
        winners = [player["username"] for player in match["players"] if player["place"] == 1]
        return f"{names}: over ({match['ended_by']}). First place: {', '.join(winners) or 'nobody'}"
    if match["legal_steps"]:
        return f"{names}: your turn" + (f", until {match['deadline']}" if match["deadline"] else "")
    return f"{names}: waiting for {'players' if match['status'] == 'open' else 'their turn'}"


def choose(choices: list[str], keys: dict[str, str]) -> int | str:
    """The index of a choice, or one of the keys."""
    answers: dict[str, int | str] = {key: key for key in keys}
    for index, choice in enumerate(choices):
        print(f"{index + 1:>3}. {choice}")
        answers[str(index + 1)] = index
    print("   ".join(f"[{key}] {meaning}" for key, meaning in keys.items()))
    while (typed := input("> ").strip().rstrip(".").lower()) not in answers:
        print("Type one of the numbers or letters above.")
    return answers[typed]


def play_turn(site: Site, match: Any) -> bool:
    """Says whether a turn was played. Nothing is stored until it is confirmed."""
    path = f"/matches/{match['id']}/turns"
    steps: list[Any] = []
    while True:
        turn = {"turn": match["turn"], "steps": steps}
        seen = site.call(f"{path}/preview", turn) if steps else match
        show(match, seen["state"])
        if steps:
            print(f"This turn: {'; '.join(map(describe, steps))}")
        for warning in seen.get("warnings", []):
            print(f"If you confirm now: {warning['detail']}")
        keys = {"u": "undo", "c": "confirm the turn"} if steps else {}
        answer = choose([describe(step) for step in seen["legal_steps"]], keys | {"b": "back"})
        if isinstance(answer, int):
            steps.append(seen["legal_steps"][answer])
        elif answer == "u":
            steps.pop()
        elif answer == "c":
            site.call(path, turn)
            print("Turn played.")
            return True
        else:
            return False


def visit(site: Site, match_id: str) -> None:
    while True:
        match = site.call(f"/matches/{match_id}")
        print(f"\n{summary(match)}")
        if match["turn"]:
            after = f"?after={match['turn'] - match['seats']}" * (match["turn"] >= match["seats"])
            for entry in site.call(f"/matches/{match_id}/turns{after}")["results"]:
                done = "; ".join(map(describe, entry["steps"])) or entry["kind"]
                print(f"Seat {entry['seat']} last played: {done}")
        if match["legal_steps"]:
            if not play_turn(site, match):
                return
            continue
        if match["state"]:
            show(match, match["state"])
        if choose([], {"r": "refresh", "b": "back"}) == "b":
            return


def lobby(site: Site) -> None:
    while True:
        mine = [*site.matches("mine=true&status=active"), *site.matches("mine=true&status=open")]
        mine.sort(key=lambda match: (not match["legal_steps"], match["deadline"] or "never"))
        mine += site.call("/matches?game=antsy&mine=true&status=finished&limit=3")["results"]
        invited = site.matches("invited=true")
        print("\nYour matches" if mine or invited else "\nYou have no matches.")
        choices = [*map(summary, mine), *(f"Accept: {summary(match)}" for match in invited)]
        answer = choose(choices, {"n": "new match against a bot", "r": "refresh", "q": "quit"})
        try:
            if answer == "q":
                return
            if answer == "n":
                visit(site, site.call("/matches", {"game": "antsy", "bots": ["easy"]})["id"])
            elif isinstance(answer, int):
                match = [*mine, *invited][answer]
                if match in invited:
                    site.call(f"/matches/{match['id']}/join", {})
                visit(site, match["id"])
        except Refused as refusal:
            print(refusal)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play your Antsy matches in a terminal.")
    parser.add_argument("site", help="such as http://127.0.0.1:8000")
    parser.add_argument("token")
    args = parser.parse_args()
    try:
        with suppress(EOFError, KeyboardInterrupt):
            lobby(Site(args.site, args.token))
    except Refused as refusal:
        sys.exit(str(refusal))


if __name__ == "__main__":
    main()
