"""Setting a series up, changing it and ending it."""

from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.actions.idempotency import digest_of, made_earlier
from games.actions.limits import ANNOUNCEMENTS, NEW_TOURNAMENTS, SERIES_CHANGES
from games.actions.locks import lock_name
from games.actions.series.making import catch_up, pattern_of
from games.actions.tournaments.create import NewTournament, check_start
from games.actions.tournaments.directing import call_off, reschedule
from games.actions.user_text import one_line, paragraphs
from games.core.chance import new_seed
from games.core.recurrence import Repeat, is_in_last_week, week_of_month
from games.errors import Forbidden, Invalid, TournamentClosed
from games.models import Club, Series, SeriesEvent
from games.models.series import MAX_SERIES_EACH, USUAL_DAYS_AHEAD, USUAL_SCALE
from games.queries.club_access import load_as_organiser
from games.queries.free_text import (
    TextKind,
    check_may_describe,
    words_of,
)
from games.queries.series import find_series, load_series, may_run, run_by
from games.queries.tournaments import load_tournament

FIXED = ("game", "club", "private")
_OWN = ("name", "description", "repeat", "time_zone", "until", "days_ahead", "scale", "best")
_TIMING = ("repeat", "first_date", "until", "time", "time_zone")


@dataclass(frozen=True)
class NewSeries(NewTournament):
    """`starts_at` is the first event's."""

    time_zone: str = "UTC"
    repeat: str = Repeat.WEEKLY
    until: date | None = None
    days_ahead: int = USUAL_DAYS_AHEAD
    scale: tuple[int, ...] = USUAL_SCALE
    best: int | None = None


@transaction.atomic
def create_series(creator: User, terms: NewSeries, now: datetime, key: str = "") -> Series:
    """A repeat with the same idempotency `key` returns the first request's series."""
    lock_name(f"series of {creator.pk}")
    digest = digest_of(terms) if key else ""
    if earlier := made_earlier(creator.series.all(), key, digest):
        return load_series(earlier.id, creator)  # they may have left its club
    if creator.is_guest:
        raise Forbidden(gettext("Running a tournament needs an account. Sign up first."))
    fields = asdict(terms)
    game, club_id, private = (fields.pop(name) for name in FIXED)
    series = Series(creator=creator, game=game, private=private, terms={}, created_at=now)
    series.idempotency_key, series.request_digest = key, digest
    if club_id is not None:
        series.club = load_as_organiser(club_id, creator)
        series.private |= series.club.private
    _apply(series, fields, now)
    check_may_describe(creator, TextKind.SERIES, series)
    if creator.series.filter(run_by(creator), ended_at=None).count() >= MAX_SERIES_EACH:
        detail = gettext("You can have %(most)s series running. End one first.")
        raise Forbidden(detail % {"most": MAX_SERIES_EACH})
    NEW_TOURNAMENTS.spend(creator, now)
    series.save(force_insert=True)
    catch_up(series, now)
    return series


def load_to_run(series_id: str, user: User, *, lock: bool = True) -> Series:
    series = load_series(series_id, user, lock=lock)
    if not may_run(series, user):
        raise Forbidden(gettext("Only those who run this series can do that."))
    return series


def require_running(series: Series) -> None:
    if series.ended_at:
        raise TournamentClosed(gettext("This series has ended."))


@transaction.atomic
def edit_series(series_id: str, user: User, now: datetime, **changes: Any) -> Series:
    """Takes any field of `NewSeries` but the `FIXED`. New terms are for events yet to be made."""
    series = load_to_run(series_id, user)
    before = [getattr(series, name) for name in _TIMING]
    words = words_of(series)
    _apply(series, changes, now)
    check_may_describe(user, TextKind.SERIES, series, words)
    SERIES_CHANGES.spend(user, now)
    if before != [getattr(series, name) for name in _TIMING]:
        require_running(series)
        ANNOUNCEMENTS.spend(user, now)
        _follow_schedule(series, user, now)
    catch_up(series, now)
    return series


