"""What staff have done, in words for whoever it was done to. It never repeats hidden text."""

from typing import TypedDict

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, gettext_lazy, gettext_noop

from accounts.models import User
from games.core.shapes import Time
from games.models import Measure, StaffAction
from games.queries.texts import SOURCES
from games.serializers.encoding import from_row

# What is said of an action, and of its undoing.
_WORDS = {
    Measure.HIDE: (
        gettext_noop("Staff have hidden %(what)s that you answer for."),
        gettext_noop("Staff have put back %(what)s that they had hidden."),
    ),
    Measure.CLEAR: (
        gettext_noop("Staff have hidden everything that you wrote."),
        gettext_noop("Staff have put back everything that you wrote."),
    ),
    Measure.RENAME: (
        gettext_noop("Staff have changed your name. It is now %(name)s."),
        gettext_noop("Staff have undone their change to your name. It is now %(name)s."),
    ),
    Measure.MUTE: (
        gettext_noop("Staff have muted you until %(until)s. You can play, but not write."),
        gettext_noop("Staff have ended your mute."),
    ),
    Measure.SUSPEND: (
        gettext_noop("Staff have suspended your account."),
        gettext_noop("Staff have lifted your suspension."),
    ),
    Measure.TRUST: (gettext_noop("Staff trust you, so what you write reaches everybody."),),
    Measure.DISTRUST: (
        gettext_noop("Staff have decided that what you write reaches only those who know you."),
        gettext_noop("Staff have lifted their limit on who reads what you write."),
    ),
    Measure.UNLOCK: (gettext_noop("Staff have turned your safe mode off."),),
    Measure.FACTOR: (gettext_noop("Staff have removed a passkey or second factor of yours."),),
    Measure.STRIKE: (
        gettext_noop("Staff have taken a result of yours off the boards."),
        gettext_noop("Staff have put a result of yours back on the boards."),
    ),
    Measure.CLOSE: (gettext_noop("Staff have closed %(what)s that you answer for."),),
}
TOLD = tuple(_WORDS)
_CLOSED = {
    "tournament": gettext_lazy("an event"),
    "series": gettext_lazy("a series"),
    "league": gettext_lazy("a league"),
    "club": gettext_lazy("a club"),
}


class StaffActionJson(TypedDict):
    text: str
    at: Time


def staff_action_text(action: StaffAction, reader: User) -> str:
    """The reader is its subject, or the owner of that bot."""
    subject, source = action.subject, SOURCES.get(action.facts.get("source", ""))
    until = action.until and timezone.localtime(action.until, reader.zone)
    said = gettext(_WORDS[Measure(action.kind)][action.is_undoing]) % {
        "what": source.label if source else _CLOSED.get(action.facts.get("closed", "")),
        "name": subject.username,
        "until": date_format(until, "j M Y, H:i T") if until else "",
    }
    if action.reason:
        said = gettext("%(news)s Their reason: “%(why)s”") % {"news": said, "why": action.reason}
    if subject.pk != reader.pk:
        said = gettext("To your bot %(name)s: %(news)s") % {"name": subject.username, "news": said}
    return said


def staff_action_json(action: StaffAction) -> StaffActionJson:
    return from_row(StaffActionJson, action, text=staff_action_text(action, action.subject))
