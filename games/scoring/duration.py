"""How long an event can take."""

from typing import NamedTuple

from games.antsy.rules.ruleset import CURRENT
from games.speedy_ants.rules.cards import ANTS
from games.speedy_ants.rules.race import COUNTDOWN_MS, ROUND_MS, TOURNAMENT_READY_MS

BREAK_SECONDS = 10  # between a live event's rounds, to see the result
USUAL_ANTSY_TURNS = 20  # each, as between the site's bots
_USUAL_ANTS, _USUAL_GRAB_MS, _USUAL_READY_MS = 25, 3000, 20_000


class Length(NamedTuple):
    """In seconds. None where nothing limits it."""

    usual: int | None
    longest: int | None

    def of_event(self, rounds: int, round_limit: int | None, rest: int) -> "Length":
        limited = (min(filter(None, (each, round_limit)), default=None) for each in self)
        return Length(*(each and each * rounds + rest * (rounds - 1) for each in limited))


def antsy_length(players: int, turn_seconds: int | None) -> Length:
    """If every turn takes all of its time. Vacations and extra time come on top."""
    if turn_seconds is None:
        return Length(None, None)
    most_turns = CURRENT.round_limit + 2  # with setup, and the last round after someone finishes
    return Length(*(turns * players * turn_seconds for turns in (USUAL_ANTSY_TURNS, most_turns)))


def race_length(pause_ms: int) -> Length:
    usual = _USUAL_READY_MS + _USUAL_ANTS * (_USUAL_GRAB_MS + pause_ms)
    longest = TOURNAMENT_READY_MS + COUNTDOWN_MS + len(ANTS) * (ROUND_MS + pause_ms)
    return Length(usual // 1000, longest // 1000)
