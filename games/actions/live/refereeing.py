"""From what a live game's referee has done, to the match's row and history."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from games.actions.matches.change import Change
from games.actions.matches.ending import conclude, mark_no_show
from games.core.instants import from_ms, to_ms
from games.core.live_game import Conditions, LiveGame
from games.models import Match, TurnKind
from games.queries.match import LoadedMatch


def resign_seat(change: Change, seat: int) -> None:
    """From any process. The match's referee hears of it, and carries on from there."""
    match, now = change.match, to_ms(change.now)
    referee = live_game(match).referee(change.loaded.position, match.seed, now, Conditions({}, {}))
    referee.resign(seat)
    record_play(change, referee.entries, now)


def record_play(change: Change, entries: Sequence[Any], due_at: int | None) -> None:
    """Adds a referee's entries to the history, and ends the match if they do."""
    loaded = change.loaded
    copy_position(loaded, due_at, change.now)
    for entry in map(live_game(change.match).stored_entry, entries):
        change.add_to_history(entry)
        if entry.kind == TurnKind.TIMEOUT and entry.seat not in loaded.position.ready:
            mark_no_show(loaded.seat_numbered(entry.seat or 0))
    if loaded.progress.ending:
        conclude(change)


def copy_position(loaded: LoadedMatch, due_at: int | None, now: datetime) -> None:
    match, position = loaded.match, loaded.position
    match.position = match.game_type.dump(position)
    match.due_at, match.deadline = from_ms(due_at), from_ms(position.deadline)
    match.queued_at = (match.queued_at or now) if position.is_queued else None


def live_game(match: Match) -> LiveGame[Any]:
    game = match.game_type
    assert isinstance(game, LiveGame)
    return game
