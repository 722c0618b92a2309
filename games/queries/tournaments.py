"""A tournament with its entrants and rounds, also in the form that scoring works on."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Count, F, IntegerField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext

from accounts.models import User
from accounts.subqueries import in_subquery, until_page_is_full
from games.errors import NotFound
from games.models import (
    Entrant,
    EntryState,
    LogEntry,
    LogKind,
    Rating,
    Round,
    Stage,
    StoredStandings,
    Table,
    Tournament,
)
from games.models.club import ORGANISING
from games.models.match import ID_PATTERN
from games.models.standings import SMALL_EVENT
from games.queries.club_access import (
    club_ids_of,
    in_sight,
    may_direct,
    may_see,
    private_club_ids_of,
)
from games.queries.free_text import (
    reaching,
)
from games.queries.strangers import is_child, is_run_for, run_for
from games.scoring.played import Field, RoundResult, SeatResult, TableResult
from games.scoring.ratings import Skill
from games.scoring.scoresheet import Scoresheet

ENTRANT_KEY = Coalesce("user", -F("pk"), output_field=IntegerField())  # `Entrant.key`, in SQL
_IS_IN = Q(state=EntryState.ENTERED) & (Q(user=None) | Q(user__is_active=True))
_MOST_ON_PODIUM = 40  # a whole field can tie
_SHOWN = ("username", "is_active", "is_bot", "is_guest", "is_staff", "deleted_at", "owner")


class TableRow(NamedTuple):
    number: int
    match: str | None
    players: list[int]
    places: list[int | None] | None
    corrected: bool


@dataclass
class LoadedTournament:
    """It reads only what it is asked for, and keeps that, so make a new one after any change."""

    tournament: Tournament

    @cached_property
    def rounds(self) -> list[Round]:
        """Without any whose matches are still being started."""
        return list(self.tournament.rounds.exclude(started_at=None))

    @cached_property
    def tables(self) -> list[list[TableRow]]:
        """For each round."""
        by_round: dict[int, list[TableRow]] = {round_.pk: [] for round_ in self.rounds}
        rows = Table.objects.filter(round__in=list(by_round))
        for round_id, *row in rows.values_list("round", *TableRow._fields):
            by_round[round_id].append(TableRow(*row))
        return list(by_round.values())

    @cached_property
    def field(self) -> Field:
        """Before the start, those entered so far, as they would be seeded."""
        entrants = self.tournament.entrants
        if self.tournament.started_at is None:
            rating = Rating.objects.filter(game=self.tournament.game, user=OuterRef("user"))
            mu = Coalesce(Subquery(rating.values("mu")), Skill().mu)
            entered = entrants.filter(_IS_IN).order_by(mu.desc(), "pk")
            return Field(tuple(entered.values_list(ENTRANT_KEY, flat=True)))
        seeded = entrants.exclude(seed=None).order_by("seed")
        rows = list(seeded.values_list(ENTRANT_KEY, "state", Coalesce("user__is_active", True)))
        barred = {user for user, state, _ in rows if state == EntryState.DISQUALIFIED}
        gone = {user for user, state, active in rows if state != EntryState.ENTERED or not active}
        return Field(tuple(row[0] for row in rows), frozenset(gone - barred), frozenset(barred))

    @cached_property
    def past(self) -> list[RoundResult]:
        late = self.tournament.entrants.filter(credited_round__gt=0)
        credited = list(late.values_list(ENTRANT_KEY, "credited_round"))
        return [
            RoundResult(
                tuple(map(_record, tables)),
                tuple(round_.byes),
                tuple(user for user, number in credited if number == round_.number),
            )
            for round_, tables in zip(self.rounds, self.tables, strict=True)
        ]

    @cached_property
    def sheet(self) -> Scoresheet:
        """As stored. A large event's can be a few seconds behind, but not its final ones."""
        stored = StoredStandings.objects.filter(tournament=self.tournament)
        if self.tournament.needs_scoring:
            stored = stored.filter(size__gt=SMALL_EVENT)
        text = self.tournament.started_at and stored.values_list("sheet", flat=True).first()
        return Scoresheet.load(text) if text else self.fresh_sheet()

    def fresh_sheet(self) -> Scoresheet:
        past = self.past  # first, so that the field holds everybody in it
        return Scoresheet.of(self.tournament.system, self.field, past)

    @cached_property
    def size(self) -> int:
        """The number of entrants in the standings."""
        counted = Q(seed__isnull=False) if self.tournament.started_at else _IS_IN
        return self.tournament.entrants.filter(counted).count()

    @property
    def planned_rounds(self) -> int:
        return self.tournament.system.round_count(max(self.size, 2))

    def entrants(self, keys: Iterable[int]) -> dict[int, Entrant]:
        """By key, with enough of each to show their `player`."""
        rows = self.tournament.entrants.filter(with_keys(keys)).select_related("user")
        own = ("tournament", "name", "state", "checked_in")
        return {each.key: each for each in rows.only(*own, *(f"user__{n}" for n in _SHOWN))}

    def entry_of(self, user: User | None) -> Entrant | None:
        return self.tournament.entrants.filter(user=user).first() if user else None

    def table_of(self, user_id: int | None, round_: Round) -> Table | None:
        if self.tournament.in_person and user_id:
            return next((table for table in round_.tables.all() if user_id in table.players), None)
        return round_.tables.filter(match__seats__user=user_id or 0).first()

    def match_ids(self, places: Iterable[tuple[int, int]]) -> dict[tuple[int, int], str]:
        """For each pair of a round's number and a table's."""
        numbers = defaultdict(list)
        for round_number, table_number in places:
            numbers[round_number].append(table_number)
        rounds = {round_.pk: round_.number for round_ in self.rounds if round_.number in numbers}
        wanted = (Q(round=pk, number__in=numbers[number]) for pk, number in rounds.items())
        rows = Table.objects.filter(reduce(or_, wanted, Q(pk__in=[])))
        found = rows.order_by().values_list("round", "number", "match")
        return {(rounds[pk], number): match for pk, number, match in found if match}


