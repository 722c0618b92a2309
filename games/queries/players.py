"""Finding players, how they have done, and the apps that they have authorised."""

from typing import NamedTuple

from django.db.models import Count, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Sign
from django.utils.translation import gettext
from oauth2_provider.models import AccessToken, Application

from accounts.models import User
from accounts.scopes import Scope
from games.core.registry import GAMES
from games.errors import NotFound
from games.models import Seat
from games.queries.strangers import hidden_from, is_hidden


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
    raise no_such_player(name)


def profile_named(name: str, viewer: User | None) -> User:
    """To a stranger, a child is the same as nobody."""
    if is_hidden(player := player_named(name), viewer):
        raise no_such_player(name)
    return player


def no_such_player(name: str) -> NotFound:
    name = name.strip().removeprefix("@")
    return NotFound(gettext("No player is called “%(name)s”.") % {"name": name[:40]})


def players_starting(typed: str, viewer: User | None) -> QuerySet[User]:
    start = typed.strip().removeprefix("@")
    if not (start and start.isascii() and start.isprintable()):
        return User.objects.none()
    found = User.objects.filter(username__istartswith=start, is_active=True, is_guest=False)
    found = found.exclude(hidden_from(viewer))
    return found.exclude(username__contains=" ").order_by("username")  # not the site's bots


def results_of(player: User, viewer: User | None) -> QuerySet[Seat]:
    """Their seats at the matches with a result that the viewer may list, newest first."""
    seats = player.seats.filter(finished_at__isnull=False).order_by("-finished_at", "match_id")
    if viewer == player:
        return seats
    return seats.filter(Q(private=False) | shared_with(viewer) if viewer else Q(private=False))


def shared_with(user: User) -> Q:
    return Q(match__in=user.seats.values("match"))


def records(player: User, viewer: User | None) -> dict[str, Totals]:
    """For each game, over the matches that they played and the viewer may list."""
    placed = results_of(player, viewer).filter(place__isnull=False).order_by().values_list("game")
    rows = placed.annotate(played=Count("place"), won=Count("place", filter=Q(place=1)))
    found = {game: Totals(played, won) for game, played, won in rows}
    return {game: found.get(game, Totals()) for game in GAMES}


def head_to_head(user: User, rival: User) -> dict[str, HeadToHead]:
    """For each game, how often `user` was placed ahead of `rival`, at tables of any size."""
    theirs = rival.seats.filter(match=OuterRef("match")).order_by().values("place")
    shared = results_of(user, user).filter(shared_with(rival)).order_by()
    lead = Sign(Subquery(theirs) - F("place"))
    rows = shared.annotate(lead=lead).values_list("game", "lead").annotate(Count("place"))
    found = {(game, lead): count for game, lead, count in rows}
    return {game: HeadToHead(*(found.get((game, n), 0) for n in (1, 0, -1))) for game in GAMES}


def authorised_apps(user: User) -> list[tuple[Application, list[str]]]:
    """Each with the scopes that it holds. An expired token counts, since it can be refreshed."""
    held: dict[Application, set[str]] = {}
    for token in AccessToken.objects.filter(user=user).select_related("application").order_by("pk"):
        held.setdefault(token.application, set()).update(token.scope.split())
    return [(app, [s for s in Scope.values if s in scopes]) for app, scopes in held.items()]
