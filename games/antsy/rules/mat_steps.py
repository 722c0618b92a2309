"""Steps on the mat: choosing a hill, moving a bug and moving the forbidden marker."""

from collections.abc import Iterator
from dataclasses import replace

from games.antsy.rules.draft import Draft
from games.antsy.rules.labels import segment_label
from games.antsy.rules.steps import Forbid, MoveBug, Settle
from games.core.errors import IllegalStep
from games.core.translation import gettext


def settle(draft: Draft, step: Settle) -> Draft:
    free = _free_hills(draft)
    if step.hill not in free:
        detail = gettext("Choose a free hill: %(hills)s.")
        raise IllegalStep("hill_not_free", detail % {"hills": ", ".join(free)})
    return draft.with_board(draft.board.with_settler(step.hill, draft.seat))


def settle_options(draft: Draft) -> Iterator[Settle]:
    return (Settle(hill, mulligan) for hill in _free_hills(draft) for mulligan in (False, True))


def move_bug(draft: Draft, step: MoveBug) -> Draft:
    ruleset, rondel = draft.table.ruleset, draft.table.rondel
    _require_on_mat(draft, step.to)
    if step.to == rondel.forbidden:
        detail = gettext("%(segment)s is forbidden at the moment.")
        raise IllegalStep("segment_forbidden", detail % {"segment": segment_label(step.to)})
    if step.to in (rondel.black, rondel.white):
        detail = gettext("A bug is on %(segment)s already. Choose an empty segment.")
        raise IllegalStep("segment_occupied", detail % {"segment": segment_label(step.to)})
    table = replace(draft.table, rondel=rondel.moved_to(ruleset, step.to))
    return replace(draft, table=table, actions_left=ruleset.segment(step.to).actions)


def move_bug_options(draft: Draft) -> Iterator[MoveBug]:
    names = draft.table.ruleset.segment_names
    return (MoveBug(name) for name in names if name not in draft.table.rondel)


def forbid(draft: Draft, step: Forbid) -> Draft:
    rondel = draft.table.rondel
    _require_on_mat(draft, step.segment)
    if step.segment == rondel.forbidden:
        detail = gettext("%(segment)s is forbidden already. Choose another segment.")
        raise IllegalStep("already_forbidden", detail % {"segment": segment_label(step.segment)})
    return draft.with_table(replace(draft.table, rondel=rondel._replace(forbidden=step.segment)))


def forbid_options(draft: Draft) -> Iterator[Forbid]:
    names = draft.table.ruleset.segment_names
    return (Forbid(name) for name in names if name != draft.table.rondel.forbidden)


def _require_on_mat(draft: Draft, segment: str) -> None:
    if segment not in (names := draft.table.ruleset.segment_names):
        detail = gettext("Choose a segment of this match's mat: %(segments)s.")
        raise IllegalStep("no_such_segment", detail % {"segments": ", ".join(names)})


def _free_hills(draft: Draft) -> list[str]:
    return [hill.name for hill in draft.board.hills if hill.seat is None]
