"""Earning trust, and being given or denied it."""

from datetime import datetime

from django.db import transaction
from django.db.models import Q

from accounts.models import Trust, User
from games.models import Message


@transaction.atomic
def grant_trust(user: User, now: datetime) -> None:
    """Also to their bots. What was held back now reaches everybody. Twice is harmless."""
    accounts = User.objects.filter(Q(pk=user.pk) | Q(owner=user))
    accounts.update(trust=Trust.TRUSTED)
    Message.objects.filter(author__in=accounts, is_held=True).update(is_held=False)


def withdraw_trust(user: User) -> None:
    """Also from their bots. They cannot earn it again, but `grant_trust` gives it back."""
    User.objects.filter(Q(pk=user.pk) | Q(owner=user)).update(trust=Trust.WITHDRAWN)
