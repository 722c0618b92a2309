"""A record as a line for a person, or as JSON for a program."""

import logging
from datetime import UTC, datetime
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from antsite.hosting.logs.redaction import redact

# Libraries attach more to a record, such as a whole request or a job's arguments.
_FIELDS = ("time", "level", "logger", "process")
_FREE_TEXT = ("message", "traceback")


class Text(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        names = {"asctime": "time", "levelname": "level", "name": "logger", "exc_info": "traceback"}
        super().__init__(
            "%(asctime)s %(levelname)s %(name)s %(process)s %(message)s", rename_fields=names
        )

    def formatTime(self, record: logging.LogRecord, datefmt: str | None = None) -> str:
        return datetime.fromtimestamp(record.created, UTC).isoformat("T", "milliseconds")

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        text = {name: redact(log_data[name]) for name in _FREE_TEXT if name in log_data}
        common = {name: log_data[name] for name in _FIELDS}
        return {**common, **log_data.get("request_fields", text)}
