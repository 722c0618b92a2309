"""The process in which a bot thinks. Whatever the bot does there, the runner goes on."""

import json
import multiprocessing
import os
import runpy
import signal
import sys
import threading
import traceback
from contextlib import suppress
from io import TextIOWrapper
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random

from games.core.game_type import Json
from games.offline import IllegalStep, MalformedStep
from games.offline.bots import Bot, NamedBot, steps_of
from games.offline.seen import turn_from

_OUR_FILES = (str(Path(__file__).parents[1]) + os.sep, runpy.__file__, "<frozen")


def serve(name: str, pipe: Connection) -> None:
    """Sends None once the bot is loaded, then steps for each match. Text is a failure."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the runner's to answer
    threading.Thread(target=_end_with_the_runner, daemon=True).start()
    if isinstance(sys.stdout, TextIOWrapper):  # this process ends by a kill, which flushes nothing
        sys.stdout.reconfigure(line_buffering=True)
    with suppress(EOFError, OSError):
        try:
            bot = NamedBot(name)
        except BaseException as error:
            pipe.send(_described(error, "could not be loaded") if _frames(error) else str(error))
            return
        pipe.send(None)
        rng = Random()
        while True:
            pipe.send(_think(bot, pipe.recv(), rng))


def _think(bot: Bot, match: Json, rng: Random) -> list[Json] | str:
    try:
        turn = turn_from(match["state"], match["ruleset"])
    except (ValueError, KeyError) as error:
        return f"This version of antsite cannot read the match, so upgrade it: {error}"
    try:
        steps = steps_of(bot(turn, rng))
    except BaseException as error:
        return _described(error, "raised an error") if _frames(error) else _in_short(error)
    if not steps:
        return "The bot returned no steps, and a turn needs at least one."
    try:
        return turn.then(*steps).steps
    except (IllegalStep, MalformedStep) as error:
        shown = json.dumps(steps, default=repr, skipkeys=True)[:1000]
        return f"The bot's turn is illegal: {error} It played {shown}."


def _frames(error: BaseException) -> list[traceback.FrameSummary]:
    """Those in the author's own code."""
    frames = traceback.extract_tb(error.__traceback__)
    return [frame for frame in frames if not frame.filename.startswith(_OUR_FILES)]


def _described(error: BaseException, what: str) -> str:
    where = "".join(traceback.format_list(_frames(error)[-10:]))
    return f"The bot {what}:\n{where}{_in_short(error)}"


def _in_short(error: BaseException) -> str:
    return "".join(traceback.format_exception_only(error)).strip()


def _end_with_the_runner() -> None:
    """A bot that hangs would outlive a runner that was killed."""
    if runner := multiprocessing.parent_process():
        runner.join()
        os._exit(1)
