"""Making a series' events as their dates draw near."""

from datetime import datetime, timedelta

from django.db import transaction

from accounts.models import User
from games.actions.batches import fair_batch, giving_way, try_each
from games.actions.integrations.club_news import post_of_event
from games.actions.tournaments.create import NewTournament, place_in_club, unsaved_tournament
from games.actions.tournaments.directing import call_off
from games.models import ClubEventType, Series, SeriesEvent, Tournament
from games.queries.club_access import organisers_of
from games.queries.series import PLANNED, SeriesDate, coming_dates, find_series

_SERIES_A_SWEEP = 5
_LONGEST_WAIT = timedelta(days=14)
_RETRY = timedelta(minutes=10)


def sweep_series(now: datetime) -> None:
    due = fair_batch(Series.objects.filter(due_at__lte=now), "creator", "due_at", "id")
    try_each([row[0] for row in due[:_SERIES_A_SWEEP]], lambda each: make_if_due(each, now))


def make_if_due(series_id: str, now: datetime) -> None:
    """It is safe to call from any process, at any time."""
    try:
        with giving_way():
            series = find_series(series_id, lock=True)
            if series.due_at and series.due_at <= now:
                catch_up(series, now)
    except Exception:
        # Or a few broken ones would fill every sweep.
        Series.objects.filter(pk=series_id, due_at__lte=now).update(due_at=now + _RETRY)
        raise


@transaction.atomic
def catch_up(series: Series, now: datetime) -> None:
    """Makes what is due, and saves the series, which must be locked.

    A date that passed while the site was down gets no event, since nobody could have entered it.
    """
    _cancel_forgotten(series, now)
    is_orphan = series.club.closed_at if series.club else series.creator.deleted_at
    dates = [] if is_orphan or series.ended_at else coming_dates(series, now)
    ahead, director = timedelta(days=series.days_ahead), _director(series)
    # With nothing left to make, it is looked at once more, to end it.
    moments = [max(each.starts_at for each in dates)] if dates else []
    for each in dates:
        if each.status != PLANNED:
            continue
        if each.starts_at - ahead > now:
            moments.append(each.starts_at - ahead)
        elif director:
            _make(series, each, director, now)
        else:
            moments.append(now + _RETRY)
    series.due_at = min((moment for moment in moments if moment > now), default=None)
    if series.due_at is None and series.ended_at is None:
        series.ended_at = now
    series.version += 1
    series.save()


def terms_of(series: Series) -> NewTournament:
    own = {name: getattr(series, name) for name in ("name", "description", "game", "private")}
    return NewTournament(club=series.club_id, **own, **series.terms)


def pattern_of(series: Series) -> Tournament:
    """An unsaved event on the series' terms, which it checks."""
    pattern = unsaved_tournament(terms_of(series))
    if series.club:
        place_in_club(pattern, series.club)
    return pattern


def _cancel_forgotten(series: Series, now: datetime) -> None:
    """An event in person waits for an organiser to start it, so they would pile up."""
    waiting = Tournament.objects.filter(in_person=True, started_at=None, ended_at=None)
    forgotten = waiting.filter(in_series__series=series, starts_at__lte=now - _LONGEST_WAIT)
    for event in forgotten.select_for_update(no_key=True, of=["self"]).order_by("id"):
        call_off(event, now)


def _director(series: Series) -> User | None:
    """Its creator or, if they have left its club, an organiser. None while all are suspended."""
    if series.club_id is None:
        return series.creator if series.creator.is_active else None
    organisers = organisers_of(series.club_id).filter(is_active=True).order_by("pk")
    return organisers.filter(pk=series.creator_id).first() or organisers.first()


def _make(series: Series, planned: SeriesDate, director: User, now: datetime) -> None:
    series.events_made += 1
    event = pattern_of(series)
    event.name = f"{series.name} #{series.events_made}"
    event.director, event.created_at = director, now
    event.starts_at = planned.starts_at
    event.due_at = event.starts_by_itself_at
    event.save(force_insert=True)
    post_of_event(event, ClubEventType.TOURNAMENT_CREATED, now)
    SeriesEvent.objects.create(
        series=series, date=planned.date, usual_start=planned.usual_start, tournament=event
    )
    series.changes.filter(date=planned.date).delete()  # the event now holds its own start
