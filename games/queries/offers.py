"""Who is waiting for an opponent, and how near their terms are to a player's own."""

from typing import NamedTuple

from django.db.models import Q, Value
from django.db.models.functions import Abs, Ln

from accounts.models import User
from games.core.registry import GAMES
from games.models import Match, Seat
from games.queries.completion import Completion, completions
from games.queries.lists import open_to
from games.queries.ratings import skills_at
from games.scoring.ratings import Skill

MOST_OFFERS = 6
_MOST_READ = 50
_NEAR = 4  # times as long or as short a turn, which takes in the next named pace


class Wanted(NamedTuple):
    turn_seconds: int
    rated: bool
    needs_good_record: bool = False


class Offer(NamedTuple):
    match: Match
    player: User
    skill: Skill
    completion: Completion
    is_near: bool


def offers_to(user: User, game: str, wanted: Wanted) -> list[Offer]:
    """Tables for two, with a clock and the usual options, that would start if this player sat
    down. The nearest pace comes first, then the same stakes, and each opponent comes once."""
    tables = open_to(user).filter(game=game, club=None, seat_count=2, turn_seconds__isnull=False)
    if user.is_guest:
        tables = tables.filter(rated=False, min_rating=None, max_rating=None)
    seats = Seat.objects.filter(match__in=tables, user__is_bot=user.is_bot, user__is_active=True)
    if user.owner_id:
        seats = seats.exclude(Q(match__rated=True, user__owner=user.owner_id))
    gap = Abs(Ln("match__turn_seconds") - Ln(Value(float(wanted.turn_seconds))))
    stakes = "-match__rated" if wanted.rated else "match__rated"
    seats = seats.select_related("match", "user").order_by(gap, stakes, "taken_at", "pk")

    best: dict[int, Seat] = {}
    for seat in seats[:_MOST_READ]:
        if _has_usual_options(seat.match):
            best.setdefault(seat.user_id, seat)
    records, skills = completions(best), skills_at(game, best)
    return [
        Offer(seat.match, seat.user, skills[rival], records[rival], _is_near(seat.match, wanted))
        for rival, seat in best.items()
        if records[rival].is_good or not wanted.needs_good_record
    ][:MOST_OFFERS]


def _has_usual_options(match: Match) -> bool:
    """An offer shows none, so it must hold no surprise."""
    game = GAMES[match.game]
    is_usual = all(value == game.options[name].default for name, value in match.options.items())
    return is_usual and match.ruleset == game.ruleset


def _is_near(match: Match, wanted: Wanted) -> bool:
    return 1 / _NEAR <= (match.turn_seconds or 0) / wanted.turn_seconds <= _NEAR
