"""Personal API tokens. Only their hashes are stored."""

import hashlib
import secrets

from accounts.models import ApiToken, User


def digest(secret: str) -> str:
    # A fast hash is enough: unlike a password, the secret is too random to guess.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, label: str) -> str:
    secret = f"ant_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, label=label, digest=digest(secret))
    return secret


def bearer_secret(authorization: str) -> str | None:
    scheme, _, secret = authorization.strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


def token_owner(secret: str) -> User | None:
    try:
        return User.objects.get(tokens__digest=digest(secret), is_active=True)
    except User.DoesNotExist:
        return None
