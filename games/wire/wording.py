"""Names, places and spans of time, in the active language."""

from collections.abc import Iterable
from datetime import timedelta

from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from accounts.models import User


def names(users: Iterable[User]) -> str:
    return str(get_text_list([user.username for user in users], gettext("and")))


def ordinal(place: int) -> str:
    words = [gettext("1st"), gettext("2nd"), gettext("3rd")]
    return [*words, gettext("4th"), gettext("5th"), gettext("6th")][place - 1]


def span(length: timedelta) -> str:
    """In one unit, and never more than is really there."""
    seconds = max(int(length.total_seconds()), 0)
    if (count := seconds // 86400) >= 2 or seconds == 86400:
        text = ngettext("%(count)s day", "%(count)s days", count)
    elif (count := seconds // 3600) >= 2 or seconds == 3600:
        text = ngettext("%(count)s hour", "%(count)s hours", count)
    elif count := seconds // 60:
        text = ngettext("%(count)s minute", "%(count)s minutes", count)
    else:
        text = ngettext("%(count)s second", "%(count)s seconds", count := seconds)
    return text % {"count": count}
