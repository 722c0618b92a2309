"""Which step may come next in a turn, and taking it. The steps on the mat are here too."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from games.antsy.rules import attacking, building, hand_steps
from games.antsy.rules.ruleset import Allowance, action_label, segment_label
from games.antsy.rules.steps import Forbid, MoveBug, Settle, Step
from games.antsy.rules.table import Draft
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop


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


class _Rule(NamedTuple):
    take: Callable[[Draft, Any], Draft]
    options: Callable[[Draft], Iterator[Step]]


_RULES = {
    "settle": _Rule(settle, settle_options),
    "move_bug": _Rule(move_bug, move_bug_options),
    "forbid": _Rule(forbid, forbid_options),
    "lay": _Rule(building.lay, building.lay_options),
    "repair": _Rule(building.repair, building.repair_options),
    "dig_out": _Rule(building.dig_out, building.dig_out_options),
    "harm": _Rule(attacking.harm, attacking.harm_options),
    "invade": _Rule(attacking.invade, attacking.invade_options),
    "raid": _Rule(attacking.raid, attacking.raid_options),
    "repel": _Rule(attacking.repel, attacking.repel_options),
    "discard": _Rule(hand_steps.discard, hand_steps.discard_options),
    "salvage": _Rule(hand_steps.salvage, hand_steps.salvage_options),
}
_OPENERS = ("move_bug", "raid")


def legal_steps(draft: Draft) -> list[Step]:
    return [step for kind in _kinds_allowed(draft) for step in _RULES[kind].options(draft)]


def take_step(draft: Draft, step: Step) -> Draft:
    if step.do not in _kinds_allowed(draft):
        _explain_out_of_order(draft, step)
    draft = _RULES[step.do].take(draft, step)
    actions = [Allowance(do, times - (step.do in do)) for do, times in draft.actions_left]
    return replace(
        draft,
        table=attacking.without_lapsed_invasions(draft.table),
        steps=(*draft.steps, step),
        actions_left=tuple(action for action in actions if action.times),
    )


def take_steps(draft: Draft, steps: Iterable[Step]) -> Draft:
    for index, step in enumerate(steps):
        try:
            draft = take_step(draft, step)
        except IllegalStep as error:
            raise IllegalStep(error.rule, error.detail, index) from None
    return draft


def _kinds_allowed(draft: Draft) -> tuple[str, ...]:
    if draft.steps:
        return tuple(kind for action in draft.actions_left for kind in action.do)
    return ("settle",) if draft.table.in_setup else _OPENERS


def _explain_out_of_order(draft: Draft, step: Step) -> None:
    if draft.table.in_setup:
        raise IllegalStep(
            "settle_only", gettext("Your first turn is a single step: choosing your hill.")
        )
    require(
        step.do != "settle", "already_settled", gettext_noop("You have chosen your hill already.")
    )
    require(
        draft.steps,
        "move_bug_first",
        gettext_noop("Start your turn by moving a bug on the rondel."),
    )
    if draft.segment is None:
        raise IllegalStep("raid_is_whole_turn", gettext("A raid is the only step of its turn."))
    require(
        step.do not in _OPENERS,
        "one_opening",
        gettext_noop("You have moved a bug this turn already."),
    )

    values = {"segment": segment_label(draft.segment.name), "action": action_label(step.do)}
    if draft.segment.allows(step.do):
        # Translators: the action is a verb such as "lay" or "dig out".
        detail = gettext("%(segment)s does not let you %(action)s any more this turn.")
        raise IllegalStep("action_used_up", detail % values)
    # Translators: the action is a verb such as "lay" or "dig out".
    detail = gettext("%(segment)s does not let you %(action)s.")
    raise IllegalStep("action_not_offered", detail % values)
