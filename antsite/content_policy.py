"""django-csp's header, on everything that a browser may run."""

from typing import Any

from csp.middleware import CSPMiddleware
from django.http import HttpRequest


class ContentPolicy(CSPMiddleware):
    def __call__(self, request: HttpRequest) -> Any:
        path = request.path_info
        if path.startswith("/api/") and not path.startswith("/api/v1/docs"):
            return self.get_response(request)  # JSON has no use for it, and a turn no time
        return super().__call__(request)
