"""Speedy Ants for pages that the server draws."""

from typing import Any

from django import template
from django.utils.translation import gettext, gettext_noop

from games.serializers import wording
from games.speedy_ants.rules.cards import Colour, colour_of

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


@register.inclusion_tag("speedy_ants/ant_card.html")
def ant_card(value: int) -> dict[str, Any]:
    return {"value": value, "colour": colour_of(value), "name": colour_name(value)}


@register.filter
def colour_name(ant: int) -> str:
    return gettext(_COLOUR_NAMES[colour_of(ant)])


@register.filter
def seconds(ms: int | None) -> str:
    return _NO_FIGURE if ms is None else wording.seconds(ms)


@register.filter
def percent(share: float | None) -> str:
    return _NO_FIGURE if share is None else wording.percent(share)
