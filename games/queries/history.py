"""A match's history, and the positions that it passed through."""

from dataclasses import replace

from django.db.models import QuerySet
from django.utils.translation import gettext

from games.antsy.rules.moves import Entry, deal, replay
from games.antsy.rules.notation import step_from_json
from games.antsy.rules.position import Position
from games.errors import NotFound
from games.models import Match, Turn, TurnKind
from games.queries.match import LoadedMatch
from games.speedy_ants.rules import position as racing
from games.speedy_ants.rules.race import Phase, Race
from games.speedy_ants.rules.storage import verdict_from_json
from games.speedy_ants.rules.table import Ending
from games.speedy_ants.rules.verdict import Verdict


def history(match: Match) -> QuerySet[Turn]:
    return match.history.select_related("seat")


def entries_between(match: Match, start: int, stop: int) -> list[Entry]:
    return [_as_entry(turn) for turn in history(match).filter(number__range=(start, stop - 1))]


def verdicts(match: Match) -> list[Verdict]:
    stored = match.history.filter(kind=TurnKind.ROUND).values_list("verdict", flat=True)
    return [verdict_from_json(verdict) for verdict in stored if verdict]


def position_after(loaded: LoadedMatch, entries: int) -> Position:
    """Rebuilt from the seed, the rule set and the first `entries` of the history."""
    match, latest, turns = loaded.match, loaded.position, _first(loaded.match, entries)
    assert latest is not None
    start = deal(latest.table.ruleset, match.seat_count, match.seed, latest.stakes)
    return replay(start, map(_as_entry, turns), match.seed)


def race_after(loaded: LoadedMatch, entries: int) -> Race:
    """Likewise, and as it stood between rounds."""
    match, latest, turns = loaded.match, loaded.race, _first(loaded.match, entries)
    assert latest is not None
    past = [_as_race_entry(turn) for turn in turns]
    start = racing.deal(match.seat_count, latest.table.count, match.seed)
    position = racing.replay(start, past, match.seed)
    verdict = next((entry for entry in reversed(past) if isinstance(entry, Verdict)), None)
    phase = Phase.OVER if position.table.ending else Phase.PAUSE if verdict else Phase.COUNTDOWN
    return replace(latest, position=position, phase=phase, verdict=verdict, grabs=[], coming=[])


def _first(match: Match, entries: int) -> list[Turn]:
    if match.position is None or entries > match.turn:
        raise NotFound(gettext("The match has not reached that turn."))
    return list(history(match)[:entries])


def _as_entry(turn: Turn) -> Entry:
    return Entry(_mover(turn), turn.kind, [step_from_json(step) for step in turn.steps])


def _as_race_entry(turn: Turn) -> racing.Entry:
    if turn.verdict:
        return verdict_from_json(turn.verdict)
    return racing.Departure(_mover(turn), Ending(turn.kind))


def _mover(turn: Turn) -> int:
    assert turn.seat is not None
    assert turn.seat.number is not None
    return turn.seat.number
