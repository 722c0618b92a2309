"""What every route does: counting requests, checking scopes, and setting headers."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from django.utils import timezone
from django.utils.cache import get_conditional_response, set_response_etag
from django.utils.translation import gettext
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.requests import network_of, note_viewer
from accounts.scopes import Scope
from accounts.tokens import Access
from games.actions import limits
from games.api.sight import check_sight
from games.errors import Forbidden

COUNTED = "antsite.counted"  # in a request's environ: the quota of each use that has been counted
flooding: deque[int | str] = deque(maxlen=100)  # addresses last seen at their limit


class Endpoint(APIView):
    metadata_class = None
    scope: Scope | None = Scope.KEYS  # to write; the strongest, until a route says otherwise
    read_scope: Scope | None = Scope.READ
    has_etag = False
    checks_sight_itself = False  # which saves the busiest routes a query
    _allowance: limits.Quota | None = None

    @classmethod
    def scope_for(cls, method: str) -> Scope | None:
        return cls.read_scope if method in SAFE_METHODS else cls.scope

    def perform_authentication(self, request: Request) -> None:
        """The address and the caller are counted together, once the caller is known."""
        network = network_of(request)
        uses: list[limits.Use] = [(limits.ADDRESS_REQUESTS, network)]
        if network in flooding:  # refused before it costs the database anything
            self._count(uses.pop())
            with suppress(ValueError):
                flooding.remove(network)
        try:
            if user := note_viewer(request):
                uses.append((limits.ACCOUNT_REQUESTS, user.pk))
            else:
                uses.append((limits.ANONYMOUS_REQUESTS, network))
        finally:  # so that bad tokens count too
            if uses:
                self._count(*uses)

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if needed := self.scope_for(request.method or ""):
            require_scope(request, needed)
        if not self.checks_sight_itself:
            check_sight(request)

    def finalize_response(
        self, request: Request, response: Response, *args: Any, **kwargs: Any
    ) -> Any:
        response["Cache-Control"] = "no-store"  # an answer may hold the caller's hand
        answer: Any = super().finalize_response(request, response, *args, **kwargs)
        if self.has_etag and request.method in SAFE_METHODS and answer.status_code == 200:
            # Of what this viewer is sent, so that it says nothing of what they are not.
            tag = set_response_etag(answer.render())["ETag"]
            if "If-None-Match" in request.headers and "If-Match" not in request.headers:
                answer = get_conditional_response(request, tag, response=answer)
        for name, value in self._allowance.headers.items() if self._allowance else ():
            answer[name] = value
        return answer

    def _count(self, *uses: limits.Use) -> None:
        if counted := self.request.META.get(COUNTED):
            allowances: Sequence[limits.Quota | None] = [counted[use] for use in uses]
        else:
            allowances = limits.take_together(uses, timezone.now())
        for (limit, who), allowance in zip(uses, allowances, strict=True):
            if allowance is None:
                return
            if self._allowance is None or allowance.left < self._allowance.left:
                self._allowance = allowance
            if allowance.left <= 0 and limit is limits.ADDRESS_REQUESTS and who not in flooding:
                flooding.append(who)
            limit.enforce(allowance)


class OwnEndpoint(Endpoint):
    """Even reading needs a signed-in caller."""

    permission_classes = [IsAuthenticated]


def token_of(request: Request) -> Access | None:
    """None for a session, which may do anything."""
    access: object = request.auth
    return access if isinstance(access, Access) else None


def has_scope(request: Request, scope: Scope) -> bool:
    access = token_of(request)
    return access is None or scope in access.scopes


def require_scope(request: Request, scope: Scope) -> None:
    if not has_scope(request, scope):
        detail = gettext("That needs a token with the scope “%(scope)s”.")
        raise Forbidden(detail % {"scope": scope.value})
