"""Small puzzles, and the site's own, for tests."""

from dataclasses import replace

from games.antsy.actions.puzzle_stock import puzzle_row
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzles.completing import finishing_turn
from games.antsy.puzzles.proof import Proved, prove
from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.rules.ruleset import ANTSY_2, Rondel
from games.antsy.rules.steps import step_to_json
from games.antsy.rules.table import Draft
from games.antsy.rules.turn import legal_steps, take_step
from tests.antsy.support.advice import play_on, view_of
from tests.antsy.support.positions import position, tiles

BRINK_SEED = "7" * 64  # of a match that soon comes to a finishing turn
# Its first colony lacks the dorms, and has two open ends.
NEARLY = """
E L W  F Q .
├ ┴ ┴  ┴ ┴ A
├ . .  . . .
┴ ─ ┐  . . .
. # ^0 # . .
. # #  # . .
. # v1 # . .
"""


def small(goal, hand, *, leader_hand="", **table):
    """For `STOP`, the colony is the leader's."""
    table = {"rondel": Rondel("salvage", "decree", "rebuild"), **table}
    start = position(NEARLY, hand, to_move=int(goal is Goal.STOP), **table)
    start = replace(start, table=replace(start.table, ruleset=ANTSY_2))
    return Puzzle(goal, start.view(start.table.to_move), tiles(leader_hand))


def every_turn(draft):
    for step in legal_steps(draft):
        yield (after := take_step(draft, step))
        yield from every_turn(after)


def as_json(draft):
    return [step_to_json(step) for step in draft.steps]


def store(puzzle, shelf=Shelf.RUN, **fields):
    row = puzzle_row(Proved(puzzle, prove(puzzle, 10_000)).to_json(), shelf, **fields)
    row.save()
    return {"id": row.id}


def solution_of(puzzle):
    return StoredPuzzle.objects.get(pk=puzzle["id"]).solution


def attempt(player, puzzle, steps, expect=200):
    return player.post(f"/puzzles/{puzzle['id']}/attempts", {"steps": steps}, expect)


def solve(player, puzzle):
    return attempt(player, puzzle, solution_of(puzzle))


def fail(player, puzzle):
    """A bug's move alone solves no mined puzzle."""
    return attempt(player, puzzle, puzzle["legal_steps"][:1])


def give_up(player, puzzle, expect=200):
    return player.post(f"/puzzles/{puzzle['id']}/give-up", None, expect)


def play_to_the_brink(match, seated):
    """Returns the match once its mover can finish, that mover, the other player, and the way."""
    while True:
        seat = match["state"]["to_move"]
        match = seated[seat].view(match)
        if way := finishing_turn(Draft.begin(view_of(match))):
            return match, seated[seat], seated[1 - seat], [step_to_json(step) for step in way]
        match = play_on(match, seated, 1)
