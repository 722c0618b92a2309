"""The named clocks that forms offer for a turn-based game."""

from typing import NamedTuple

from games.core.translation import gettext_noop

_MINUTE, _HOUR, _DAY = 60, 3600, 24 * 3600


class Pace(NamedTuple):
    name: str
    label: str
    turn_seconds: int
    bank_seconds: int


PACES = {
    pace.name: pace
    for pace in (
        Pace("sitting", gettext_noop("One sitting"), 2 * _MINUTE, 10 * _MINUTE),
        Pace("brisk", gettext_noop("Brisk"), 12 * _HOUR, 2 * _DAY),
        Pace("daily", gettext_noop("Daily"), _DAY, 3 * _DAY),
        Pace("leisurely", gettext_noop("Leisurely"), 3 * _DAY, 7 * _DAY),
    )
}
USUAL_PACE = PACES["daily"]
USUAL_EVENT_PACE = PACES["brisk"]  # an event plays several matches, one after another
