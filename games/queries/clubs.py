"""Lists of clubs, and what a club's page shows. Who may see them is in `club_access`."""

from typing import NamedTuple

from django.db.models import Case, Count, Exists, OuterRef, Q, QuerySet, Subquery, Value, When
from django.db.models.functions import Coalesce

from accounts.models import User
from accounts.subqueries import until_page_is_full
from games.models import (
    Admission,
    Candidate,
    Club,
    Entrant,
    Membership,
    Rating,
    Role,
    Stage,
    Tournament,
)
from games.queries.club_access import club_ids_of, in_sight
from games.queries.free_text import (
    reaching,
)
from games.queries.leagues import leagues_for
from games.queries.strangers import clubs_shown_to, hidden_from
from games.queries.tournaments import LoadedTournament, podium, tournaments_for
from games.scoring.ratings import ESTABLISHED_SIGMA


class Win(NamedTuple):
    tournament: Tournament
    winners: list[Entrant]


def clubs_for(viewer: User | None, typed: str = "", *, paged: bool = False) -> QuerySet[Club]:
    """Those that this viewer may find, each with its `size` and their `role`.

    `paged` is faster for a page of many, newest first.
    """
    members = Membership.objects.filter(club=OuterRef("pk"))
    size = Coalesce(Subquery(members.values("club").annotate(n=Count("pk")).values("n")), 0)
    role = Subquery(members.filter(user=viewer).values("role")) if viewer else Value("")
    shown = in_sight(viewer, "pk") & reaching(Club, viewer) & clubs_shown_to(viewer)
    found = Club.objects.filter(until_page_is_full(Club, shown) if paged else shown, closed_at=None)
    if not typed.isprintable():  # PostgreSQL refuses a NUL
        found = found.none()
    return found.filter(name__icontains=typed.strip()).annotate(size=size, role=role)


def clubs_of(player: User, viewer: User | None) -> QuerySet[Club]:
    """Theirs, as far as the viewer may know of them."""
    known = Club.objects.filter(in_sight(viewer, "pk"))
    if player != viewer:  # a member always knows of it, and the filter is dear to build
        known = known.filter(reaching(Club, viewer))
    return known.filter(clubs_shown_to(viewer), pk__in=club_ids_of(player)).order_by("name")


def admissions_of(user: User) -> QuerySet[Candidate]:
    """Their requests, invitations and bans, but for what a stranger's held club has done."""
    known = Exists(Club.objects.filter(reaching(Club, user), pk=OuterRef("club")))
    return user.candidacies.filter(Q(state=Admission.REQUESTED) | known)


def members_of(club: Club, viewer: User | None) -> QuerySet[Membership]:
    """Owners, then organisers, then the rest, each in order of joining."""
    rank = Case(*(When(role=role, then=n) for n, role in enumerate(Role.values)))
    shown = club.memberships.exclude(hidden_from(viewer, "user"))
    return shown.select_related("user").order_by(rank, "joined_at", "pk")


def candidates_of(club: Club, state: Admission) -> QuerySet[Candidate]:
    return club.candidates.filter(state=state).select_related("user").order_by("at", "pk")


def past_winners(club: Club, viewer: User | None, most: int) -> list[Win]:
    """Latest first. Of a league, only the top division counts."""
    listed = Q(pk__in=tournaments_for(viewer).filter(club=club, league=None).values("pk"))
    leagues = leagues_for(viewer).filter(club=club).values("pk")
    on_top = Q(league__in=leagues, division__number=1)
    finished = club.tournaments.filter(listed | on_top, status=Stage.FINISHED)
    steps = (
        (each, podium(LoadedTournament(each))) for each in finished.order_by("-ended_at")[:most]
    )
    wins = [Win(each, top[0][1]) for each, top in steps if top and top[0][0] == 1]
    winners = User.objects.filter(pk__in=[each.key for win in wins for each in win.winners])
    hidden = set(winners.filter(hidden_from(viewer)).values_list("pk", flat=True))
    return [win for win in wins if hidden.isdisjoint(each.key for each in win.winners)]


def club_leaders(club: Club, game: str, viewer: User | None) -> QuerySet[Rating]:
    """Members with a rated match. A club is too small to leave out provisional ratings, so they
    come after the others."""
    members = club.memberships.values("user")
    rated = Rating.objects.filter(game=game, games__gt=0, user__in=members)
    rated = rated.exclude(hidden_from(viewer, "user"))
    people = rated.filter(user__is_active=True, user__is_bot=False).select_related("user")
    return people.alias(is_new=Q(sigma__gt=ESTABLISHED_SIGMA)).order_by("is_new", "-mu", "user")
