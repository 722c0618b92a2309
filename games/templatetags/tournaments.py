from fractions import Fraction

from django import template
from django.utils.formats import number_format

from games.serializers import wording

register = template.Library()


@register.filter
def points(value: Fraction | None) -> str:
    """With no more decimals than it needs, and at most two."""
    if value is None:
        return ""
    decimals = next((n for n in (0, 1) if (value * 10**n).denominator == 1), 2)
    return number_format(round(float(value), 2), decimals)


@register.filter
def ordinal(place: int) -> str:
    return wording.ordinal(place)
