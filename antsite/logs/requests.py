"""A line for each request. It skips `logging`, which would cost several times as much."""

import os
import sys
from contextlib import suppress
from datetime import UTC, datetime
from json import dumps
from typing import Any

from antsite.logs.redaction import redact_path

_LONGEST_PATH = 300  # so that a line is one write, which other processes cannot split


def log_request(scope: dict[str, Any], status: int, seconds: float, *, as_json: bool) -> None:
    """Never the query or a header, where tickets, codes and tokens travel."""
    now = datetime.now(UTC).isoformat("T", "milliseconds")
    client = dumps(scope["client"][0] if scope.get("client") else "")
    method = dumps(scope.get("method", "SOCKET"))
    path = dumps(redact_path(scope["path"][:_LONGEST_PATH]))
    if as_json:
        line = (
            f'{{"time": "{now}", "level": "INFO", "logger": "request", "process": {os.getpid()}, '
            f'"client": {client}, "method": {method}, "path": {path}, "status": {status}, '
            f'"ms": {seconds * 1000:.1f}}}\n'
        )
    else:
        line = f"{now} INFO request: {client} {method} {path} {status} {seconds * 1000:.1f} ms\n"
    with suppress(OSError):  # a full disk must not stop play
        sys.stderr.write(line)
