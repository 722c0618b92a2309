from django import template

from games.serializers import wording

register = template.Library()


@register.filter
def points(value: float | None) -> str:
    return "" if value is None else wording.points(value)


@register.filter
def ordinal(place: int) -> str:
    return wording.ordinal(place)
