"""Speedy Ants for pages that the server draws."""

from typing import Any

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext, gettext_noop

from games.rules.speedy_ants.cards import Colour, colour_of

register = template.Library()

_COLOUR_NAMES = {
    Colour.RED: gettext_noop("red"),
    Colour.ORANGE: gettext_noop("orange"),
    Colour.YELLOW: gettext_noop("yellow"),
    Colour.GREEN: gettext_noop("green"),
    Colour.LIGHT_BLUE: gettext_noop("light blue"),
    Colour.PURPLE: gettext_noop("purple"),
    Colour.GREY: gettext_noop("grey"),
}


@register.inclusion_tag("art/ant_card.html")
def ant_card(value: int) -> dict[str, Any]:
    return {"value": value, "colour": colour_of(value), "name": colour_name(value)}


@register.filter
def colour_name(ant: int) -> str:
    return gettext(_COLOUR_NAMES[colour_of(ant)])


@register.filter
def seconds(ms: int) -> str:
    return gettext("%(seconds)s s") % {"seconds": floatformat(ms / 1000, 2)}
