"""Leaving a match, before or after it starts."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from games.actions.live.racing import leave_race
from games.actions.matches.change import record, save
from games.actions.matches.seating import free_seat
from games.antsy.rules.moves import Entry
from games.core.errors import IllegalStep
from games.errors import Forbidden, MatchNotActive
from games.models import TurnKind
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def resign(match_id: str, user_id: int, now: datetime) -> LoadedMatch:
    loaded = load_match(match_id, lock=True)
    seat, loaded.actor_id = loaded.own_seat(user_id), user_id
    if loaded.match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if seat.number is None:
        free_seat(loaded, seat, now)
        save(loaded)
    elif loaded.position is None:
        leave_race(loaded, seat.number, now)
    elif seat.number not in loaded.position.table.left:
        try:
            record(loaded, Entry(seat.number, TurnKind.RESIGN), now)
        except IllegalStep as error:
            raise Forbidden(error.detail) from None
    return loaded