def load_tournament(tournament_id: str, *, lock: bool = False) -> Tournament:
    """Lock a tournament before its matches. Actions on a match never lock its tournament."""
    rows = Tournament.objects.select_for_update(no_key=True) if lock else Tournament.objects.all()
    if re.fullmatch(ID_PATTERN, tournament_id) and (found := rows.filter(pk=tournament_id).first()):
        return found
    raise _no_such_tournament()


def load_visible(tournament_id: str, viewer: User | None, *, lock: bool = False) -> Tournament:
    """For whatever answers a request. To an outsider, a private club's event is as none."""
    tournament = load_tournament(tournament_id, lock=lock)
    if not may_see(tournament.club_id, viewer):
        raise _no_such_tournament()
    if is_child(viewer) and not is_run_for(tournament, viewer, also=_playing(viewer)):
        raise _no_such_tournament()
    return tournament


def fit_for(viewer: User | None) -> Q:
    """Those that safe mode lets them open."""
    return run_for(viewer, "director") | _playing(viewer) if is_child(viewer) else Q()


def _playing(viewer: User | None) -> Q:
    """A child who no longer knows its director must still be able to play on, or withdraw."""
    entries = Entrant.objects.filter(user=viewer.pk if viewer else 0, state=EntryState.ENTERED)
    return Q(pk__in=entries.values("tournament"), ended_at=None)


def _no_such_tournament() -> NotFound:
    return NotFound(gettext("There is no tournament with that id."))


def with_keys(keys: Iterable[int]) -> Q:
    """Selects entrants."""
    keys = set(keys)
    return Q(user__in=[k for k in keys if k > 0]) | Q(pk__in=[-k for k in keys if k < 0])


def involving(user: User) -> Q:
    """A league's divisions can be hundreds, so they concern only their players."""
    entries = Entrant.objects.filter(user=user).exclude(state=EntryState.WITHDRAWN, seed=None)
    return Q(director=user, league=None) | in_subquery("pk", entries.values("tournament"))


def tournaments_for(viewer: User | None, *, paged: bool = False) -> QuerySet[Tournament]:
    """Those that this viewer may find in a list, each with the number `entered`.

    `paged` is faster for a page of many, in an index's order.
    """
    visible = Q(private=False, league=None)
    if viewer:
        visible |= involving(viewer)
        visible |= Q(club__in=private_club_ids_of(viewer), league=None)
        visible |= Q(club__in=club_ids_of(viewer, *ORGANISING), league=None)
    visible &= in_sight(viewer) & reaching(Tournament, viewer) & fit_for(viewer)
    if paged:
        visible = until_page_is_full(Tournament, visible)
    entrants = Entrant.objects.filter(tournament=OuterRef("pk"), state=EntryState.ENTERED)
    # Not a join, which would count for every tournament before choosing a page of them.
    entered = Coalesce(
        Subquery(entrants.values("tournament").annotate(n=Count("pk")).values("n")), 0
    )
    return Tournament.objects.filter(visible).select_related("director").annotate(entered=entered)


def podium(loaded: LoadedTournament) -> list[tuple[int, list[Entrant]]]:
    if loaded.tournament.status != Stage.FINISHED:
        return []
    best = [line for line in loaded.sheet.lines(0, _MOST_ON_PODIUM) if line.place <= 3]
    entrants = loaded.entrants(line.entrant for line in best)
    placed = {pk: each for pk, each in entrants.items() if each.state != EntryState.DISQUALIFIED}
    if loaded.sheet.bracket and loaded.sheet.bracket[-1][0].winner not in placed:
        return []
    best = [line for line in best if line.entrant in placed]
    steps = ((n, [placed[line.entrant] for line in best if line.place == n]) for n in (1, 2, 3))
    return [step for step in steps if step[1]]


def log_for(tournament: Tournament, viewer: User | None) -> QuerySet[LogEntry]:
    """Only those involved see the director's messages. The rest is public."""
    log = tournament.log.select_related("subject", "entrant")
    if not is_run_for(tournament, viewer):
        log = log.filter(text="")
    is_in = viewer and Tournament.objects.filter(involving(viewer), pk=tournament.pk).exists()
    return log if is_in or may_direct(tournament, viewer) else log.exclude(kind=LogKind.MESSAGE)


def tables_without_result() -> QuerySet[Table]:
    return Table.objects.filter(places__isnull=True, round__tournament__status=Stage.ACTIVE)


def _record(table: TableRow) -> TableResult:
    if table.places is None:
        return TableResult.of(table.players)
    seats = zip(table.players, table.places, strict=True)
    return TableResult(tuple(SeatResult(who, place, place is None) for who, place in seats))
