"""Making a puzzle of a turn on which a player could have finished, and did not."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from threading import BoundedSemaphore

from django.core.cache import cache
from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from games.actions.limits import Limit
from games.antsy import NAME
from games.antsy.actions.puzzle_stock import puzzle_id, puzzle_row
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzles.completing import is_near_finishing
from games.antsy.puzzles.mining import missed_finish
from games.antsy.puzzles.proof import Proved
from games.antsy.queries import entries_between
from games.antsy.rules.moves import play
from games.antsy.rules.table import Draft, View
from games.core.errors import IllegalStep, MalformedStep
from games.errors import MatchNotFinished, Unavailable
from games.models import Status
from games.outbound.thinking import ThinkingFailed, think
from games.queries.history import position_after
from games.queries.match import LoadedMatch, load_match

logger = logging.getLogger(__name__)

SEARCHES = Limit(
    "missed-finishes", 20, 60, gettext_noop("You can search %(most)s matches a minute.")
)
SEARCH_SECONDS = 10.0
_REMEMBER_SECONDS = 24 * 3600
# Each holds a request thread while it waits, and a round's matches end together.
_searching = BoundedSemaphore(2)


def missed_puzzle(match_id: str, user: User, now: datetime) -> StoredPuzzle | None:
    """Only for that player, and only once nobody can gain by knowing of it."""
    loaded = load_match(match_id)
    seat = loaded.own_seat(user.pk).number
    if loaded.match.status != Status.FINISHED:
        raise MatchNotFinished(gettext("Only a finished match gives a puzzle."))
    if loaded.match.game != NAME or loaded.position is None or seat is None:
        return None
    own = user.missed_puzzles.filter(pk=(key := puzzle_id(f"{match_id} {seat}")))
    if stored := own.first():
        return stored
    if cache.get(has_none := f"no-missed-finish:{key}"):
        return None
    SEARCHES.spend(user, now)
    faced: list[View] = []
    with suppress(IllegalStep, MalformedStep, ValueError):  # a broken history still opens
        faced.extend(_near_misses(loaded, seat))
    if found := faced and _search(faced):
        row = puzzle_row(found.to_json(), Shelf.MISSED, id=key, owner=user)
        StoredPuzzle.objects.bulk_create([row], ignore_conflicts=True)
    else:
        cache.set(has_none, True, _REMEMBER_SECONDS)
    return own.first()


def _search(faced: list[View]) -> Proved | None:
    if _searching.acquire(blocking=False):
        try:
            return think(missed_finish, faced, SEARCH_SECONDS)
        except ThinkingFailed as failure:
            logger.warning("Could not search a match for a puzzle: %s", failure)
        finally:
            _searching.release()
    raise Unavailable(gettext("The match could not be searched just now. Try again."))


def _near_misses(loaded: LoadedMatch, seat: int) -> Iterator[View]:
    match, position = loaded.match, position_after(loaded, 0)
    for entry in entries_between(match, 0, match.turn):
        view, position = position.view(seat), play(position, entry, match.seed)
        was_theirs = entry.seat == seat == view.table.to_move
        if (
            was_theirs
            and seat not in position.table.finished
            and is_near_finishing(Draft.begin(view))
        ):
            yield view
