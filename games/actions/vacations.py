"""Starting and ending vacations."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext

from accounts.models import User
from games.actions.notices.writing import notify_of_vacation
from games.actions.store import save
from games.actions.timekeeping import pause_clock, resume_clock
from games.errors import Forbidden
from games.models import Match, Status, Vacation
from games.models.vacation import SHORTEST_PAUSED_TURN
from games.queries.lists import played_by
from games.queries.sitting import Sitting, lock_sittings

AUTOMATIC_LEAD = timedelta(minutes=10)


@transaction.atomic
def start_vacation(user: User, now: datetime) -> Vacation:
    """It runs until it is ended or the balance is spent. Starting twice is harmless."""
    vacation = _locked(user)
    if vacation.until:
        return vacation
    if not (balance := vacation.balance(now)):
        raise Forbidden(gettext("You have no vacation left this year."))
    vacation.until, vacation.left, vacation.year = now + balance, timedelta(0), now.year
    vacation.save()
    for sitting in _running(user):
        match = sitting.match
        if match.to_move_id == user.pk and match.deadline and match.deadline > now:
            pause_clock(match, user, vacation.until, now)
        save(sitting)
    return vacation


@transaction.atomic
def end_vacation(user: User, now: datetime, *, only_if_spent: bool = False) -> Vacation:
    vacation = _locked(user)
    if vacation.until is None or (only_if_spent and vacation.until > now):
        return vacation
    vacation.left, vacation.until = vacation.balance(now), None
    vacation.save()
    for sitting in _running(user):
        if sitting.match.to_move_id == user.pk:
            resume_clock(sitting.match, user, now)
        save(sitting)
    return vacation


def in_need_of_vacation(now: datetime) -> QuerySet[User]:
    nearly_out = Match.objects.filter(
        deadline__range=(now, now + AUTOMATIC_LEAD), turn_seconds__gte=SHORTEST_PAUSED_TURN
    )
    has_some = Q(vacation__left__gt=timedelta(0)) | Q(vacation__year__lt=now.year)
    willing = User.objects.filter(has_some, vacation__automatic=True, vacation__until=None)
    return willing.filter(pk__in=nearly_out.values("to_move"), is_active=True)


@transaction.atomic
def start_vacation_if_needed(user: User, now: datetime) -> None:
    _locked(user)
    if in_need_of_vacation(now).filter(pk=user.pk).exists():
        start_vacation(user, now)
        notify_of_vacation(user, now)


def _locked(user: User) -> Vacation:
    return Vacation.objects.select_for_update().get_or_create(user=user)[0]


def _running(user: User) -> list[Sitting]:
    """Not just those on move: a turn that lands meanwhile must see the vacation as it will be."""
    matches = Match.objects.filter(played_by(user), turn_seconds__gte=SHORTEST_PAUSED_TURN)
    return lock_sittings(matches.filter(status=Status.ACTIVE))
