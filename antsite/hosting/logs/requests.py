"""A line for each request."""

import logging
from typing import Any

from antsite.hosting.logs.redaction import redact_path

logger = logging.getLogger("request")
logger.setLevel(logging.INFO)

_LONGEST_PATH = 300  # so that a line is one write, which other processes cannot split
_LINE = "%(client)a %(method)a %(path)a %(status)d %(ms).1f ms"


def log_request(scope: dict[str, Any], status: int, seconds: float) -> None:
    """Never the query or a header, where tickets, codes and tokens travel."""
    fields = {
        "client": scope["client"][0] if scope.get("client") else "",
        "method": scope.get("method", "SOCKET"),
        "path": redact_path(scope["path"][:_LONGEST_PATH]),
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    logger.info(_LINE, fields, extra={"request_fields": fields})
