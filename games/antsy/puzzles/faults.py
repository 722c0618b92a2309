"""Why a turn missed its goal, in words that point at no solution."""

from games.antsy.puzzles.puzzle import Goal, Puzzle
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import CHAMBERS
from games.core.translation import gettext


def faults(puzzle: Puzzle, draft: Draft) -> list[str]:
    """For a turn that does not solve it."""
    if puzzle.goal is Goal.STOP:
        if draft.segment and draft.segment.rolls_die:
            return [gettext("The leader can still finish, if the die falls their way.")]
        return [gettext("The leader can still finish.")]
    board, seat, found = draft.board, draft.seat, []
    if puzzle.goal is Goal.FINISH:
        if missing := [tile.label for tile in CHAMBERS if tile not in board.chambers(seat)]:
            found.append(gettext("Still missing: %(chambers)s.") % {"chambers": ", ".join(missing)})
        if covered := board.covered(seat):
            found.append(gettext("Harmed tiles left: %(count)s.") % {"count": covered})
    if open_ends := board.open_ends(seat):
        found.append(gettext("Open ends left: %(count)s.") % {"count": open_ends})
    return found
