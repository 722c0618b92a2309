"""Leagues, their seasons, and how a division stands."""

import re
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from accounts.models import RelationKind, User
from accounts.relations import related
from accounts.subqueries import in_subquery
from games.errors import Forbidden, NotFound
from games.models import (
    Admission,
    Candidate,
    Division,
    Entrant,
    League,
    Membership,
    Placing,
    Season,
    Signup,
)
from games.models.club import ORGANISING
from games.models.match import ID_PATTERN
from games.queries.club_access import (
    club_ids_of,
    in_sight,
    may_organise,
    may_see,
    private_club_ids_of,
)
from games.queries.free_text import (
    reaching,
)
from games.queries.strangers import is_child, is_run_for, run_for
from games.queries.tournaments import LoadedTournament
from games.scoring.league.placing import Move
from games.scoring.league.prospects import is_out_of_reach, points_needed
from games.scoring.results import ResultKind
from games.scoring.scoresheet import Line


def find_league(league_id: str, *, lock: bool = False) -> League:
    """Whoever asks. Lock a league after its club, and before its tournaments."""
    rows = League.objects.select_for_update(no_key=True) if lock else League.objects.all()
    if re.fullmatch(ID_PATTERN, league_id) and (found := rows.filter(pk=league_id).first()):
        return found
    raise _no_such_league()


def load_league(league_id: str, viewer: User | None, *, lock: bool = False) -> League:
    """To an outsider, a private club's league is the same as none."""
    league = find_league(league_id, lock=lock)
    if not (may_see(league.club_id, viewer) and is_run_for(league, viewer, also=_joined(viewer))):
        raise _no_such_league()
    return league


def load_as_director(league_id: str, user: User, *, lock: bool = False) -> League:
    league = load_league(league_id, user, lock=lock)
    if not may_run(league, user):
        raise Forbidden(gettext("Only the league's director can do that."))
    return league


def may_run(league: League, user: User | None) -> bool:
    """A club's league belongs to the club, as its events do."""
    if league.club_id is not None:
        return may_organise(league.club_id, user)
    return user is not None and user.pk == league.director_id


def _joined(viewer: User | None) -> Q:
    """A child who no longer knows its director must still be able to leave."""
    return Q(pk__in=Signup.objects.filter(user=viewer).values("league"))


def _no_such_league() -> NotFound:
    return NotFound(gettext("There is no league with that id."))


def involving(user: User) -> Q:
    playing = user.placings.filter(season__ended_at=None).values("season__league")
    return Q(director=user) | Q(pk__in=user.signups.values("league")) | Q(pk__in=playing)


def leagues_for(viewer: User | None) -> QuerySet[League]:
    """Those that this viewer may find in a list, each with its `player_count`."""
    listed = Q(private=False) & reaching(League, viewer)
    if viewer:
        listed |= involving(viewer) | Q(club__in=private_club_ids_of(viewer))
        listed |= Q(club__in=club_ids_of(viewer, *ORGANISING))
    signups = Signup.objects.filter(league=OuterRef("pk")).values("league")
    count = Coalesce(Subquery(signups.annotate(n=Count("pk")).values("n")), 0)
    found = League.objects.filter(listed, in_sight(viewer))
    if is_child(viewer):
        found = found.filter(run_for(viewer, "director") | _joined(viewer))
    return found.select_related("director").annotate(player_count=count)


def shut_out_of(league: League) -> QuerySet[User]:
    """Those whom its club bans, and whom its director blocks (while directing), with their bots."""
    bans = Candidate.objects.filter(club=league.club_id, state=Admission.BANNED)
    banned = in_subquery("pk", bans.values("user")) if league.club_id else Q(pk__in=[])
    if not may_run(league, league.director):
        return User.objects.filter(banned)
    blocked = related(league.director, RelationKind.BLOCK).values("pk")
    return User.objects.filter(banned | in_subquery("pk", blocked) | in_subquery("owner", blocked))


def eligible(league: League) -> QuerySet[Signup]:
    """Without those who have since been suspended, blocked by its director, or left its club."""
    signups = league.signups.filter(user__is_active=True).exclude(user__in=shut_out_of(league))
    if league.members_only:
        return signups.filter(user__in=Membership.objects.filter(club=league.club).values("user"))
    return signups


def seasons_of(league: League) -> QuerySet[Season]:
    """Without one whose divisions are still being made."""
    return league.seasons.exclude(started_at=None)


def is_running(league: League) -> bool:
    return league.seasons.filter(ended_at=None).exists()


def load_division(league: League, season: int, number: int) -> Division:
    made = Division.objects.filter(season__in=seasons_of(league).filter(number=season))
    if found := made.filter(number=number).select_related("season", "tournament").first():
        return found
    raise NotFound(gettext("This league has no such season or division."))


def history_of(league: League, user: User) -> QuerySet[Placing]:
    """Newest first."""
    own = user.placings.filter(season__in=seasons_of(league))
    return own.select_related("division__season").order_by("-season__number")


class Row(NamedTuple):
    rank: int
    entrant: Entrant
    points: float
    unfinished: int
    move: Move  # as things stand, until the division is settled


class Prospects(NamedTuple):
    """Points are those still needed to be sure. None if the player's own results cannot do it."""

    can_go_up: bool
    points_to_go_up: float | None
    points_to_stay_up: float | None


@dataclass
class DivisionTable:
    division: Division

    @cached_property
    def _event(self) -> LoadedTournament:
        return LoadedTournament(self.division.tournament)

    @cached_property
    def _lines(self) -> list[Line]:
        return self._event.sheet.lines()

    @property
    def ends_at(self) -> datetime | None:
        """None until its matches have started."""
        return next((each.ends_at for each in self._event.rounds), None)

    @cached_property
    def rows(self) -> list[Row]:
        entrants = self._event.entrants(line.entrant for line in self._lines)
        moves = dict(self.division.placings.values_list("user", "move"))
        return [
            Row(
                rank,
                entrants[line.entrant],
                line.points,
                sum(cell.kind == ResultKind.PLAYING for cell in line.results),
                Move(moves[line.entrant] or self.division.zones.move_from(rank)),
            )
            for rank, line in enumerate(self._lines, 1)
        ]

    def row_of(self, user: User | None) -> Row | None:
        return next((row for row in self.rows if user and row.entrant.user_id == user.pk), None)

    def prospects(self, user: User | None) -> Prospects | None:
        """For one of its players, while it is being played."""
        division, row = self.division, self.row_of(user)
        if row is None or division.tournament.is_over or not self._event.rounds:
            return None
        unfinished = [
            (line.entrant, cell.opponents[0])
            for line in self._lines
            for cell in line.results
            if cell.kind == ResultKind.PLAYING and line.entrant < cell.opponents[0]
        ]
        points = {line.entrant: line.points for line in self._lines}
        state = row.entrant.key, points, unfinished
        return Prospects(
            not is_out_of_reach(*state, division.up),
            points_needed(*state, division.up),
            points_needed(*state, division.size - division.down),
        )
