"""Starting and ending vacations."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.actions.matches.change import Change
from games.actions.notices.writing import notify_of_vacation
from games.actions.turn_based.clock import pause_clock, resume_clock
from games.errors import Forbidden
from games.models import Match, NoticeKind, Status, Vacation
from games.models.vacation import SHORTEST_PAUSED_TURN
from games.outbound.broadcast import recount_on_commit
from games.queries.lists import played_by
from games.queries.match import LoadedMatch, lock_matches

AUTOMATIC_LEAD = timedelta(minutes=10)


@transaction.atomic
def start_vacation(user: User, now: datetime) -> Vacation:
    """It runs until it is ended or the balance is spent. Starting twice is harmless."""
    vacation = _locked(user)
    if not vacation.balance(now):
        raise Forbidden(gettext("You have no vacation left this year."))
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
    nearly_out = Match.objects.filter(
        deadline__range=(now, now + AUTOMATIC_LEAD), turn_seconds__gte=SHORTEST_PAUSED_TURN
    )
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
    for loaded in _running(user):
        match = loaded.match
        if match.to_move_id == user.pk and match.deadline and match.deadline > now:
            pause_clock(match, user, until, now)
        Change(loaded, now).save()


def _end(user: User, vacation: Vacation, now: datetime) -> None:
    if vacation.until is None:
        return
    vacation.left, vacation.until = vacation.balance(now), None
    vacation.save()
    for loaded in _running(user):
        if loaded.match.to_move_id == user.pk:
            resume_clock(loaded.match, user, now)
        Change(loaded, now).save()
    user.notices.filter(kind=NoticeKind.VACATION).delete()
    recount_on_commit(user.pk)


def _locked(user: User) -> Vacation:
    return Vacation.objects.select_for_update().get_or_create(user=user)[0]


def _running(user: User) -> list[LoadedMatch]:
    """Locks all their matches, on move or not, so that a concurrent turn sees the change."""
    matches = Match.objects.filter(played_by(user), turn_seconds__gte=SHORTEST_PAUSED_TURN)
    return lock_matches(matches.filter(status=Status.ACTIVE))
