"""Personal tokens, apps' tokens and tickets. Only their hashes are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from accounts.models import ApiToken, Ticket, User

TICKET_SECONDS = 30


class Access(NamedTuple):
    """What a valid token allows."""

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


def issue_ticket(access: Access) -> str:
    secret = secrets.token_urlsafe(24)
    expires_at = timezone.now() + timedelta(seconds=TICKET_SECONDS)
    Ticket.objects.create(digest=digest(secret), token_digest=access.digest, expires_at=expires_at)
    return secret


def redeem_ticket(secret: str) -> str | None:
    """The digest of the token that it stands for. A ticket works only once."""
    found = Ticket.objects.filter(pk=digest(secret), expires_at__gt=timezone.now())
    ticket = found.first()
    return ticket.token_digest if ticket and found.delete()[0] else None
