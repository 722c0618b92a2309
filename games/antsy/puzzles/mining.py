"""Finding puzzles: in a match between bots, and among the turns that a player faced."""

import time
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import inf
from random import Random

from games.antsy.bots.levels import choose_turn
from games.antsy.puzzles.completing import closing_turn, finishing_turn
from games.antsy.puzzles.proof import Proved, prove
from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.rules.moves import Move, deal, play
from games.antsy.rules.position import Position
from games.antsy.rules.ruleset import CURRENT
from games.antsy.rules.steps import MoveBug, Salvage
from games.antsy.rules.table import View
from games.antsy.rules.turn import legal_steps, take_step

MOST_SHARE, MOST_LUCK = 0.1, 0.15
_MOST_POSITIONS, _MOST_POSITIONS_IF_MISSED = 8_000, 30_000
_MOST_PROOFS = 2  # for one match, which bounds the work
_FEWEST_STEPS = 3  # to finish or close, counting the bug's move


def mine(seed: str, goal: Goal, seconds: float = inf) -> Proved | None:
    """Plays one match. Given the time, a seed always gives the same answer."""
    rng, stop_at = Random(seed), time.monotonic() + seconds
    positions = list(_bots_match(seed, rng))
    rng.shuffle(positions)
    may_salvage = rng.random() < 0.4  # or nearly every solution would
    in_time = (position for position in positions if time.monotonic() <= stop_at)
    candidates = (_candidate(position, goal, may_salvage) for position in in_time)
    for puzzle in islice(filter(None, candidates), _MOST_PROOFS):
        proof = prove(puzzle, _MOST_POSITIONS, stop_at)
        if proof and proof.solution and proof.share <= MOST_SHARE and proof.luck <= MOST_LUCK:
            return Proved(puzzle, proof)
    return None


def missed_finish(faced: Sequence[View], seconds: float = inf) -> Proved | None:
    """The first of these that makes a puzzle. In none did its player finish.

    Raises `TimeoutError` if it cannot tell in time.
    """
    stop_at = time.monotonic() + seconds
    puzzles = (Puzzle(Goal.FINISH, view) for view in faced if time.monotonic() <= stop_at)
    solvable = (puzzle for puzzle in puzzles if finishing_turn(puzzle.start))
    for puzzle in islice(solvable, _MOST_PROOFS):
        if (proof := prove(puzzle, _MOST_POSITIONS_IF_MISSED, stop_at)) and proof.share <= 0.5:
            return Proved(puzzle, proof)
    if time.monotonic() > stop_at:
        raise TimeoutError
    return None


def _bots_match(seed: str, rng: Random) -> Iterator[Position]:
    """Its positions from the end of setup until somebody finishes."""
    position = deal(CURRENT, rng.choice((2, 2, 2, 3)), seed)
    levels = [rng.choice(("easy", "medium", "medium")) for _ in position.hands]
    while (seat := position.table.to_move) is not None and not position.table.finished:
        if not position.table.in_setup:
            yield position
        steps = choose_turn(position.view(seat), rng, levels[seat])
        position = play(position, Move(seat, "turn", steps), seed)


def _candidate(position: Position, goal: Goal, may_salvage: bool) -> Puzzle | None:
    puzzle = Puzzle(goal, position.view(position.table.to_move))
    if goal is Goal.STOP:
        puzzle = Puzzle(goal, puzzle.view, position.hands[puzzle.leader])
        return puzzle if _leader_is_about_to_win(puzzle) and _takes_a_blow(puzzle) else None
    way = (finishing_turn if goal is Goal.FINISH else closing_turn)(puzzle.start)
    if way is None or len(way) < _FEWEST_STEPS:
        return None
    if not may_salvage and any(isinstance(step, Salvage) for step in way):
        return None
    return None if goal is Goal.CLOSE and finishing_turn(puzzle.start) else puzzle


def _leader_is_about_to_win(puzzle: Puzzle) -> bool:
    start, table = puzzle.start, puzzle.view.table
    chambers = [len(table.board.chambers(seat)) for seat in range(table.players)]
    return (
        chambers[puzzle.leader] == max(chambers)
        # Or the solver's draw could shuffle away the discards, which the leader may need.
        and puzzle.view.deck_size >= table.ruleset.hand_size
        and table.round < table.ruleset.round_limit
        and puzzle.reply_to(start) is not None
        and finishing_turn(start) is None
    )


def _takes_a_blow(puzzle: Puzzle) -> bool:
    """One step stops the leader, and it is more than standing a bug in their way."""
    openings = [take_step(puzzle.start, step) for step in legal_steps(puzzle.start)]
    if any(isinstance(each.steps[0], MoveBug) and puzzle.is_solved_by(each) for each in openings):
        return False
    seconds = (take_step(each, step) for each in openings for step in legal_steps(each))
    blows = (each for each in chain(openings, seconds) if each.board is not puzzle.start.board)
    return any(map(puzzle.is_solved_by, blows))
