"""Which step may come next in a turn, and taking it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from games.antsy.rules import building, hand_steps, harming, invading, mat_steps
from games.antsy.rules.draft import Draft
from games.antsy.rules.labels import action_label, segment_label
from games.antsy.rules.steps import Step
from games.core.errors import IllegalStep, require
from games.core.translation import gettext, gettext_noop


class _Rule(NamedTuple):
    take: Callable[[Draft, Any], Draft]
    options: Callable[[Draft], Iterator[Step]]


_RULES = {
    "settle": _Rule(mat_steps.settle, mat_steps.settle_options),
    "move_bug": _Rule(mat_steps.move_bug, mat_steps.move_bug_options),
    "forbid": _Rule(mat_steps.forbid, mat_steps.forbid_options),
    "lay": _Rule(building.lay, building.lay_options),
    "repair": _Rule(building.repair, building.repair_options),
    "dig_out": _Rule(building.dig_out, building.dig_out_options),
    "harm": _Rule(harming.harm, harming.harm_options),
    "invade": _Rule(invading.invade, invading.invade_options),
    "raid": _Rule(invading.raid, invading.raid_options),
    "repel": _Rule(invading.repel, invading.repel_options),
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
    actions = (a._replace(times=a.times - (step.do in a.do)) for a in draft.actions_left)
    return replace(
        draft,
        table=invading.without_lapsed_invasions(draft.table),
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
