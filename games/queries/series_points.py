"""A series' points table, from the final standings of its events."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from django.core.cache import cache

from accounts.models import User
from games.models import Entrant, EntryState, Series, Tournament
from games.models.series import MAX_SCORED
from games.queries.series import past_events
from games.queries.tournaments import ENTRANT_KEY, LoadedTournament
from games.rosters.names import folded
from games.scoring.results import ResultKind
from games.scoring.scoresheet import Cell
from games.scoring.series_points import Total, points_table

_KEPT_SECONDS = 24 * 3600


class PointsTable(NamedTuple):
    events: list[Tournament]  # oldest first
    totals: list[Total]


class Row(NamedTuple):
    total: Total
    name: str
    user: User | None


def points_of(series: Series) -> PointsTable:
    latest = past_events(series).order_by("-tournament__started_at", "-date")[:MAX_SCORED]
    events = [each.tournament for each in latest][::-1]
    # Any change to an event raises its version, so a kept table is never out of date.
    state = series.scale, series.best, [(each.id, each.version) for each in events]
    key = f"series-points:{sha256(repr(state).encode()).hexdigest()}"
    totals: list[Total] | None = cache.get(key)
    if totals is None:
        totals = _totals(series, events)
        cache.set(key, totals, _KEPT_SECONDS)
    return PointsTable(events, totals)


def named(totals: Sequence[Total]) -> list[Row]:
    users = User.objects.in_bulk([each.player for each in totals if isinstance(each.player, int)])
    return [
        Row(each, user.username if user else str(each.player), user)
        for each in totals
        for user in [users.get(each.player)]
    ]


def _totals(series: Series, events: list[Tournament]) -> list[Total]:
    """Those with no account are known across events by name, and shown as it was last written."""
    by_name = Entrant.objects.filter(tournament__in=events, user=None)
    written = {-pk: name for pk, name in by_name.order_by("pk").values_list("pk", "name")}
    latest = {folded(name): name for name in written.values()}
    names = {key: latest[folded(name)] for key, name in written.items()}
    placed = (
        (event.id, {names.get(key, key): place for key, place in _places(event).items()})
        for event in events
    )
    return points_table(placed, series.scale, series.best)


def _places(event: Tournament) -> dict[int, int]:
    """By entrant's key, of those who came and were not disqualified."""
    barred = event.entrants.filter(state=EntryState.DISQUALIFIED)
    left_out = set(barred.values_list(ENTRANT_KEY, flat=True))
    return {
        line.entrant: line.place
        for line in LoadedTournament(event).sheet.lines()
        if line.entrant not in left_out and _came(line.results)
    }


def _came(results: Sequence[Cell]) -> bool:
    """Only a table shows it: a round robin lists a bye as a walkover if the opponent has left."""
    if at_tables := {each.kind for each in results if each.table}:
        return at_tables != {ResultKind.FORFEIT}
    return any(each.kind in (ResultKind.BYE, ResultKind.WALKOVER) for each in results)
