"""Earning trust, and being given or denied it."""

from datetime import datetime
from typing import Any

from allauth.account.signals import email_confirmed, user_signed_up
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils import timezone

from accounts.models import Trust, User
from games.actions.batches import batches_of, giving_way, try_each
from games.actions.clubs.news import tell
from games.actions.tournaments.store import tell_untold_invitees
from games.models import (
    Admission,
    Club,
    ClubNews,
    EntryState,
    Membership,
    Message,
    Notice,
    Role,
    Tournament,
)
from games.queries.tournaments import load_tournament
from games.queries.trust import deserving

_GRANTED_AT_ONCE = 500


def grant_earned_trust(now: datetime) -> None:
    due = deserving(now).order_by("pk").values_list("pk", flat=True)[:_GRANTED_AT_ONCE]
    try_each(due, lambda pk: grant_if_earned(pk, now))


def refresh_trust(user: User, now: datetime) -> User:
    """For a player who asks, and should not have to wait for `grant_earned_trust`."""
    if not user.is_trusted:
        grant_if_earned(user.person_id, now)
        user.refresh_from_db(fields=["trust"])
    return user


def grant_if_earned(user_id: int, now: datetime) -> None:
    if not deserving(now).filter(pk=user_id).exists():
        return
    with transaction.atomic():
        # Again under the lock, so that it cannot undo what staff have just done.
        locked = deserving(now).select_for_update(no_key=True, of=["self"])
        if user := locked.filter(pk=user_id).first():
            grant_trust(user, now)


@transaction.atomic
def grant_trust(user: User, now: datetime) -> None:
    """Also to their bots. What was held back now reaches everybody. Twice is harmless."""
    accounts = _with_bots(user)
    accounts.update(trust=Trust.TRUSTED)
    Message.objects.filter(author__in=accounts, is_held=True).update(is_held=False)
    transaction.on_commit(lambda: _send_invitations(accounts, now), robust=True)


def withdraw_trust(user: User) -> None:
    """Also from their bots. They cannot earn it again, but `grant_trust` gives it back."""
    _with_bots(user).update(trust=Trust.WITHDRAWN)


def _with_bots(user: User) -> QuerySet[User]:
    return User.objects.filter(Q(pk=user.pk) | Q(owner=user))


def _send_invitations(accounts: QuerySet[User], now: datetime) -> None:
    """Those that were waiting, which are the ones with no notice."""
    owned = Membership.objects.filter(user__in=accounts, role=Role.OWNER).values("club")
    clubs = Club.objects.filter(Q(creator__in=accounts) | Q(pk__in=owned), closed_at=None)
    events = Tournament.objects.filter(Q(director__in=accounts) | Q(club__in=clubs), ended_at=None)
    waiting = events.filter(entrants__state=EntryState.INVITED).distinct()
    for tournament_id in list(waiting.values_list("pk", flat=True)):
        with giving_way():
            tell_untold_invitees(load_tournament(tournament_id, lock=True), now)
    for club in clubs:
        told = Notice.objects.filter(club=club, club_news=ClubNews.INVITED).values("user")
        untold = club.candidates.filter(state=Admission.INVITED).exclude(user__in=told)
        for batch in batches_of(untold):
            with giving_way():
                Club.objects.select_for_update(no_key=True).get(pk=club.pk)
                invitees = [each.user for each in batch.select_related("user")]
                tell(club, invitees, ClubNews.INVITED, now)


@receiver(email_confirmed)
def _on_verifying(email_address: Any, **_: Any) -> None:
    grant_if_earned(email_address.user_id, timezone.now())


@receiver(user_signed_up)
def _on_signing_up(user: User, **_: Any) -> None:
    """A guest who signs up with a code may have had chat held back."""
    if user.is_trusted:
        grant_trust(user, timezone.now())
