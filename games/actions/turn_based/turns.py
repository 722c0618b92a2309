"""Playing a turn, and trying one out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext

from games.actions.matches.change import record
from games.antsy.rules.draft import Draft
from games.antsy.rules.moves import Entry
from games.antsy.rules.notation import step_to_json
from games.antsy.rules.position import Position
from games.antsy.rules.steps import Step
from games.antsy.rules.table import View
from games.antsy.rules.turn import take_steps
from games.core.errors import IllegalStep
from games.errors import Invalid, MatchNotActive, NotYourTurn, StaleTurn, StepRefused
from games.models import Status, TurnKind
from games.queries.match import LoadedMatch, load_match


@transaction.atomic
def play_turn(
    match_id: str, user_id: int, turn: int, steps: Sequence[Step], now: datetime
) -> tuple[LoadedMatch, bool]:
    """Also says whether the turn is new, as against a retry of one that is stored."""
    loaded = load_match(match_id, lock=True)
    if _is_retry(loaded, user_id, turn, steps):
        return loaded, False
    _, seat = _require_move(loaded, user_id, turn)
    with explaining_illegal_steps():
        record(loaded, Entry(seat, TurnKind.TURN, steps), now)
    return loaded, True


def preview_turn(
    match_id: str, user_id: int, turn: int, steps: Sequence[Step]
) -> tuple[View, Draft]:
    position, seat = _require_move(load_match(match_id), user_id, turn)
    view = position.view(seat)
    with explaining_illegal_steps():
        return view, take_steps(Draft.begin(view), steps)


def _is_retry(loaded: LoadedMatch, user_id: int, turn: int, steps: Sequence[Step]) -> bool:
    if turn >= loaded.match.turn:
        return False
    stored = loaded.match.history.filter(number=turn, seat__user=user_id).first()
    return stored is not None and stored.steps == [step_to_json(step) for step in steps]


def _require_move(loaded: LoadedMatch, user_id: int, turn: int) -> tuple[Position, int]:
    """The position and the caller's seat, if it is their move at this turn."""
    match, seat = loaded.match, loaded.own_seat(user_id).number
    if match.is_live:
        raise Invalid(gettext("Speedy Ants has no turns. Send grabs over the match's socket."))
    if match.status != Status.ACTIVE or loaded.position is None or seat is None:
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
    return loaded.position, seat


@contextmanager
def explaining_illegal_steps() -> Iterator[None]:
    try:
        yield
    except IllegalStep as error:
        raise StepRefused(error.detail, step=error.index, rule=error.rule) from None
