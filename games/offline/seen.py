"""A turn from the match that a site sent, so that a bot previews its steps without asking."""

from games.antsy import NAME
from games.antsy.rules.board import Board, Hill, Laid
from games.antsy.rules.ruleset import RULESETS, Rondel
from games.antsy.rules.table import Draft, Invasion, Tabletop, View
from games.antsy.rules.tiles import Tile
from games.core.game_type import Json
from games.offline.match import Turn, ruleset_named

GAME = NAME
RULESET_NAMES = tuple(RULESETS)  # the newest first


def turn_from(state: Json, ruleset: str) -> Turn:
    """`state` is the mover's own."""
    hills = tuple(Hill(h["name"], (h["x"], h["y"]), h["opens"], h["seat"]) for h in state["hills"])
    table = Tabletop(
        ruleset=ruleset_named(ruleset),
        players=len(state["hand_sizes"]),
        board=Board(hills, {(laid["x"], laid["y"]): _laid(laid) for laid in state["board"]}),
        rondel=Rondel(*(state["rondel"][name] for name in Rondel._fields)),
        to_move=state["to_move"],
        round=state["round"],
        invasions=tuple(Invasion(each["raider"], each["victim"]) for each in state["invasions"]),
        discards=tuple(map(Tile, state["discards"])),
        finished=tuple(state["finished"]),
        left=tuple(state["left"]),
    )
    hand, sizes = tuple(map(Tile, state["hand"])), tuple(state["hand_sizes"])
    view = View(table, state["to_move"], hand, sizes, state["deck_size"])
    return Turn(view, Draft.begin(view))


def _laid(laid: Json) -> Laid:
    hazard = laid["hazard"] and Tile(laid["hazard"])
    return Laid(laid["seat"], Tile(laid["tile"]), laid["openings"], laid["face_down"], hazard)
