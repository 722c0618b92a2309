"""Removing what is no longer of use."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import ProtectedError, Q, QuerySet
from oauth2_provider.models import clear_expired

from accounts.devices import signed_out_devices
from accounts.models import SpentProof, Ticket, User
from games.actions.batches import delete_in_batches
from games.actions.integrations.feed import KEPT, prune_events
from games.models import Admission, Candidate, ClubAddress, ClubMessage, Delivery, Lease, Notice
from games.models.tournament import AddressInvitation
from venue.models import Banner

NOTICES_KEPT = timedelta(days=90)
GUESTS_KEPT = 2 * timedelta(seconds=settings.SESSION_COOKIE_AGE)
_GUESTS = 500


def prune(now: datetime) -> None:
    prune_events(now)
    delete_in_batches(Delivery.objects.filter(at__lt=now - KEPT))
    delete_in_batches(ClubMessage.objects.filter(at__lt=now - KEPT))
    delete_in_batches(Ticket.objects.filter(expires_at__lt=now))
    delete_in_batches(SpentProof.objects.filter(expires_at__lt=now))
    delete_in_batches(Session.objects.filter(expire_date__lt=now))
    delete_in_batches(signed_out_devices(now))
    delete_in_batches(_old_notices(now))
    delete_in_batches(Lease.objects.filter(renewed_at__lt=now - timedelta(days=1)))
    # Kept for a day, since they count towards the daily cap on mail.
    delete_in_batches(
        AddressInvitation.objects.filter(tournament__ended_at__lt=now - timedelta(days=1))
    )
    unanswered = Candidate.objects.exclude(state=Admission.BANNED)
    delete_in_batches(unanswered.filter(at__lt=now - NOTICES_KEPT))
    delete_in_batches(ClubAddress.objects.filter(at__lt=now - NOTICES_KEPT))
    delete_in_batches(Banner.objects.filter(ends_at__lt=now - KEPT))
    _forget_idle_guests(now)
    clear_expired()


def _old_notices(now: datetime) -> QuerySet[Notice]:
    """Keeps those about an unfinished match or tournament, which may still need an answer."""
    return Notice.objects.filter(
        Q(match=None) | Q(match__ended_at__isnull=False),
        Q(log_entry=None) | Q(log_entry__tournament__ended_at__isnull=False),
        at__lt=now - NOTICES_KEPT,
    )


def _forget_idle_guests(now: datetime) -> None:
    """Deletes guests with no seat or entry, long after their cookie has expired."""
    long_ago = now - GUESTS_KEPT
    idle = User.objects.filter(is_guest=True, date_joined__lt=long_ago, seats=None, entries=None)
    idle = idle.exclude(last_login__gte=long_ago)
    for guest in idle.order_by("?")[:_GUESTS]:  # random, or protected ones would fill every batch
        with suppress(ProtectedError):  # a report may refer to them
            guest.delete()
