"""Speedy Ants for pages that the server draws."""

from typing import Any

from django import template

from games.rules.speedy_ants.cards import colour_of

register = template.Library()


@register.inclusion_tag("art/ant_card.html")
def ant_card(value: int) -> dict[str, Any]:
    return {"value": value, "colour": colour_of(value), "name": colour_name(value)}


@register.filter
def colour_name(ant: int) -> str:
    return colour_of(ant).replace("_", " ")


@register.filter
def seconds(ms: int) -> str:
    return f"{ms / 1000:.2f} s"
