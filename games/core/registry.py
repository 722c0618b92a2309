"""The games that the settings list, by name and in their order. It is filled as Django starts."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from games.core.game_type import GameType

GAMES: dict[str, GameType[Any]] = {}


def register_games(packages: Iterable[str]) -> None:
    games = [import_module(f"{package}.game").GAME for package in packages]
    GAMES.update((game.name, game) for game in games)


def game_choices() -> list[tuple[str, str]]:
    return [(game.name, game.label) for game in GAMES.values()]


def game_names(*, is_live: bool) -> list[str]:
    return [game.name for game in GAMES.values() if game.is_live == is_live]


def table_sizes() -> range:
    """From the smallest of any game to the largest."""
    sizes = [size for game in GAMES.values() for size in game.seats]
    return range(min(sizes), max(sizes) + 1)
