"""Ratings as they stand, and how they got there."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import F, Q, QuerySet

from accounts.among import among
from accounts.models import User
from games.models import Game, Rating, Seat, Status
from games.scoring.ratings import ESTABLISHED_SIGMA, Skill

ACTIVE_WITHIN = timedelta(days=90)


def skills_of(user: User) -> dict[str, Skill]:
    stored = {rating.game: rating.skill for rating in user.ratings.all()}
    return {game: stored.get(game, Skill()) for game in Game.values}


def skills_at(game: str, user_ids: Iterable[int]) -> dict[int, Skill]:
    """A newcomer's for anyone who has none."""
    stored = Rating.objects.filter(game=game, user__in=list(user_ids))
    return defaultdict(Skill, {rating.user_id: rating.skill for rating in stored})


def rated_seats(game: str) -> QuerySet[Seat]:
    finished = Seat.objects.filter(match__game=game, match__status=Status.FINISHED)
    return finished.filter(match__rated=True, no_show=False)


def rating_history(user: User, game: str) -> QuerySet[Seat]:
    own = among("pk", user.seats.values("pk"))
    return rated_seats(game).filter(own).annotate(at=F("match__ended_at"))


def leaders(game: str, now: datetime, *, bots: bool) -> QuerySet[Rating]:
    settled = Rating.objects.filter(game=game, sigma__lte=ESTABLISHED_SIGMA)
    active = settled.filter(played_at__gte=now - ACTIVE_WITHIN, user__is_active=True)
    few = among("user", User.objects.filter(is_bot=True).values("pk"))
    return (
        active.filter(few if bots else Q(user__is_bot=False))
        .select_related("user")
        .order_by("-mu", "user")
    )
