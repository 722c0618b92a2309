"""What a bot is, and finding one by name."""

import importlib
import os
import runpy
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from random import Random

from games.antsy.bots.levels import choose_turn
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import take_steps
from games.core.game_type import BOT_LEVELS, Json
from games.offline.match import Turn

Bot = Callable[[Turn, Random], Turn | Iterable[Json]]

_MOST_STEPS = 100  # far more than is legal, so that an endless generator is only an illegal turn


def site_bot(level: str) -> Callable[[Turn, Random], Turn]:
    """The bot plays the whole turn, ignoring any steps already taken."""
    if (tidy := level.strip().lower()) not in BOT_LEVELS:
        raise ValueError(f"There is no level {level!r}. Choose easy, medium or hard.")
    return _SiteBot(tidy)


def steps_of(answer: object) -> list[Json]:
    if isinstance(answer, Turn):
        return answer.steps
    if isinstance(answer, Iterable) and not isinstance(answer, dict | str):
        return list(islice(answer, _MOST_STEPS))
    raise TypeError(f"A bot must return a Turn or a list of steps, not {answer!r}.")


def name_of(bot: Bot) -> str:
    if isinstance(bot, _SiteBot | NamedBot):
        return bot.name
    return getattr(bot, "__name__", type(bot).__name__)


@dataclass(frozen=True)
class _SiteBot:
    name: str

    def __call__(self, turn: Turn, rng: Random) -> Turn:
        view = turn._view
        return Turn(view, take_steps(Draft.begin(view), choose_turn(view, rng, self.name)))


@dataclass(frozen=True)
class NamedBot:
    """A level, `FILE.py[:FUNCTION]` or `MODULE:FUNCTION`. Each process loads it for itself."""

    name: str

    def __post_init__(self) -> None:
        _load(self.name)

    def __call__(self, turn: Turn, rng: Random) -> Turn | Iterable[Json]:
        return _load(self.name)(turn, rng)


@cache
def _load(name: str) -> Bot:
    source, _, function = (f"{name}:play" if name.endswith(".py") else name).rpartition(":")
    if not source:
        try:
            return site_bot(name)
        except ValueError as error:
            raise ValueError(f"{error} For your own bot, give FILE.py:FUNCTION.") from None
    bot: Bot | None = _names_in(source).get(function)
    if not callable(bot):
        raise ValueError(f"{source} has no function {function!r}.")
    return bot


def _names_in(source: str) -> dict[str, Bot]:
    if source.endswith(".py"):
        if not Path(source).is_file():
            raise ValueError(f"There is no file {source}.")
        sys.path.append(os.fspath(Path(source).resolve().parent))  # for the modules beside it
        return runpy.run_path(source, run_name=Path(source).stem)
    sys.path.append(os.fspath(Path.cwd()))
    try:
        return vars(importlib.import_module(source))
    except ModuleNotFoundError as error:
        raise ValueError(f"{error}.") from None
