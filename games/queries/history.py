"""A match's history, and the positions that it passed through."""

from django.db.models import QuerySet

from games.errors import NotFound
from games.models import Match, Turn
from games.queries.sitting import Sitting
from games.rules.antsy.game import Entry, deal, replay
from games.rules.antsy.notation import step_from_json
from games.rules.antsy.position import Position


def history(match: Match) -> QuerySet[Turn]:
    return match.history.select_related("seat")


def position_after(sitting: Sitting, entries: int) -> Position:
    """Rebuilt from the seed, the rule set and the first `entries` of the history."""
    match, latest = sitting.match, sitting.position
    if latest is None or entries > match.turn:
        raise NotFound("The match has not reached that turn.")
    start = deal(latest.table.ruleset, match.seat_count, match.seed, latest.stakes)
    return replay(start, map(_as_entry, history(match)[:entries]), match.seed)


def _as_entry(turn: Turn) -> Entry:
    assert turn.seat.number is not None
    return Entry(turn.seat.number, turn.kind, [step_from_json(step) for step in turn.steps])
