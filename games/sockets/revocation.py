"""A socket closes when the token, session or password behind it stops being good."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from oauth2_provider.models import AccessToken

from accounts.models import ApiToken, User
from accounts.tokens import digest
from games.outbound.broadcast import browsers_group, close_sockets, credential_group


@receiver(post_delete, sender=ApiToken)
@receiver(post_delete, sender=Session)
@receiver(post_delete, sender=AccessToken)
def _close_sockets(instance: ApiToken | Session | AccessToken, **kwargs: Any) -> None:
    if isinstance(instance, Session):
        gone = digest(instance.session_key)
    else:
        gone = instance.digest if isinstance(instance, ApiToken) else instance.token_checksum
    transaction.on_commit(lambda: close_sockets(credential_group(gone)), robust=True)


@receiver([password_changed, password_reset])
def _close_browsers_sockets(user: User, **kwargs: Any) -> None:
    close_sockets(browsers_group(user.pk))
