"""Revoking a token, or signing out, closes the sockets that were opened with it."""

from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from accounts.models import ApiToken
from accounts.tokens import digest
from games.outbound.broadcast import close_sockets_of


@receiver(post_delete, sender=ApiToken)
@receiver(post_delete, sender=Session)
def _close_sockets(instance: ApiToken | Session, **kwargs: Any) -> None:
    gone = instance.digest if isinstance(instance, ApiToken) else digest(instance.session_key)
    transaction.on_commit(lambda: close_sockets_of(gone), robust=True)
