"""Ratings, leaderboards and rating histories as JSON."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, TypedDict

from games.core.shapes import Real, Time, doc, words
from games.models import Rating, Seat
from games.queries.ratings import OPPONENTS_NEEDED, Unlisted, leaders, why_unlisted
from games.scoring.ratings import Skill
from games.serializers.encoding import from_row
from games.serializers.match import UserJson, user_json

LEADERS_SHOWN = 100


class RatingJson(TypedDict):
    rating: Annotated[int, doc("1500 + 30 (mu - 25).")]
    mu: Real
    sigma: Real
    games: int
    provisional: bool


class LeaderJson(UserJson, RatingJson):
    place: int


class ListingJson(TypedDict):
    unlisted_because: Sequence[Annotated[str, words("UnlistedReason", Unlisted)]]
    opponents_needed: Annotated[int, doc("How many more different ones, in rated matches.")]


class RatingChangeJson(TypedDict):
    at: Time
    before: int
    after: int


def skill_json(skill: Skill) -> RatingJson:
    return from_row(RatingJson, skill, provisional=skill.is_provisional)


def listing_json(rating: Rating, now: datetime) -> ListingJson:
    needed = OPPONENTS_NEEDED - rating.opponents
    return {"unlisted_because": why_unlisted(rating, now), "opponents_needed": needed}


def leaders_json(
    game: str, now: datetime, *, bots: bool, most: int = LEADERS_SHOWN
) -> list[LeaderJson]:
    top = list(leaders(game, now, bots=bots)[:most])
    shown = [rating.skill.rating for rating in top]
    return [
        {"place": shown.index(figure) + 1, **user_json(rating.user), **skill_json(rating.skill)}
        for figure, rating in zip(shown, top, strict=True)
    ]


def change_json(seat: Seat) -> RatingChangeJson:
    """For a row of `rating_history`. It names no match, since that may be private."""
    return from_row(RatingChangeJson, seat, before=seat.rating_before, after=seat.rating_after)
