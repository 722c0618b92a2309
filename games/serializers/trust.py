"""Whether a player's text reaches strangers, and how near it is to that."""

from typing import Annotated, TypedDict

from accounts.models import Trust, User
from games.core.shapes import Time, doc
from games.queries import trust
from games.serializers.encoding import time_json


class WayByAddressJson(TypedDict):
    not_before: Time
    verified: bool


class WayByPlayJson(TypedDict):
    not_before: Time
    matches: int
    matches_needed: int


class TrustJson(TypedDict):
    trusted: Annotated[bool, doc("Until then, what you write is held back from strangers.")]
    by_address: Annotated[WayByAddressJson | None, doc("Null if this way is not open to you.")]
    by_play: Annotated[WayByPlayJson | None, doc("Either way is enough. A bot has its owner's.")]


def trust_json(user: User) -> TrustJson:
    if user.trust != Trust.NEW or user.owner_id:
        return {"trusted": user.is_trusted, "by_address": None, "by_play": None}
    by_address = WayByAddressJson(
        not_before=time_json(user.date_joined + trust.AGE_WITH_ADDRESS),
        verified=trust.verified_addresses(user).exists(),
    )
    by_play = WayByPlayJson(
        not_before=time_json(user.date_joined + trust.AGE_WITH_PLAY),
        matches=trust.played_out(user)[: trust.MATCHES].count(),
        matches_needed=trust.MATCHES,
    )
    return {
        "trusted": False,
        "by_address": None if user.is_guest else by_address,
        "by_play": by_play,
    }
