"""Who is behind a socket."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qs

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie

from accounts.models import User
from accounts.scopes import Scope
from accounts.sessions import SessionStore
from accounts.tokens import Access, bearer_secret, digest, redeem_ticket
from games.actions.players.access import access_for
from games.sockets.database import in_database_thread


class Credential(NamedTuple):
    digest: str
    session_key: str | None = None

    @property
    def is_token(self) -> bool:
        return self.session_key is None

    def access(self, *, is_use: bool = True) -> Access | None:
        """None unless the credential is valid and has the read scope."""
        if self.is_token:
            access = access_for(self.digest, is_use=is_use)
            return access if access and Scope.READ in access.scopes else None
        request = HttpRequest()
        request.session = SessionStore(self.session_key)
        user = get_user(request)
        return Access(user, Scope.values, self.digest, None) if isinstance(user, User) else None


async def credential_in(scope: Mapping[str, Any]) -> Credential | None:
    headers = {key.decode("latin-1"): text.decode("latin-1") for key, text in scope["headers"]}
    if (secret := bearer_secret(headers.get("authorization", ""))) is not None:
        return Credential(digest(secret))
    if tickets := parse_qs(scope["query_string"].decode("latin-1")).get("ticket"):
        behind_it = await in_database_thread(lambda: redeem_ticket(tickets[0]))
        return Credential(behind_it or "spent")
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    # A browser sends our cookie with a socket that another site opens, too.
    if session_key and _is_own_origin(headers):
        return Credential(digest(session_key), session_key)
    return None


def _is_own_origin(headers: Mapping[str, str]) -> bool:
    host = headers.get("host", "")
    own = (f"http://{host}", f"https://{host}", settings.PUBLIC_URL)
    return headers.get("origin", "") in own
