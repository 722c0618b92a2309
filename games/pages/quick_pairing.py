"""Quick pairing on a page: the named paces, and who is waiting."""

from typing import Any, NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.core.game_type import GameType
from games.core.paces import PACES, USUAL_PACE, Pace
from games.core.registry import GAMES
from games.models import Match, Status
from games.queries.lists import being_played_by
from games.queries.offers import Offer, Wanted, offers_to
from games.serializers import wording


class OfferRow(NamedTuple):
    offer: Offer
    terms: str
    record: str


class Pairing(NamedTuple):
    game: GameType[Any]
    paces: list[tuple[Pace, str, str]]  # each with its name and its clock in words
    offers: list[OfferRow]
    own: str | None  # the id of the quick table at which the player waits


def pairings(user: User, *, only_quick: bool = False) -> list[Pairing]:
    """One for each turn-based game. `only_quick` is for a page that lists the other tables."""
    return [_pairing(user, game, only_quick) for game in GAMES.values() if not game.is_live]


def _pairing(user: User, game: GameType[Any], only_quick: bool) -> Pairing:
    tables = Match.objects.filter(being_played_by([user]), game=game.name, status=Status.OPEN)
    own = tables.exclude(queue="").order_by("-created_at").first()
    wanted = Wanted(USUAL_PACE.turn_seconds, rated=not user.is_guest)
    if own and own.turn_seconds:
        wanted = Wanted(own.turn_seconds, own.rated, own.needs_good_record)
    paces = [
        (pace, gettext(pace.label), wording.clock(pace.turn_seconds, pace.bank_seconds))
        for pace in PACES.values()
    ]
    found = offers_to(user, game.name, wanted)
    offers = [_row(offer) for offer in found if offer.match.queue or not only_quick]
    return Pairing(game, paces, offers, own.id if own else None)


def _row(offer: Offer) -> OfferRow:
    match = offer.match
    stakes = gettext("Rated") if match.rated else gettext("Unrated")
    clock = wording.clock(match.turn_seconds, match.bank_seconds)
    return OfferRow(offer, f"{stakes} · {clock}", wording.completion(offer.completion))
