"""Keeping the stored standings up to date. They are worked out under no lock."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.subqueries import in_subquery
from games.actions.batches import try_each
from games.actions.tournaments.store import save
from games.models import Format, StoredStandings, Tournament
from games.models.standings import SMALL_EVENT
from games.queries.tournaments import LoadedTournament, load_tournament
from games.scoring.scoresheet import Scoresheet

_EVENTS_A_SWEEP = 8
_SIZE_A_SECOND = 2000  # about a tenth of what a core can score


def sweep_standings(now: datetime) -> None:
    due = Tournament.objects.filter(needs_scoring=True).exclude(standings__rests_until__gt=now)
    oldest = due.order_by(F("standings__rests_until").asc(nulls_last=True), "-created_at")
    scored = 0

    def score_if_time(tournament_id: str) -> None:
        nonlocal scored
        if scored < _SIZE_A_SECOND:
            scored += rescore(tournament_id, now)

    try_each(oldest.values_list("id", flat=True)[:_EVENTS_A_SWEEP], score_if_time)


def rescore(tournament_id: str, now: datetime) -> int:
    """Returns the event's size."""
    loaded = LoadedTournament(load_tournament(tournament_id))
    sheet, version = loaded.fresh_sheet(), loaded.tournament.version
    with transaction.atomic():
        tournament = load_tournament(tournament_id, lock=True)
        is_current = tournament.version == version
        size = store_standings(tournament, sheet, version, now)
        if size > SMALL_EVENT:  # its readers have been shown the last ones
            save(tournament)
        Tournament.objects.filter(pk=tournament_id).update(needs_scoring=not is_current)
    return size


def store_standings(tournament: Tournament, sheet: Scoresheet, version: int, now: datetime) -> int:
    """Unless later ones are stored. The tournament must be locked. Returns the event's size."""
    size = len(sheet.entrants) * sheet.rounds
    rest = timedelta(seconds=size / _SIZE_A_SECOND if size > SMALL_EVENT else 0)
    if not StoredStandings.objects.filter(tournament=tournament, version__gt=version).exists():
        stored = StoredStandings(tournament=tournament, version=version, size=size)
        stored.sheet, stored.rests_until = sheet.dump(), now + rest
        stored.save()
    return size


@transaction.atomic
def rescore_events_of(user: User) -> None:
    """For when they can no longer play, or can again, which a knockout's places depend on."""
    entries = user.entries.exclude(seed=None).values("tournament")
    events = Tournament.objects.filter(in_subquery("pk", entries), format=Format.KNOCKOUT)
    list(events.select_for_update(no_key=True).order_by("id").values_list("id"))
    events.update(needs_scoring=True, version=F("version") + 1)
