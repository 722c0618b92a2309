"""What earns trust. Each way takes time that no script can shorten, and one needs no mail."""

from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Trust, User
from games.models import Seat

AGE_WITH_ADDRESS = timedelta(hours=1)
AGE_WITH_PLAY = timedelta(days=1)
MATCHES = 3
FEWEST_TURNS = 10


def played_out(user: User | OuterRef) -> QuerySet[Seat]:
    """Against anybody, since a small site may have only its bots."""
    seats = Seat.objects.filter(Q(user=user), finished_at__isnull=False, place__isnull=False)
    return seats.filter(timed_out=False, match__turn__gte=FEWEST_TURNS)


def verified_addresses(user: User | OuterRef) -> QuerySet[Any]:
    found: QuerySet[Any] = EmailAddress.objects.filter(user=user, verified=True)
    return found


def deserving(now: datetime) -> QuerySet[User]:
    """Newcomers who have earned it."""
    newcomers, each = User.objects.filter(trust=Trust.NEW, is_active=True), OuterRef("pk")
    if not settings.HOLD_NEWCOMERS:
        return newcomers
    by_address = Q(date_joined__lte=now - AGE_WITH_ADDRESS) & Exists(verified_addresses(each))
    enough = played_out(each).order_by()[MATCHES - 1 :]
    by_play = Q(date_joined__lte=now - AGE_WITH_PLAY) & Exists(enough)
    by_others = Q(is_staff=True) | Q(owner__trust=Trust.TRUSTED)
    return newcomers.filter(by_others | (Q(owner=None) & (by_address | by_play)))
