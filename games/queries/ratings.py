"""Ratings as they stand, and how they got there."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from enum import StrEnum

from django.db.models import F, IntegerField, Q, QuerySet
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.subqueries import in_subquery
from games.core.registry import GAMES
from games.models import Rating, Seat, Status
from games.queries.strangers import hidden_from
from games.scoring.ratings import ESTABLISHED_SIGMA, Skill

ACTIVE_WITHIN = timedelta(days=90)
OPPONENTS_NEEDED = 3
PERSON = Coalesce("user__owner", "user", output_field=IntegerField())  # of a seat: `person_id`


class Unlisted(StrEnum):
    """What keeps a player off a leaderboard."""

    PROVISIONAL = "provisional"
    FEW_OPPONENTS = "few_opponents"
    INACTIVE = "inactive"


def ratings_of(user: User) -> dict[str, Rating]:
    """By game. Where they have none, an unsaved starting rating."""
    stored = {rating.game: rating for rating in user.ratings.all()}
    return {game: stored.get(game) or Rating(**Skill()._asdict()) for game in GAMES}


def skills_of(user: User) -> dict[str, Skill]:
    return {game: rating.skill for game, rating in ratings_of(user).items()}


def skills_at(game: str, user_ids: Iterable[int]) -> dict[int, Skill]:
    """By user id, with the starting skill for anyone who has no rating."""
    stored = Rating.objects.filter(game=game, user__in=list(user_ids))
    return defaultdict(Skill, {rating.user_id: rating.skill for rating in stored})


def rated_seats(game: str) -> QuerySet[Seat]:
    finished = Seat.objects.filter(match__game=game, match__status=Status.FINISHED)
    return finished.filter(match__rated=True, unrated_reason="")


def rating_history(user: User, game: str) -> QuerySet[Seat]:
    rated = user.seats.filter(finished_at__isnull=False, game=game, rating_after__isnull=False)
    return rated.annotate(at=F("finished_at"))


def count_opponents(rating: Rating, also: Iterable[int]) -> int:
    """How many people they have played, with `also`, up to enough. A bot counts as its owner."""
    if rating.opponents >= OPPONENTS_NEEDED:
        return rating.opponents
    own = Seat.objects.filter(user=rating.user_id, unrated_reason="").values("match")
    met = rated_seats(rating.game).filter(in_subquery("match", own)).exclude(user=rating.user_id)
    return len({*met.values_list(PERSON, flat=True).order_by().distinct(), *also})


def why_unlisted(rating: Rating, now: datetime) -> list[Unlisted]:
    """The conditions of `leaders` that it fails."""
    failed = {
        Unlisted.PROVISIONAL: rating.skill.is_provisional,
        Unlisted.FEW_OPPONENTS: rating.opponents < OPPONENTS_NEEDED,
        Unlisted.INACTIVE: rating.games > 0 and rating.played_at < now - ACTIVE_WITHIN,
    }
    return [reason for reason, holds in failed.items() if holds]


def leaders(game: str, now: datetime, *, bots: bool) -> QuerySet[Rating]:
    established = Rating.objects.filter(
        game=game, sigma__lte=ESTABLISHED_SIGMA, opponents__gte=OPPONENTS_NEEDED
    )
    active = established.filter(played_at__gte=now - ACTIVE_WITHIN, user__is_active=True)
    few = in_subquery("user", User.objects.filter(is_bot=True).values("pk"))
    return (
        active.filter(few if bots else Q(user__is_bot=False))
        .exclude(hidden_from(None, "user"))
        .select_related("user")
        .order_by("-mu", "user")
    )
