"""Removing what is no longer of use."""

from datetime import datetime

from oauth2_provider.models import clear_expired

from accounts.models import Ticket
from games.actions.events import KEPT, prune_events
from games.models import Delivery


def prune(now: datetime) -> None:
    prune_events(now)
    Delivery.objects.filter(at__lt=now - KEPT).delete()
    Ticket.objects.filter(expires_at__lt=now).delete()
    clear_expired()
