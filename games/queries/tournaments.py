"""A tournament with its entrants and rounds, also in the form that scoring works on."""

import re
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from accounts.models import User
from accounts.subqueries import in_subquery
from games.errors import NotFound
from games.models import (
    Entrant,
    EntryState,
    LogEntry,
    LogKind,
    Round,
    Stage,
    Table,
    Tournament,
)
from games.models.match import ID_PATTERN
from games.queries.ratings import skills_at
from games.scoring.played import Field, RoundResult, SeatResult, TableResult
from games.scoring.ratings import Skill
from games.scoring.standings import Standing


@dataclass
class LoadedTournament:
    """It caches what it reads, so make a new one after any change."""

    tournament: Tournament

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By user id, in order of entry."""
        rows = self.tournament.entrants.select_related("user").order_by("pk")
        return {entrant.user_id: entrant for entrant in rows}

    @cached_property
    def skills(self) -> dict[int, Skill]:
        return skills_at(self.tournament.game, self.entrants)

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.tournament.rounds.prefetch_related("tables"))

    @cached_property
    def field(self) -> Field:
        """Before the start, those entered so far, as they would be seeded."""
        entrants = self.entrants.values()
        if self.tournament.started_at is None:
            entered = [each.user_id for each in entrants if _is_in(each)]
            return Field(tuple(sorted(entered, key=lambda user: -self.skills[user].mu)))
        seeded = sorted((each for each in entrants if each.seed), key=lambda each: each.seed or 0)
        barred = {each.user_id for each in seeded if each.state == EntryState.DISQUALIFIED}
        gone = {each.user_id for each in seeded if not _is_in(each)} - barred
        ids = tuple(each.user_id for each in seeded)
        return Field(ids, frozenset(gone), frozenset(barred))

    @cached_property
    def past(self) -> list[RoundResult]:
        credited = [each for each in self.entrants.values() if each.credited_round]
        return [
            RoundResult(
                tuple(map(_record, round_.tables.all())),
                tuple(round_.byes),
                tuple(each.user_id for each in credited if each.credited_round == round_.number),
            )
            for round_ in self.rounds
        ]

    @cached_property
    def standings(self) -> tuple[Standing, ...]:
        return self.tournament.system.standings(self.field, self.past)

    @property
    def planned_rounds(self) -> int:
        return self.tournament.system.round_count(max(len(self.field.entrants), 2))

    def name_of(self, user_id: int) -> str:
        return self.entrants[user_id].user.username


def load_tournament(tournament_id: str, *, lock: bool = False) -> Tournament:
    """Lock a tournament before its matches. Actions on a match never lock its tournament."""
    rows = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects.all()
    if re.fullmatch(ID_PATTERN, tournament_id) and (found := rows.filter(pk=tournament_id).first()):
        return found
    raise NotFound(gettext("There is no tournament with that id."))


def involving(user: User) -> Q:
    entries = Entrant.objects.filter(user=user).exclude(state=EntryState.WITHDRAWN, seed=None)
    return Q(director=user) | in_subquery("pk", entries.values("tournament"))


def tournaments_for(viewer: User | None) -> QuerySet[Tournament]:
    """Those that this viewer may find in a list, each with the number `entered`."""
    visible = Q(private=False) | involving(viewer) if viewer else Q(private=False)
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"), state=EntryState.ENTERED)
    # Not a join, which would count for every tournament before choosing a page of them.
    entered = Coalesce(
        Subquery(entrants.values("tournament").annotate(n=Count("pk")).values("n")), 0
    )
    return Tournament.objects.filter(visible).select_related("director").annotate(entered=entered)


def log_for(tournament: Tournament, viewer: User | None) -> QuerySet[LogEntry]:
    """Only those involved see the director's messages. The rest is public."""
    log = tournament.log.select_related("subject")
    is_in = viewer and Tournament.objects.filter(involving(viewer), pk=tournament.pk).exists()
    return log if is_in else log.exclude(kind=LogKind.MESSAGE)


def tables_without_result() -> QuerySet[Table]:
    return Table.objects.filter(places__isnull=True, round__tournament__status=Stage.ACTIVE)


def _is_in(entrant: Entrant) -> bool:
    return entrant.state == EntryState.ENTERED and entrant.user.is_active


def _record(table: Table) -> TableResult:
    if table.places is None:
        return TableResult.of(table.players)
    seats = zip(table.players, table.places, strict=True)
    return TableResult(tuple(SeatResult(who, place, place is None) for who, place in seats))
