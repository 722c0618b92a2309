"""What a token allows, whether it is a player's own or an app's."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import ApiToken
from accounts.tokens import Access
from games.sql.reads import Lookup

_LAST_USE_PRECISION = timedelta(minutes=1)  # so that most requests need no write
_PERSONAL = Lookup(ApiToken, "digest", ["user"])
_OF_AN_APP = Lookup(AccessToken, "token_checksum", ["user"])


def access_for(token_digest: str, *, is_use: bool = True) -> Access | None:
    now, token = timezone.now(), _PERSONAL.first(token_digest)
    access = _personal(token, now if is_use else None) if token else _of_an_app(token_digest)
    return access if access and _is_good(access, now) else None


def personal_accesses(digests: Collection[str], now: datetime) -> dict[str, Access]:
    """`access_for` many at once. Apps' tokens are left out."""
    found = (_personal(token, now) for token in _PERSONAL.among(digests))
    return {access.digest: access for access in found if _is_good(access, now)}


def _is_good(access: Access, now: datetime) -> bool:
    return access.user.is_active and not (access.expires_at and access.expires_at <= now)


def _personal(token: ApiToken, used_at: datetime | None) -> Access:
    if used_at and (not token.last_used_at or used_at - token.last_used_at >= _LAST_USE_PRECISION):
        ApiToken.objects.filter(pk=token.pk).update(last_used_at=used_at)
    return Access(token.user, token.granted, token.digest, token.expires_at)


def _of_an_app(token_digest: str) -> Access | None:
    token = _OF_AN_APP.first(token_digest)
    if token is None or token.user is None:
        return None
    return Access(token.user, token.scope.split(), token_digest, token.expires)