@transaction.atomic
def end_series(series_id: str, user: User, now: datetime) -> Series:
    """Asking twice is harmless."""
    series = load_to_run(series_id, user)
    call_off_series(series, now)
    return series


def call_off_series(series: Series, now: datetime) -> None:
    """Cancels the events that have not started. The series must be locked."""
    for tournament_id in _unstarted(series).values_list("tournament", flat=True):
        event = load_tournament(tournament_id, lock=True)
        if not (event.started_at or event.is_over):
            call_off(event, now)
    series.ended_at = series.ended_at or now
    catch_up(series, now)


def end_series_of(owner: User | Club, now: datetime) -> None:
    """For a deleted account, whose clubs' series go on, or a closed club. It cancels no event."""
    own = owner.series.filter(club=None) if isinstance(owner, User) else owner.series.all()
    for series_id in list(own.filter(ended_at=None).values_list("id", flat=True)):
        with transaction.atomic():
            series = find_series(series_id, lock=True)
            series.ended_at = now
            catch_up(series, now)


@transaction.atomic
def replace_calendar_keys(series_id: str, user: User, now: datetime) -> Series:
    series = load_to_run(series_id, user)
    series.calendar_salt = new_seed()
    series.save(update_fields=["calendar_salt"])
    return series


def _apply(series: Series, changes: dict[str, Any], now: datetime) -> None:
    """Checks them, and saves nothing."""
    series.terms |= {k: v for k, v in changes.items() if k not in (*_OWN, "starts_at")}
    for name in changes.keys() & _OWN:
        setattr(series, name, changes[name])
    series.name, series.description = one_line(series.name), paragraphs(series.description)
    series.scale = list(series.scale)
    if not series.name:
        raise Invalid.field("name", gettext("Give the series a name."))
    if series.scale != sorted(series.scale, reverse=True):
        raise Invalid.field("scale", gettext("A lower place cannot get more points."))
    pattern_of(series)
    if "starts_at" in changes:
        _start_from(series, changes["starts_at"], now)
    elif "repeat" in changes:
        raise Invalid.field("starts_at", gettext("Say when the new schedule starts, too."))
    if series.until and series.until < series.first_date:
        raise Invalid.field("until", gettext("That is before the first date."))
    if changes.get("until") and changes["until"] < now.astimezone(series.zone).date():
        raise Invalid.field("until", gettext("That date has passed."))


def _start_from(series: Series, start: datetime | None, now: datetime) -> None:
    if start is None:
        raise Invalid.field("starts_at", gettext("Say when the first event starts."))
    check_start(start, now)
    local = start.astimezone(series.zone)
    series.first_date, series.time = local.date(), local.time().replace(microsecond=0, fold=0)
    if series.recurrence.moment_on(local.date()) < start - timedelta(seconds=1):
        detail = gettext("The clocks go back then. Choose the first of the two times, or another.")
        raise Invalid.field("starts_at", detail)
    if series.repeat == Repeat.MONTHLY and week_of_month(local) > 4:
        detail = gettext("Not every month has a fifth such weekday. Repeat on the last one.")
        raise Invalid.field("repeat", detail)
    if series.repeat == Repeat.MONTHLY_LAST and not is_in_last_week(local):
        raise Invalid.field("repeat", gettext("That date is not its month's last such weekday."))


def _follow_schedule(series: Series, user: User, now: datetime) -> None:
    """Events already made stay, but take the new time of day, unless they were moved."""
    recurrence = series.recurrence
    if series.until:
        series.changes.filter(date__gt=series.until, moved_to__isnull=False).delete()
    for made in _unstarted(series):
        usual = recurrence.moment_on(made.date)
        if recurrence.falls_on(made.date) and usual != made.usual_start and usual > now:
            event = load_tournament(made.tournament_id, lock=True)
            if event.starts_at == made.usual_start and not (event.started_at or event.is_over):
                reschedule(event, user, usual, now)
            made.usual_start = usual
            made.save()


def _unstarted(series: Series) -> QuerySet[SeriesEvent]:
    """In the order in which tournaments are locked."""
    waiting = series.events.filter(tournament__started_at=None, tournament__ended_at=None)
    return waiting.order_by("tournament")
