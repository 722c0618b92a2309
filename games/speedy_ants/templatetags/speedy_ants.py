"""Speedy Ants for pages that the server draws."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.utils.translation import gettext, gettext_noop

from games.serializers import wording
from games.speedy_ants.rules.cards import CARDS, COLOURS, Colour, colour_of

register = template.Library()

_NO_FIGURE = "\N{EN DASH}"
_COLOUR_NAMES = {
    Colour.RED: gettext_noop("red"),
    Colour.ORANGE: gettext_noop("orange"),
    Colour.YELLOW: gettext_noop("yellow"),
    Colour.GREEN: gettext_noop("green"),
    Colour.LIGHT_BLUE: gettext_noop("light blue"),
    Colour.PURPLE: gettext_noop("purple"),
    Colour.GREY: gettext_noop("grey"),
}
_FILLS = (
    "#f2614f",
    "#fb9d3b",
    "#f8e04f",
    "#6cc763",
    "#93d6f8",
    "#bb8df0",
    "#b9b7b4",
)  # as in art.css
_EXAMPLE: Mapping[str, Any] = {
    "anthill": sorted(CARDS, key=lambda card: card * card * card % 41),
    "ant": {"value": 16},
}


@register.inclusion_tag("speedy_ants/ant_card.html")
def ant_card(value: int) -> dict[str, Any]:
    return {"value": value, "colour": colour_of(value), "name": colour_name(value)}


@register.simple_tag
def shared_anthill(state: Mapping[str, Any] | None) -> dict[str, Any]:
    """For a link's picture: the cards of a spectator's `state`, or else an example."""
    state, cards = state or _EXAMPLE, []
    for index, card in enumerate(state["anthill"]):
        pair, place = divmod(index, 11)  # rows of six and five
        is_short, column = divmod(place, 6)
        x, y = 460 + 130 * column + 65 * is_short, 60 + 85 * (2 * pair + is_short)
        cards.append({"x": x, "y": y, "turn": index * 5 % 17 - 8, "digits": _digits(card)})
    if not (shown := state["ant"] or (state["verdict"] or {}).get("ant")):
        return {"cards": cards, "fill": "#d9b57c"}
    colour = colour_of(shown["value"])
    ant = {"colour": colour, "fill": _FILLS[COLOURS.index(colour)]}
    return {"cards": cards, "digits": _digits(shown["value"]), **ant}


def _digits(number: int) -> list[tuple[int, str]]:
    """Each with its distance from the middle."""
    text = str(number)
    return [(14 * (2 * index + 1 - len(text)), digit) for index, digit in enumerate(text)]


@register.filter
def colour_name(ant: int) -> str:
    return gettext(_COLOUR_NAMES[colour_of(ant)])


@register.filter
def seconds(ms: int | None) -> str:
    return _NO_FIGURE if ms is None else wording.seconds(ms)


@register.filter
def percent(share: float | None) -> str:
    return _NO_FIGURE if share is None else wording.percent(share)
