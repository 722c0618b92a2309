"""Trying a turn out, and advising one. Nothing is stored."""

import logging
from collections.abc import Sequence
from datetime import datetime
from random import Random

from django.utils.translation import gettext, gettext_noop

from accounts.models import User
from games.actions.limits import Limit
from games.actions.turn_based.turns import explaining_illegal_steps, seat_to_move
from games.antsy import NAME
from games.antsy.bots.advice import good_turn
from games.antsy.rules.steps import Step
from games.antsy.rules.table import Draft, View
from games.antsy.rules.turn import take_steps
from games.errors import Forbidden, Invalid, Unavailable
from games.outbound.thinking import ThinkingFailed, think
from games.queries.match import load_match, load_visible_match

logger = logging.getLogger(__name__)

HINTS = Limit("hints", 60, 60, gettext_noop("You can ask for %(most)s hints a minute."))


def preview_turn(
    match_id: str, user_id: int, turn: int, steps: Sequence[Step]
) -> tuple[View, Draft]:
    loaded = load_visible_match(match_id, user_id)
    if loaded.match.game != NAME:
        detail = gettext("%(game)s has no turns to try out.")
        raise Invalid(detail % {"game": loaded.match.game_type.label})
    seat = seat_to_move(loaded, user_id, turn)
    view = loaded.position.view(seat)
    with explaining_illegal_steps():
        return view, take_steps(Draft.begin(view), steps)


def give_hint(match_id: str, user: User, now: datetime) -> tuple[int, View, Draft]:
    """The turn's number, and the caller's view before and after the advised steps."""
    loaded = load_match(match_id)
    match, own = loaded.match, loaded.own_seat(user.pk)
    only_bots = all(seat.bot_level for seat in loaded.seats if seat is not own)
    if match.rated or match.tournament_id or not only_bots:
        raise Forbidden(gettext("Hints are only for unrated matches against the site's bots."))
    view, start = preview_turn(match_id, user.pk, match.turn, ())
    HINTS.spend(user, now)
    # The hint must not use the match's seed, on which the hidden tiles depend.
    try:
        steps = think(good_turn, view, Random(f"hint {match.id} {match.turn}"))
    except ThinkingFailed as failure:
        logger.warning("Could not give a hint: %s", failure)
        detail = gettext("No hint could be worked out just now. Try again.")
        raise Unavailable(detail) from None
    return match.turn, view, take_steps(start, steps)
