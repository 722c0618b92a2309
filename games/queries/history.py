"""Histories of matches, and the positions that they passed through."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext

from games.core.errors import IllegalStep, MalformedStep
from games.core.game_type import Entry, TurnBasedGame
from games.errors import NotFound
from games.models import Match, Turn
from games.queries.match import LoadedMatch, as_loaded, with_people


def history(match: Match) -> QuerySet[Turn]:
    return match.history.select_related("seat")


def as_entry(turn: Turn) -> Entry:
    return Entry(turn.seat.number if turn.seat else None, turn.kind, turn.steps, turn.verdict)


def position_after(loaded: LoadedMatch, entries: int) -> Any:
    """Rebuilt from the seed and the first `entries` of the history."""
    match = loaded.match
    if match.position is None or entries > match.turn:
        raise NotFound(gettext("The match has not reached that turn."))
    past = map(as_entry, history(match)[:entries])
    return match.game_type.replay(loaded.position, match.seed, past)


def effects_of(loaded: LoadedMatch, turns: Sequence[Turn]) -> dict[int, Any]:
    """By turn. Entries that were stored without theirs are played again from the seed."""
    match, game = loaded.match, loaded.match.game_type
    effects = {turn.number: turn.effects for turn in turns if turn.effects is not None}
    missing = [turn.number for turn in turns if turn.effects is None]
    if missing and match.position is not None and isinstance(game, TurnBasedGame):
        position = game.replay(loaded.position, match.seed, ())
        with suppress(IllegalStep, MalformedStep, ValueError):  # a broken history still opens
            for turn in history(match).filter(number__lte=max(missing)):
                before, entry = position, as_entry(turn)
                position = game.play(before, entry, match.seed)
                effects.setdefault(turn.number, game.effects(before, entry, position))
    return effects


BATCH = 20


def histories(matches: QuerySet[Match]) -> Iterator[tuple[LoadedMatch, list[Turn]]]:
    """Oldest first. Each batch is read whole, so a slow reader holds no cursor or transaction."""
    ids = list(matches.order_by("created_at", "id").values_list("id", flat=True))
    rows = with_people(Match.objects.order_by("created_at", "id"))
    rows = rows.prefetch_related(Prefetch("history", Turn.objects.select_related("seat")))
    for start in range(0, len(ids), BATCH):
        for match in rows.filter(pk__in=ids[start : start + BATCH]):
            yield as_loaded(match), list(match.history.all())
