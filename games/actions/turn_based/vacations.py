"""Starting and ending vacations."""

from collections.abc import Callable
from datetime import datetime, timedelta

from django.db import connection, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.actions.limits import VACATIONS
from games.actions.notices.writing import notify_of_vacation
from games.actions.turn_based.clock import pause_clock, resume_clock
from games.errors import Forbidden
from games.models import Match, NoticeKind, Status, Vacation
from games.models.match import HONOURS_VACATION
from games.outbound.broadcast import broadcast_match, recount_on_commit
from games.queries.lists import being_played_by
from games.queries.match import as_loaded, with_people

AUTOMATIC_LEAD = timedelta(minutes=10)
_CLOCK = ("deadline", "warn_at", "paused_until")
_FULL_CLOCK = ("turn_seconds", "bank_seconds", "bank_used", "to_move")
_ANNOUNCED = 50  # sockets at the rest notice the new version within seconds


@transaction.atomic
def start_vacation(user: User, now: datetime) -> Vacation:
    """It runs until it is ended or the balance is spent. Starting twice is harmless."""
    vacation = _locked(user)
    if not vacation.balance(now):
        raise Forbidden(gettext("You have no vacation left this year."))
    VACATIONS.spend(user, now)
    vacation.started_itself = False
    _start(user, vacation, now)
    return vacation


@transaction.atomic
def end_vacation(user: User, now: datetime) -> Vacation:
    vacation = _locked(user)
    if vacation.automatic and _paused_near_deadline().filter(to_move=user).exists():
        raise Forbidden(
            gettext(
                "One of your clocks has only minutes left, so it would start again by itself. "
                "Move in that match first."
            )
        )
    _end(user, vacation, now)
    return vacation


def users_due_to_start_or_end(now: datetime) -> list[User]:
    return [*_about_to_time_out(now), *_no_longer_away(now)]


@transaction.atomic
def start_or_end_if_due(user: User, now: datetime) -> None:
    vacation = _locked(user)
    if _no_longer_away(now).filter(pk=user.pk).exists():
        _end(user, vacation, now)
    elif _about_to_time_out(now).filter(pk=user.pk).exists():
        vacation.started_itself = True
        _start(user, vacation, now)
        notify_of_vacation(user, now)


def _about_to_time_out(now: datetime) -> QuerySet[User]:
    nearly_out = Match.objects.filter(HONOURS_VACATION, deadline__range=(now, now + AUTOMATIC_LEAD))
    has_some = Q(vacation__left__gt=timedelta(0)) | Q(vacation__year__lt=now.year)
    willing = User.objects.filter(has_some, vacation__automatic=True, vacation__until=None)
    return willing.filter(pk__in=nearly_out.values("to_move"), is_active=True)


def _no_longer_away(now: datetime) -> QuerySet[User]:
    """Users whose balance is spent, or whose automatic vacation no longer protects a clock."""
    in_danger = Exists(_paused_near_deadline().filter(to_move=OuterRef("pk")))
    is_safe = Q(~in_danger, vacation__started_itself=True, vacation__until__isnull=False)
    return User.objects.filter(Q(vacation__until__lte=now) | is_safe)


def _paused_near_deadline() -> QuerySet[Match]:
    return Match.objects.filter(deadline__lte=F("paused_until") + AUTOMATIC_LEAD)


def _start(user: User, vacation: Vacation, now: datetime) -> None:
    if vacation.until:
        vacation.save()
        return
    until = vacation.until = now + vacation.balance(now)
    vacation.left, vacation.year = timedelta(0), now.year
    vacation.save()

    def pause(match: Match) -> None:
        if match.deadline and match.deadline > now:
            pause_clock(match, user, until, now)

    _change_clocks(user, pause)


def _end(user: User, vacation: Vacation, now: datetime) -> None:
    if vacation.until is None:
        return
    vacation.left, vacation.until = vacation.balance(now), None
    vacation.save()
    _change_clocks(user, lambda match: resume_clock(match, user, now))
    user.notices.filter(kind=NoticeKind.VACATION).delete()
    recount_on_commit(user.pk)


def _locked(user: User) -> Vacation:
    return Vacation.objects.select_for_update().get_or_create(user=user)[0]


def _change_clocks(user: User, change: Callable[[Match], None]) -> None:
    """In a few statements, and with no position loaded, since a player may have thousands."""
    running = Match.objects.filter(being_played_by([user]), HONOURS_VACATION, status=Status.ACTIVE)
    # All are locked, on move or not, so that a concurrent turn sees the change.
    list(running.select_for_update(no_key=True).order_by("id").values_list("id"))
    clocks = []
    for match in running.filter(to_move=user).only(*_FULL_CLOCK, *_CLOCK):
        change(match)
        moments = (connection.ops.adapt_datetimefield_value(getattr(match, n)) for n in _CLOCK)
        clocks.append((*moments, match.id))
    with connection.cursor() as cursor:  # `bulk_update` would take ten times as long
        columns = ", ".join(f"{name} = %s" for name in _CLOCK)
        cursor.executemany(f"UPDATE games_match SET {columns} WHERE id = %s", clocks)
    running.update(version=F("version") + 1)

    def announce() -> None:
        for match in with_people(running.order_by("deadline"))[:_ANNOUNCED]:
            broadcast_match(as_loaded(match))

    transaction.on_commit(announce, robust=True)
