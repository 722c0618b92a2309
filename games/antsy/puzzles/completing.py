"""Finding a turn that finishes or closes a colony. It skips only what cannot lead there."""

from collections import deque
from collections.abc import Callable, Hashable

from games.antsy.rules.steps import DigOut, Lay, MoveBug, Repair, Salvage, Step
from games.antsy.rules.table import Draft
from games.antsy.rules.tiles import CHAMBERS
from games.antsy.rules.turn import legal_steps, take_step

Steps = tuple[Step, ...]
_BUILDING = (MoveBug, Lay, Repair, DigOut, Salvage)


def is_finished(draft: Draft) -> bool:
    return draft.board.is_complete(draft.seat)


def is_closed(draft: Draft) -> bool:
    return not draft.board.open_ends(draft.seat)


def finishing_turn(start: Draft) -> Steps | None:
    return _shortest(start, is_finished, _may_finish)


def closing_turn(start: Draft) -> Steps | None:
    return _shortest(start, is_closed, _may_close)


def is_near_finishing(start: Draft) -> bool:
    """Quick, and true wherever there is a finishing turn."""
    openings = (step for step in legal_steps(start) if isinstance(step, MoveBug))
    return any(_may_finish(take_step(start, step)) for step in openings)


def standing(draft: Draft) -> Hashable:
    """Equal for drafts of one turn that differ only in the order of their steps."""
    table = draft.table
    laid, discards = frozenset(table.board.tiles.items()), tuple(sorted(table.discards))
    return laid, draft.hand, discards, table.rondel, table.invasions, draft.actions_left


def _shortest(
    start: Draft, is_done: Callable[[Draft], bool], is_hopeful: Callable[[Draft], bool]
) -> Steps | None:
    waiting, seen = deque([start]), set()
    while waiting:
        draft = waiting.popleft()
        for step in legal_steps(draft):
            if not isinstance(step, _BUILDING):
                continue
            after = take_step(draft, step)
            if is_done(after):
                return after.steps
            if is_hopeful(after) and (key := standing(after)) not in seen:
                seen.add(key)
                waiting.append(after)
    return None


def _left(draft: Draft, do: str) -> int:
    return sum(action.times for action in draft.actions_left if do in action.do)


def _may_close(draft: Draft) -> bool:
    can_repair = draft.board.covered(draft.seat) and _left(draft, Repair.do)
    if can_repair or _left(draft, DigOut.do):  # either can take open ends away
        return True
    return len(draft.board.claims_of(draft.seat)) <= _left(draft, Lay.do)


def _may_finish(draft: Draft) -> bool:
    missing = set(CHAMBERS) - draft.board.chambers(draft.seat)
    covered = draft.board.covered(draft.seat)
    if len(missing) > _left(draft, Lay.do) or covered > _left(draft, Repair.do):
        return False
    wanted = missing.difference(draft.hand)
    if len(wanted) > _left(draft, Salvage.do):
        return False
    may_grow = covered or _left(draft, DigOut.do)  # the discards, by a chamber of one's own
    return bool(may_grow or wanted.issubset(draft.table.discards)) and _may_close(draft)
