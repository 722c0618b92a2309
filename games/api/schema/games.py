"""The shapes that depend on which games are installed."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, NotRequired, cast

from games.core.game_type import GameType, Option
from games.core.registry import GAMES
from games.core.shapes import Component, Shape, doc, enum, keyed, like, shape, union, words
from games.models import Closure
from games.queries.players import HeadToHead, Totals
from games.serializers.export import ExportJson
from games.serializers.match import TurnEntryJson
from games.serializers.ratings import ListingJson, RatingJson
from games.serializers.records import RecordJson, ResultJson

_AHEAD = Annotated[int, doc("Matches in which the caller was placed higher.")]
_NO_OPTIONS = Component("NoOptions", {"type": "object", "additionalProperties": False})


def game_shapes() -> Iterator[Shape]:
    games = GAMES.values()
    yield enum("Game", GAMES)
    yield enum("Ending", [*of_all_games("endings"), *Closure])
    yield enum("Rule", of_all_games("rules"))
    yield from of_all_games("enums")
    yield union("GameState", [game.shapes.state for game in games])
    yield union("GameOptions", [_options(game) for game in games])
    # A tournament that was stored before its game had any options has none.
    of_tournaments = [_options(game, in_tournament=True) for game in games]
    yield union("TournamentOptions", [_NO_OPTIONS, *of_tournaments])
    yield union("Step", of_all_games("steps"), "do")
    yield union("Effect", of_all_games("effects"), "type")
    yield union("HistoryEntry", [TurnEntryJson, *of_all_games("entries")], "kind")
    yield union("MatchRecord", [_record(game) for game in games], "game")
    yield union("Review", [_review(game) for game in games if game.shapes.review], "game")
    exported = {name: hint for game in games for name, hint in game.shapes.export.items()}
    yield shape("Export", ExportJson, **exported)
    yield keyed("RatingByGame", GAMES, RatingJson)
    yield keyed("ListingByGame", GAMES, ListingJson)
    yield keyed("RecordByGame", GAMES, shape("Record", Totals))
    yield keyed("HeadToHeadByGame", GAMES, shape("HeadToHead", HeadToHead, ahead=_AHEAD))


def of_all_games(part: str) -> list[Any]:
    return [each for game in GAMES.values() for each in getattr(game.shapes, part)]


def _prefix(game: GameType[Any]) -> str:
    return game.shapes.prefix or game.name.title().replace("_", "")


def _options(game: GameType[Any], name: str = "Options", *, in_tournament: bool = False) -> Any:
    offered = {
        k: each for k, each in game.options.items() if each.in_tournaments or not in_tournament
    }
    if not offered:
        return _NO_OPTIONS
    name = name if offered == game.options else f"Tournament{name}"
    fields = {key: _option(each) for key, each in offered.items()}
    if not all(each.formerly for each in offered.values()):  # or it would match `NoOptions` too
        fields |= {key: NotRequired[fields[key]] for key in offered if offered[key].formerly}
    return shape(_prefix(game) + name, **fields)


def _option(option: Option) -> Any:
    if option.allowed is None or isinstance(option.allowed, range):
        return Annotated[bool if option.allowed is None else int, doc(option.help_text)]
    absent = f" If absent, `{option.formerly}`." if option.formerly else ""
    return Annotated[str, doc(option.help_text + absent, enum=list(option.allowed))]


def _record(game: GameType[Any]) -> Any:
    prefix, own = _prefix(game), game.shapes
    ending = Annotated[str, words(f"{prefix}Ending", [*own.endings, *Closure])]
    fields = {
        "game": Literal[game.name],
        "options": Annotated[Any, like(_options(game, "RecordOptions"))],
        "result": shape(f"{prefix}RecordResult", ResultJson, ended_by=ending, **own.result) | None,
    }
    return shape(f"{prefix}Record", RecordJson, **fields, **own.record)


def _review(game: GameType[Any]) -> Any:
    about = shape("About", match=str, game=Literal[game.name])
    return shape(f"{_prefix(game)}Review", about, cast(type, game.shapes.review))
