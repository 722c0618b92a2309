"""What every page's header needs."""

from typing import Any

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.utils.functional import SimpleLazyObject

from accounts.requests import viewer
from games.pages.suspension import suspended_in
from games.queries.notices import counts


def header(request: HttpRequest) -> dict[str, Any]:
    user = viewer(request) if hasattr(request, "user") else None
    if user is None:
        return {"suspended": SimpleLazyObject(lambda: suspended_in(request))}
    get_token(request)  # sets the cookie that scripts read
    return {"counts": SimpleLazyObject(lambda: counts(user))}
