"""A tournament's log, in words."""

from typing import Annotated, TypedDict

from django.utils.translation import gettext, gettext_noop

from games.core.shapes import Time, words
from games.models import LogEntry
from games.models import LogKind as Kind
from games.serializers.encoding import from_row

_WORDS = {
    Kind.EDITED: gettext_noop("The director changed the details."),
    Kind.RESCHEDULED: gettext_noop("The director changed the start time."),
    Kind.INVITED: gettext_noop("The director sent invitations."),
    Kind.ROUND: gettext_noop("Round %(round)s has begun."),
    Kind.JOINED_LATE: gettext_noop("%(name)s joined."),
    Kind.WITHDREW: gettext_noop("%(name)s withdrew."),
    Kind.NOT_CHECKED_IN: gettext_noop("%(name)s did not check in, and was withdrawn."),
    Kind.STAYED_AWAY: gettext_noop("%(name)s missed two rounds running, and was withdrawn."),
    Kind.DISQUALIFIED: gettext_noop("The director disqualified %(name)s."),
    Kind.PAUSED: gettext_noop("The director paused the event."),
    Kind.NOBODY_CAME: gettext_noop("Nobody came to that round, so the event is paused."),
    Kind.RESUMED: gettext_noop("The director resumed the event."),
    Kind.TIME_CALLED: gettext_noop("The director ended the matches still running, as they stood."),
    Kind.RESULT: gettext_noop(
        "%(name)s entered the places at table %(table)s of round %(round)s: %(after)s."
    ),
    Kind.CLOCK_SET: gettext_noop("The director set the clock of round %(round)s."),
    Kind.UNPAIRED: gettext_noop("The director had round %(round)s paired again."),
    Kind.RENAMED: gettext_noop("The director changed the name of %(name)s."),
    Kind.CORRECTED: gettext_noop(
        "The director changed the places at table %(table)s of round %(round)s "
        "from %(before)s to %(after)s."
    ),
    Kind.MESSAGE: gettext_noop("The director writes:"),
    Kind.FINISHED: gettext_noop("The event is over, and the standings are in."),
    Kind.CANCELLED: gettext_noop("The director cancelled the event."),
    Kind.TOO_FEW: gettext_noop("The event was cancelled, with fewer than two entrants."),
    Kind.PROMOTED: gettext_noop("%(name)s goes up a division."),
    Kind.RELEGATED: gettext_noop("%(name)s goes down a division."),
    Kind.STAYS: gettext_noop("%(name)s stays in this division after all."),
    Kind.DROPPED: gettext_noop(
        "%(name)s let most matches time out, and is out of the league until they join again."
    ),
}


class HappeningJson(TypedDict):
    id: int
    kind: Annotated[str, words("HappeningKind", Kind)]
    text: str
    at: Time


def log_entry_text(log_entry: LogEntry) -> str:
    subject = log_entry.entrant.player if log_entry.entrant else log_entry.subject
    facts = {"name": subject.display_name if subject else "", **log_entry.facts}
    if facts.get("all"):
        return gettext("Every round has begun.")
    said = gettext(_WORDS[Kind(log_entry.kind)]) % facts
    return f"{said} “{log_entry.text}”" if log_entry.text else said


def log_entry_json(log_entry: LogEntry) -> HappeningJson:
    return from_row(HappeningJson, log_entry, text=log_entry_text(log_entry))
