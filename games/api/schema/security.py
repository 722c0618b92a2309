"""How callers sign in, and the scope that each operation needs."""

from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.utils import OpenApiParameter

from accounts.scopes import FOR_APPS

ETAG = [
    OpenApiParameter(
        "If-None-Match", location="header", description="An earlier `ETag`: 304 if it still holds."
    ),
    OpenApiParameter("ETag", location="header", response=[200, 304]),
]


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.BearerAuthentication"
    name = ["token", "oauth"]

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, Any]]:
        flow = {
            "authorizationUrl": "/oauth/authorize",
            "tokenUrl": "/oauth/token",
            "refreshUrl": "/oauth/token",
            "scopes": {scope.value: str(scope.label) for scope in FOR_APPS},
        }
        return [
            {"type": "http", "scheme": "bearer", "description": "A personal or a bot's token."},
            {
                "type": "oauth2",
                "description": "PKCE is required.",
                "flows": {"authorizationCode": flow},
            },
        ]

    def get_security_requirement(self, auto_schema: Any) -> list[dict[str, list[str]]]:
        scope = auto_schema.view.scope_for(auto_schema.method)
        needed = [scope.value] if scope else []
        return [{"token": needed}, *([{"oauth": needed}] if scope in (*FOR_APPS, None) else [])]


class TicketScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.TicketAuthentication"
    name = "ticket"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "apiKey", "in": "query", "name": "ticket"}
