"""The whole state of a match, hidden tiles included, and the JSON in which it is stored.

Whatever has been stored must always load.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from games.antsy.rules.board import HILLS_FOR_PLAYERS, Board, Laid
from games.antsy.rules.ruleset import RULESETS, Rondel
from games.antsy.rules.table import Ending, Invasion, Tabletop, View
from games.antsy.rules.tiles import Tile, Tiles, as_hand


class Stakes(StrEnum):
    """Decides what leaving during setup means."""

    CASUAL = "casual"
    RATED = "rated"
    TOURNAMENT = "tournament"


@dataclass(frozen=True)
class Position:
    table: Tabletop
    hands: tuple[Tiles, ...]
    deck: Tiles  # drawn from the front
    stakes: Stakes = Stakes.CASUAL
    turn: int = 0  # entries in the history

    def view(self, seat: int | None) -> View:
        return View(
            table=self.table,
            seat=seat,
            hand=None if seat is None else self.hands[seat],
            hand_sizes=tuple(len(hand) for hand in self.hands),
            deck_size=len(self.deck),
        )

    def with_hand(self, seat: int, hand: Tiles) -> "Position":
        return replace(self, hands=(*self.hands[:seat], as_hand(hand), *self.hands[seat + 1 :]))


_tile = {tile.value: tile for tile in Tile}.__getitem__  # ten times as quick as calling the enum


def position_to_json(position: Position) -> dict[str, Any]:
    table = position.table
    return {
        "ruleset": table.ruleset.name,
        "stakes": position.stakes,
        "turn": position.turn,
        "hands": [list(hand) for hand in position.hands],
        "deck": list(position.deck),
        "hills": {hill.name: hill.seat for hill in table.board.hills},
        "board": [[*cell, *laid] for cell, laid in sorted(table.board.tiles.items())],
        "rondel": table.rondel._asdict(),
        "to_move": table.to_move,
        "round": table.round,
        "invasions": [invasion._asdict() for invasion in table.invasions],
        "discards": list(table.discards),
        "finished": list(table.finished),
        "left": list(table.left),
        "ending": table.ending,
        "aborted": table.aborted,
    }


def position_from_json(data: dict[str, Any]) -> Position:
    players = len(data["hands"])
    hills = tuple(h._replace(seat=data["hills"][h.name]) for h in HILLS_FOR_PLAYERS[players])
    tiles = {
        (x, y): Laid(seat, _tile(tile), openings, face_down, hazard and _tile(hazard))
        for x, y, seat, tile, openings, face_down, hazard in data["board"]
    }
    table = Tabletop(
        ruleset=RULESETS[data["ruleset"]],
        players=players,
        board=Board(hills, tiles),
        rondel=Rondel(**data["rondel"]),
        to_move=data["to_move"],
        round=data["round"],
        invasions=tuple(Invasion(**invasion) for invasion in data["invasions"]),
        discards=_tiles(data["discards"]),
        finished=tuple(data["finished"]),
        left=tuple(data["left"]),
        ending=data["ending"] and Ending(data["ending"]),
        aborted=data["aborted"],
    )
    hands = tuple(_tiles(hand) for hand in data["hands"])
    return Position(table, hands, _tiles(data["deck"]), Stakes(data["stakes"]), data["turn"])


def _tiles(names: list[str]) -> Tiles:
    return tuple(map(_tile, names))
