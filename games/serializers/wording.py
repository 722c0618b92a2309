"""Names, places and spans of time, in the active language."""

from collections.abc import Iterable
from datetime import timedelta

from django.template.defaultfilters import floatformat
from django.utils.formats import number_format
from django.utils.text import get_text_list
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.core.registry import GAMES
from games.queries.completion import Completion

_MONTH = 2_630_000  # seconds


def names(users: Iterable[User]) -> str:
    return str(get_text_list([user.label for user in users], gettext("and")))


def all_game_labels() -> str:
    return str(get_text_list([game.label for game in GAMES.values()], gettext("and")))


def ordinal(place: int) -> str:
    words = [gettext("1st"), gettext("2nd"), gettext("3rd")]
    return [*words, gettext("4th"), gettext("5th"), gettext("6th")][place - 1]


def points(value: float) -> str:
    """With no more decimals than it needs, and at most two."""
    decimals = next((n for n in (0, 1) if round(value, n) == value), 2)
    return number_format(round(value, 2), decimals)


def span(length: timedelta) -> str:
    """To the nearest one of the largest unit that says enough."""
    seconds = max(round(length.total_seconds()), 0)
    size = next((s for s in (86400, 3600, 60) if seconds >= 2 * s or seconds == s), 1)
    size = _MONTH if seconds > 4 * _MONTH else size
    count = round(seconds / size)
    texts = {
        _MONTH: ngettext("%(count)s month", "%(count)s months", count),
        86400: ngettext("%(count)s day", "%(count)s days", count),
        3600: ngettext("%(count)s hour", "%(count)s hours", count),
        60: ngettext("%(count)s minute", "%(count)s minutes", count),
        1: ngettext("%(count)s second", "%(count)s seconds", count),
    }
    return texts[size] % {"count": count}


def clock(turn_seconds: int | None, bank_seconds: int) -> str:
    if turn_seconds is None:
        return gettext("no time limit")
    turn, bank = (span(timedelta(seconds=each)) for each in (turn_seconds, bank_seconds))
    if not bank_seconds:
        return gettext("%(time)s a turn") % {"time": turn}
    return gettext("%(time)s a turn + %(reserve)s in reserve") % {"time": turn, "reserve": bank}


def completion(record: Completion) -> str:
    if not record.total:
        return gettext("no recent matches")
    return gettext("%(finished)s finished, %(timed_out)s timed out") % record._asdict()


def seconds(ms: int) -> str:
    return gettext("%(seconds)s s") % {"seconds": floatformat(ms / 1000, 2)}


def percent(share: float) -> str:
    return gettext("%(number)s%%") % {"number": round(100 * share)}
