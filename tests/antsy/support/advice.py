"""Good turns for tests to play: the site's bot, fed only what the API shows."""

from random import Random

from games.antsy.bots.levels import choose_turn
from games.antsy.rules.board import Board, Hill, Laid
from games.antsy.rules.ruleset import RULESETS, Rondel
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Invasion, Tabletop, View
from games.antsy.rules.tiles import Tile


def advised_steps(match, level="medium"):
    return [
        step_to_json(step) for step in choose_turn(view_of(match), Random(match["turn"]), level)
    ]


def view_of(match):
    state = match["state"]
    hills = tuple(Hill(h["name"], (h["x"], h["y"]), h["opens"], h["seat"]) for h in state["hills"])
    tiles = {
        (t["x"], t["y"]): Laid(
            t["seat"],
            Tile(t["tile"]),
            t["openings"],
            t["face_down"],
            t["hazard"] and Tile(t["hazard"]),
        )
        for t in state["board"]
    }
    table = Tabletop(
        RULESETS[match["ruleset"]],
        match["seats"],
        Board(hills, tiles),
        Rondel(**state["rondel"]),
        to_move=state["to_move"],
        round=state["round"],
        invasions=tuple(Invasion(**invasion) for invasion in state["invasions"]),
        discards=tuple(map(Tile, state["discards"])),
        finished=tuple(state["finished"]),
        left=tuple(state["left"]),
    )
    hand = tuple(map(Tile, state["hand"]))
    return View(table, match["you"], hand, tuple(state["hand_sizes"]), state["deck_size"])


def play_on(match, seated, turns=1000):
    """Plays until the match ends, or for this many turns."""
    for _ in range(turns):
        if match["status"] != "active":
            break
        mover = seated[match["state"]["to_move"]]
        match = mover.view(match)
        match = mover.play(match, advised_steps(match))
    return match
