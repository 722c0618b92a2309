"""A match's clock in words."""

from datetime import timedelta

from django import template
from django.utils import timezone

from games.models import Match
from games.serializers import wording

register = template.Library()


_SHORT_OF_TIME = 5  # as a share of the turn


@register.filter
def span(length: timedelta) -> str:
    return wording.span(length)


@register.filter
def time_left(match: Match) -> timedelta:
    assert match.deadline is not None
    return match.deadline - (match.paused_until or timezone.now())


@register.filter
def is_short_of_time(match: Match) -> bool:
    return time_left(match).total_seconds() * _SHORT_OF_TIME < (match.turn_seconds or 0)
