"""Finding players, how they have done, and the apps that they have authorised."""

from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext
from oauth2_provider.models import AccessToken, Application

from accounts.models import User
from accounts.scopes import Scope
from accounts.subqueries import in_subquery
from games.core.registry import GAMES
from games.errors import NotFound
from games.models import Match, Seat
from games.queries.lists import listed_for


class Totals(NamedTuple):
    played: int = 0
    won: int = 0


class HeadToHead(NamedTuple):
    ahead: int = 0
    level: int = 0
    behind: int = 0


def player_named(name: str) -> User:
    name = name.strip().removeprefix("@")
    # Only a guest's name can be non-ASCII, and it is matched exactly.
    exact = User.objects.filter(username=name) if name.isprintable() else User.objects.none()
    if user := User.objects.named(name).first() or exact.first():
        return user
    raise NotFound(gettext("No player is called “%(name)s”.") % {"name": name[:40]})


def players_starting(typed: str) -> QuerySet[User]:
    start = typed.strip().removeprefix("@")
    if not (start and start.isascii() and start.isprintable()):
        return User.objects.none()
    found = User.objects.filter(username__istartswith=start, is_active=True, is_guest=False)
    return found.exclude(username__contains=" ").order_by("username")  # not the site's bots


def records(player: User, viewer: User | None) -> dict[str, Totals]:
    """For each game, over the matches that they played and the viewer may list."""
    placed = in_subquery("pk", player.seats.filter(place__isnull=False).values("match"))
    finished = listed_for(viewer).filter(placed)
    has_won = Q(pk__in=player.seats.filter(place=1).values("match"))
    rows = finished.values_list("game").annotate(Count("pk"), won=Count("pk", filter=has_won))
    found = {game: Totals(played, won) for game, played, won in rows.order_by()}
    return {game: found.get(game, Totals()) for game in GAMES}


def head_to_head(user: User, rival: User) -> dict[str, HeadToHead]:
    """For each game, how often `user` was placed ahead of `rival`, at tables of any size."""
    shared = in_subquery(
        "pk", user.seats.filter(match__in=rival.seats.values("match")).values("match")
    )
    place = Seat.objects.filter(match=OuterRef("pk")).values("place")
    matches = Match.objects.filter(shared).alias(
        own=Subquery(place.filter(user=user)), theirs=Subquery(place.filter(user=rival))
    )
    rows = matches.values_list("game").annotate(
        ahead=Count("pk", filter=Q(own__lt=F("theirs"))),
        level=Count("pk", filter=Q(own=F("theirs"))),
        behind=Count("pk", filter=Q(own__gt=F("theirs"))),
    )
    found = {game: HeadToHead(*counts) for game, *counts in rows.order_by()}
    return {game: found.get(game, HeadToHead()) for game in GAMES}


def authorised_apps(user: User) -> list[tuple[Application, list[str]]]:
    """Each with the scopes that it holds. An expired token counts, since it can be refreshed."""
    held: dict[Application, set[str]] = {}
    for token in AccessToken.objects.filter(user=user).select_related("application").order_by("pk"):
        held.setdefault(token.application, set()).update(token.scope.split())
    return [(app, [s for s in Scope.values if s in scopes]) for app, scopes in held.items()]
