"""An Antsy match's history, in the rules' own terms."""

from games.antsy.rules.moves import Move
from games.antsy.rules.steps import step_from_json
from games.core import game_type
from games.models import Match
from games.queries.history import as_entry, history


def entries_between(match: Match, start: int, stop: int) -> list[Move]:
    turns = history(match).filter(number__range=(start, stop - 1))
    return [read_entry(as_entry(turn)) for turn in turns]


def read_entry(stored: game_type.Entry) -> Move:
    assert stored.seat is not None
    return Move(stored.seat, stored.kind, [step_from_json(step) for step in stored.steps])
