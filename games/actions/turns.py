"""Playing a turn, and trying one out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from games.actions.store import record
from games.errors import Invalid, MatchNotActive, NotYourTurn, StaleTurn, StepRefused
from games.models import Status, TurnKind
from games.queries.sitting import Sitting, load_sitting
from games.rules.antsy.draft import Draft
from games.rules.antsy.errors import IllegalStep
from games.rules.antsy.game import Entry
from games.rules.antsy.notation import step_to_json
from games.rules.antsy.position import Position
from games.rules.antsy.steps import Step
from games.rules.antsy.table import View
from games.rules.antsy.turn import take_steps


@transaction.atomic
def play_turn(
    match_id: str, user_id: int, turn: int, steps: Sequence[Step], now: datetime
) -> tuple[Sitting, bool]:
    """Also says whether the turn is new, as against a retry of one that is stored."""
    sitting = load_sitting(match_id, lock=True)
    if _is_retry(sitting, user_id, turn, steps):
        return sitting, False
    _, seat = _require_move(sitting, user_id, turn)
    with explaining_illegal_steps():
        record(sitting, Entry(seat, TurnKind.TURN, steps), now)
    return sitting, True


def preview_turn(
    match_id: str, user_id: int, turn: int, steps: Sequence[Step]
) -> tuple[View, Draft]:
    position, seat = _require_move(load_sitting(match_id), user_id, turn)
    view = position.view(seat)
    with explaining_illegal_steps():
        return view, take_steps(Draft.begin(view), steps)


def _is_retry(sitting: Sitting, user_id: int, turn: int, steps: Sequence[Step]) -> bool:
    if turn >= sitting.match.turn:
        return False
    stored = sitting.match.history.filter(number=turn, seat__user=user_id).first()
    return stored is not None and stored.steps == [step_to_json(step) for step in steps]


def _require_move(sitting: Sitting, user_id: int, turn: int) -> tuple[Position, int]:
    """The position and the caller's seat, if it is their move at this turn."""
    match, seat = sitting.match, sitting.own_seat(user_id).number
    if match.is_live:
        raise Invalid(gettext("Speedy Ants has no turns. Send grabs over the match's socket."))
    if match.status != Status.ACTIVE or sitting.position is None or seat is None:
        raise MatchNotActive(
            gettext("This match is over.")
            if match.is_over
            else gettext("This match has not begun.")
        )
    if turn != match.turn:
        detail = gettext("The match is at turn %(turn)s. Look at the board again first.")
        raise StaleTurn(detail % {"turn": match.turn})
    if match.to_move_id != user_id:
        raise NotYourTurn(gettext("It is not your turn."))
    return sitting.position, seat


@contextmanager
def explaining_illegal_steps() -> Iterator[None]:
    try:
        yield
    except IllegalStep as error:
        raise StepRefused(error.detail, step=error.index, rule=error.rule) from None
