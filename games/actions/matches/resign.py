"""Leaving a match, before or after it starts."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from games.actions.live.refereeing import resign_seat
from games.actions.matches.change import Change
from games.actions.matches.seating import free_seat
from games.actions.turn_based.turns import apply_entry
from games.core.errors import IllegalStep
from games.core.game_type import Entry
from games.errors import Forbidden, MatchNotActive
from games.models import TurnKind
from games.queries.match import LoadedMatch


@transaction.atomic
def resign(match_id: str, user_id: int, now: datetime) -> LoadedMatch:
    change = Change.begin(match_id, now, user_id)
    loaded, seat = change.loaded, change.loaded.own_seat(user_id)
    if loaded.match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if seat.number is None:
        free_seat(change, seat)
        return change.save()
    if seat.number in loaded.progress.left:
        return loaded
    if loaded.match.is_live:
        resign_seat(change, seat.number)
        return change.save()
    try:
        apply_entry(change, Entry(seat.number, TurnKind.RESIGN))
    except IllegalStep as error:
        raise Forbidden(error.detail) from None
    return change.save()
