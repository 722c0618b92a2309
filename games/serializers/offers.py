"""A table that is offered to a player who is looking for an opponent."""

from typing import Annotated, TypedDict

from games.core.shapes import doc
from games.queries.offers import Offer
from games.serializers.encoding import from_row
from games.serializers.match import UserJson, user_json
from games.serializers.players import CompletionJson


class OfferJson(TypedDict):
    match: Annotated[str, doc("The table's id. It starts when you join it, or switch to it.")]
    player: UserJson
    rating: Annotated[int | None, doc("Theirs. Null for a guest.")]
    completion: CompletionJson
    turn_seconds: int
    bank_seconds: int
    rated: bool
    near: Annotated[bool, doc("Its turns are at most four times as long or short as you asked.")]


def offer_json(offer: Offer) -> OfferJson:
    return from_row(
        OfferJson,
        offer.match,
        match=offer.match.id,
        player=user_json(offer.player),
        rating=None if offer.player.is_guest else offer.skill.rating,
        completion=from_row(CompletionJson, offer.completion),
        near=offer.is_near,
    )
