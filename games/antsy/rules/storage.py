"""Positions to and from the JSON that the database keeps. Old rows must always load."""

from typing import Any

from games.antsy.rules.board import Board, Laid
from games.antsy.rules.grid import HILLS_FOR_PLAYERS
from games.antsy.rules.position import Position, Stakes
from games.antsy.rules.rondel import Rondel
from games.antsy.rules.ruleset import RULESETS
from games.antsy.rules.table import Ending, Invasion, Tabletop
from games.antsy.rules.tiles import Tile, Tiles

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
