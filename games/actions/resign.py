"""Leaving a match, before or after it starts."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from games.actions.live.racing import leave_race
from games.actions.seating import free_seat
from games.actions.store import record, save
from games.errors import Forbidden, MatchNotActive
from games.models import TurnKind
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.errors import IllegalStep
from games.rules.antsy.game import Entry


@transaction.atomic
def resign(match_id: str, user_id: int, now: datetime) -> Sitting:
    sitting = load_sitting(match_id, lock=True)
    seat, sitting.actor_id = sitting.own_seat(user_id), user_id
    if sitting.match.is_over:
        raise MatchNotActive(gettext("This match is over."))
    if seat.number is None:
        free_seat(sitting, seat, now)
        save(sitting)
    elif sitting.position is None:
        leave_race(sitting, seat.number, now)
    elif seat.number not in sitting.position.table.left:
        try:
            record(sitting, Entry(seat.number, TurnKind.RESIGN), now)
        except IllegalStep as error:
            raise Forbidden(error.detail) from None
    return sitting
