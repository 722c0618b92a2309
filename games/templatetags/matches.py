"""A match's clock in words."""

from datetime import timedelta

from django import template
from django.utils import timezone
from django.utils.translation import gettext

from games.models import Match
from games.serializers import wording

register = template.Library()


_SHORT_OF_TIME = 5  # as a share of the turn and the reserve


@register.filter
def span(length: timedelta) -> str:
    return wording.span(length)


@register.filter
def time_left(match: Match) -> timedelta:
    assert match.deadline is not None
    return match.deadline - (match.paused_until or timezone.now())


@register.filter
def is_short_of_time(match: Match) -> bool:
    return time_left(match) * _SHORT_OF_TIME < match.full_clock


@register.filter
def time_left_in_words(match: Match) -> str:
    left, bank = time_left(match), match.bank_left(match.to_move_id)
    if bank < timedelta(seconds=1):
        return gettext("%(time)s left") % {"time": span(left)}
    if left <= bank:
        return gettext("%(time)s of reserve left") % {"time": span(left)}
    times = {"time": span(left - bank), "reserve": span(bank)}
    return gettext("%(time)s left + %(reserve)s in reserve") % times
