"""Bots against each other, with the seats rotated."""

import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from tqdm import tqdm

from games.antsy.rules.ruleset import CURRENT
from games.core.game_type import Json
from games.offline.bots import Bot, name_of, steps_of
from games.offline.match import Match, Turn, ruleset_named
from games.offline.report import MatchResult, Report


def arena(
    bots: Sequence[Bot],
    matches: int = 100,
    *,
    ruleset: str = CURRENT.name,
    seed: str | int = 0,
    jobs: int = 1,
    progress: bool = False,
) -> Report:
    """One bot for each seat. With more than one job the bots must pickle."""
    if not 2 <= len(bots) <= 4:
        raise ValueError(f"Antsy is for 2, 3 or 4 bots, not {len(bots)}.")
    if matches < 1 or jobs < 1:
        raise ValueError("The numbers of matches and of jobs must be at least 1.")
    if named := [bot for bot in bots if not callable(bot)]:
        raise TypeError(f"{named[0]!r} is not a bot. Give a function, such as site_bot('easy').")
    mat = ruleset_named(ruleset)
    outcomes = _play_all(partial(_play_one, bots, mat.name, seed), matches, jobs)
    shown = tqdm(outcomes, total=matches, unit="match", leave=False, disable=not progress)
    return Report([name_of(bot) for bot in bots], list(shown), mat)


def _play_all(play: Callable[[int], MatchResult], matches: int, jobs: int) -> Iterator[MatchResult]:
    if jobs == 1:
        yield from map(play, range(matches))
        return
    pool = ProcessPoolExecutor(min(jobs, matches), multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(play, range(matches))
    finally:
        pool.shutdown(cancel_futures=True)


def _play_one(bots: Sequence[Bot], ruleset: str, seed: str | int, number: int) -> MatchResult:
    seated = [(seat + number) % len(bots) for seat in range(len(bots))]
    match = Match(len(bots), f"{seed} {number}", ruleset=ruleset)
    rngs = [Random(f"{seed} {number} {seat}") for seat in range(len(bots))]
    seconds: list[list[float]] = [[] for _ in bots]
    uses = Counter[str]()
    while (seat := match.to_move) is not None:
        bot, turn, began = bots[seated[seat]], match.turn(), time.process_time()
        steps: list[Json] = []
        try:
            steps = steps_of(bot(turn, rngs[seat]))
            seconds[seated[seat]].append(time.process_time() - began)
            match.play(steps)
        except Exception as error:
            where = f"in seat {seat}, round {turn.state['round']} of match '{seed} {number}'"
            error.add_note(f"{name_of(bot)} failed {where}{f', playing {steps}' if steps else ''}.")
            raise
        uses.update(_uses(turn, steps))
    end = match.state()
    return MatchResult(seated, match.places, end["round"], bool(end["finished"]), uses, seconds)


def _uses(turn: Turn, steps: list[Json]) -> Iterator[str]:
    yield from map(_use, steps)
    kinds = [step["do"] for step in steps]
    if "settle" not in kinds:
        yield "turn"
        if not {"lay", "repair", "harm"}.intersection(kinds):
            yield "empty turn"
    if "invade" in kinds:
        before = turn.then(*steps[: kinds.index("invade")])
        after = before.then(steps[kinds.index("invade")])
        if len(after.state["invasions"]) > len(before.state["invasions"]):
            yield "invasion"


def _use(step: Json) -> str:
    """The segment, the harmful tile, or else the kind of step."""
    if step["do"] == "move_bug":
        return f"to {step['to']}"
    return str(step["tile" if step["do"] == "harm" else "do"])
