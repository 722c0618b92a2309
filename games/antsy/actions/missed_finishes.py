"""Making a puzzle of a turn on which a player could have finished, and did not."""

import logging
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from games.actions.limits import Limit
from games.antsy import NAME
from games.antsy.actions.puzzle_stock import puzzle_id, puzzle_row
from games.antsy.models import Shelf, StoredPuzzle
from games.antsy.puzzles.completing import is_near_finishing
from games.antsy.puzzles.mining import missed_finish
from games.antsy.queries import entries_between
from games.antsy.rules.moves import play
from games.antsy.rules.table import Draft, View
from games.core.errors import IllegalStep, MalformedStep
from games.errors import MatchNotFinished, Unavailable
from games.models import Status
from games.outbound.thinking import ThinkingFailed, in_spare_time, think
from games.queries.history import position_after
from games.queries.match import LoadedMatch, load_match

logger = logging.getLogger(__name__)

SEARCHES = Limit(
    "missed-finishes", 20, 60, gettext_noop("You can search %(most)s matches a minute.")
)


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
    SEARCHES.spend(user, now)
    faced: list[View] = []
    with suppress(IllegalStep, MalformedStep, ValueError):  # a broken history still opens
        faced.extend(_near_misses(loaded, seat))
    if not faced:
        return None
    try:
        with in_spare_time():
            found = think(missed_finish, faced)
    except ThinkingFailed as failure:
        logger.warning("Could not search %s for a puzzle: %s", match_id, failure)
        raise Unavailable(gettext("The match could not be searched just now. Try again.")) from None
    if found:
        row = puzzle_row(found.to_json(), Shelf.MISSED, id=key, owner=user)
        StoredPuzzle.objects.bulk_create([row], ignore_conflicts=True)
    return own.first()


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
