"""Bot accounts: which are online, and how they stand on the ladder."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.relations import blocked_with
from games.models import Presence, Rating, Seat
from games.queries.completion import Completion, completions
from games.queries.ratings import leaders
from games.queries.strangers import hidden_from, strangers_to
from games.scoring.ratings import Skill

LADDER_SHOWN = 100
LEAVES_LADDER_AFTER = timedelta(days=30)


class Bot(NamedTuple):
    user: User
    presence: Presence | None
    rating: Rating | None  # in the game that it plays
    is_online: bool
    can_be_challenged: bool
    completion: Completion

    @property
    def skill(self) -> Skill:
        return self.rating.skill if self.rating else Skill()


def bot_accounts(now: datetime, *, online: bool | None = None) -> QuerySet[User]:
    """The site's own bots, whose names hold a space, take no invitations."""
    bots = User.objects.filter(is_bot=True, is_active=True).exclude(username__contains=" ")
    if online is None:
        return bots
    return (bots.filter if online else bots.exclude)(presence__online_until__gt=now)


def with_room(presences: QuerySet[Presence]) -> QuerySet[Presence]:
    """Those with fewer matches than they will play at once."""
    seats = Seat.objects.filter(user=OuterRef("user"), place=None, match__ended_at=None)
    playing = seats.order_by().values("user").annotate(count=Count("pk")).values("count")
    return presences.filter(max_matches__gt=Coalesce(Subquery(playing), 0))


def described(users: Sequence[User], viewer: User | None, now: datetime) -> list[Bot]:
    if not users:
        return []
    theirs = Presence.objects.filter(user__in=users)
    presences = {presence.pk: presence for presence in theirs}
    ratings = {(each.user_id, each.game): each for each in Rating.objects.filter(user__in=users)}
    willing = with_room(theirs.filter(online_until__gt=now, challenges=True))
    if viewer:
        willing = willing.exclude(user__in=blocked_with(viewer)).exclude(user=viewer)
    willing = willing.exclude(strangers_to(viewer, "user"))
    open_to_viewer = set(willing.values_list("pk", flat=True))
    records = completions([user.pk for user in users])

    def describe(user: User) -> Bot:
        if (presence := presences.get(user.pk)) is None:
            return Bot(user, None, None, False, False, records[user.pk])
        rating, is_online = ratings.get((user.pk, presence.game)), presence.online_until > now
        return Bot(user, presence, rating, is_online, user.pk in open_to_viewer, records[user.pk])

    return [describe(user) for user in users]


def online_bots(viewer: User | None, now: datetime, most: int) -> list[Bot]:
    """Those that take challenges first, then the longest known, so new accounts crowd none out."""
    online = bot_accounts(now, online=True).exclude(strangers_to(viewer))
    if viewer:
        online = online.exclude(pk__in=blocked_with(viewer))
    return described(list(online.order_by("-presence__challenges", "pk")[:most]), viewer, now)


def ladder(game: str, viewer: User | None, now: datetime) -> list[tuple[int | None, Bot]]:
    """Best first. A place needs what a leaderboard does, so two bots alone cannot earn one."""
    members = bot_accounts(now).exclude(hidden_from(viewer))
    members = members.filter(
        presence__ladder=True,
        presence__game=game,
        presence__online_until__gt=now - LEAVES_LADDER_AFTER,
    )
    placed = list(leaders(game, now, bots=True).filter(user__in=members)[:LADDER_SHOWN])
    figures = [rating.skill.rating for rating in placed]
    places = {rating.user_id: figures.index(rating.skill.rating) + 1 for rating in placed}
    own_mu = Rating.objects.filter(game=game, user=OuterRef("pk")).values("mu")
    mu = Coalesce(Subquery(own_mu), Skill().mu)
    rest = members.exclude(pk__in=places).order_by(mu.desc(), "pk")[: LADDER_SHOWN - len(places)]
    bots = described([*(rating.user for rating in placed), *rest], viewer, now)
    return [(places.get(bot.user.pk), bot) for bot in bots]
