"""django-csp's header, on everything that a browser may run."""

from typing import Any

from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

# Browsers hold every redirect after a form to `form-action`, and these may end at an OAuth app.
_LEAD_TO_APPS = ("authorize", "account_login", "account_signup", "mfa_authenticate")


class ContentPolicy(CSPMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        path = request.path_info
        if path.startswith("/api/") and not path.startswith("/api/v1/docs"):
            return self.get_response(request)  # JSON has no use for it, and a turn no time
        return super().__call__(request)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if request.resolver_match and request.resolver_match.url_name in _LEAD_TO_APPS:
            parts.replace = {"form-action": None}
        return parts
