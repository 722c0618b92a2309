"""Leaving a match, before or after it starts."""

from datetime import datetime

from django.db import transaction

from games.actions.store import end, record, save
from games.errors import Forbidden, MatchNotActive
from games.models import Seat, Status, TurnKind
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.errors import IllegalStep
from games.rules.antsy.game import Entry

CANCELLED = "cancelled"


@transaction.atomic
def resign(match_id: str, user_id: int, now: datetime) -> Sitting:
    sitting = load_sitting(match_id, lock=True)
    seat = sitting.own_seat(user_id)
    if sitting.match.is_over:
        raise MatchNotActive("This match is over.")
    if sitting.position is None or seat.number is None:
        _leave_open_table(sitting, seat, now)
    elif seat.number not in sitting.position.table.left:
        try:
            record(sitting, Entry(seat.number, TurnKind.RESIGN), now)
        except IllegalStep as error:
            raise Forbidden(error.detail) from None
    return sitting


def _leave_open_table(sitting: Sitting, seat: Seat, now: datetime) -> None:
    if seat.user_id == sitting.match.creator_id:
        end(sitting.match, Status.ABORTED, CANCELLED, now)
    else:
        sitting.seats.remove(seat)
        seat.delete()
    save(sitting)
