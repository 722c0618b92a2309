"""Who is behind a socket."""

from collections.abc import Mapping
from typing import NamedTuple

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from accounts.sessions import SessionStore
from accounts.tokens import bearer_secret, digest, token_owner


class Credential(NamedTuple):
    secret: str
    is_token: bool

    @property
    def digest(self) -> str:
        return digest(self.secret)

    def owner_id(self) -> int | None:
        if self.is_token:
            owner = token_owner(self.secret)
            return owner.pk if owner else None
        request = HttpRequest()
        request.session = SessionStore(self.secret)
        return get_user(request).pk


def credential_in(headers: Mapping[str, str]) -> Credential | None:
    if (secret := bearer_secret(headers.get("authorization", ""))) is not None:
        return Credential(secret, is_token=True)
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    # A browser sends our cookie with a socket that another site opens, too.
    if session_key and _is_own_origin(headers):
        return Credential(session_key, is_token=False)
    return None


def _is_own_origin(headers: Mapping[str, str]) -> bool:
    host = headers.get("host", "")
    own = (f"http://{host}", f"https://{host}", settings.PUBLIC_URL)
    return headers.get("origin", "") in own
