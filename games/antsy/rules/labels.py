"""Segments and actions, in a player's words."""

from collections.abc import Iterable
from functools import reduce

from games.core.translation import gettext, gettext_noop

_SEGMENTS = {
    "dig": gettext_noop("Dig"),
    "sabotage": gettext_noop("Sabotage"),
    "forage": gettext_noop("Forage"),
    "repair": gettext_noop("Repair"),
    "salvage": gettext_noop("Salvage"),
    "decree": gettext_noop("Decree"),
    "rebuild": gettext_noop("Rebuild"),
}
_ACTIONS = {
    "lay": gettext_noop("lay"),
    "harm": gettext_noop("harm"),
    "invade": gettext_noop("invade"),
    "discard": gettext_noop("discard"),
    "repair": gettext_noop("repair"),
    "repel": gettext_noop("repel"),
    "salvage": gettext_noop("salvage"),
    "forbid": gettext_noop("forbid"),
    "dig_out": gettext_noop("dig out"),
}


def segment_label(name: str) -> str:
    return gettext(_SEGMENTS.get(name, name.replace("_", " ").capitalize()))


def action_label(do: str) -> str:
    return gettext(_ACTIONS[do])


def either(choices: Iterable[str]) -> str:
    pair = gettext("%(one)s or %(other)s")
    return reduce(lambda one, other: pair % {"one": one, "other": other}, choices)
