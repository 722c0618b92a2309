"""Personal tokens, apps' tokens and tickets. Only their hashes are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.compiled.reads import Read
from accounts.models import ApiToken, Ticket, User

TICKET_SECONDS = 30
_LAST_USE_PRECISION = timedelta(minutes=1)  # so that reading does not mean writing
_PERSONAL = Read(lambda key: ApiToken.objects.select_related("user").filter(digest=key))
_OF_AN_APP = Read(lambda key: AccessToken.objects.select_related("user").filter(token_checksum=key))


class Access(NamedTuple):
    """What a token that is good allows."""

    user: User
    scopes: Sequence[str]
    digest: str
    expires_at: datetime | None


def digest(secret: str) -> str:
    # A fast hash is enough: unlike a password, the secret is too random to guess.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(
    user: User, label: str, scopes: Sequence[str] | None = None, expires_at: datetime | None = None
) -> str:
    secret = f"ant_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(
        user=user, label=label, digest=digest(secret), scopes=scopes, expires_at=expires_at
    )
    return secret


def bearer_secret(authorization: str) -> str | None:
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def access_for(token_digest: str, *, is_use: bool = True) -> Access | None:
    now = timezone.now()
    access = _personal(token_digest, now if is_use else None) or _of_an_app(token_digest)
    is_good = (
        access and access.user.is_active and not (access.expires_at and access.expires_at <= now)
    )
    return access if is_good else None


def issue_ticket(access: Access) -> str:
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(seconds=TICKET_SECONDS)
    Ticket.objects.create(digest=digest(secret), token_digest=access.digest, expires_at=expires_at)
    return secret


def redeem_ticket(secret: str) -> str | None:
    """The digest of the token behind it, the first time only."""
    found = Ticket.objects.filter(pk=digest(secret), expires_at__gt=timezone.now())
    ticket = found.first()
    return ticket.token_digest if ticket and found.delete()[0] else None


def _personal(token_digest: str, used_at: datetime | None) -> Access | None:
    token = _PERSONAL.first(token_digest)
    if token is None:
        return None
    if used_at and (not token.last_used_at or used_at - token.last_used_at >= _LAST_USE_PRECISION):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=used_at)
    return Access(token.user, token.granted, token_digest, token.expires_at)


def _of_an_app(token_digest: str) -> Access | None:
    token = _OF_AN_APP.first(token_digest)
    if token is None or token.user is None:
        return None
    return Access(token.user, token.scope.split(), token_digest, token.expires)
