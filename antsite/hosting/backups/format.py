"""Gzipped JSON lines: a header, then each table's heading and rows, then the count of rows."""

import base64
import json
from collections.abc import Iterable
from datetime import date, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.utils.duration import duration_iso_string

from antsite.environment import SetupError

FORMAT = "antsite-backup-1"
Step = tuple[str, str]  # an app, and one of its migrations


def line(value: object) -> bytes:
    return _encoder.encode(value).encode() + b"\n"


def _as_text(value: object) -> str:
    """As each field's `to_python` reads it. Django's own encoder drops microseconds."""
    match value:
        case date() | time():
            return value.isoformat()
        case timedelta():
            return duration_iso_string(value)
        case bytes() | memoryview():
            return base64.b64encode(value).decode()
        case UUID() | Decimal():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")


_encoder = json.JSONEncoder(default=_as_text, separators=(",", ":"))


def known_steps(applied: Iterable[Step]) -> list[Step]:
    loader, steps = MigrationLoader(None), set(applied)
    squashed = {step for squash in loader.replacements.values() for step in squash.replaces}
    if unknown := steps - set(loader.graph.nodes) - squashed:
        step = ".".join(min(unknown))
        raise SetupError(f"That data is from a newer Antsite, which has {step}. Upgrade first.")
    steps |= {name for name, each in loader.replacements.items() if steps >= set(each.replaces)}
    return sorted(steps & set(loader.graph.nodes))


def tables_after(steps: list[Step]) -> dict[str, Any]:
    """The models as those migrations left them, which may be older than the code's."""
    state: ProjectState = MigrationLoader(None).project_state(steps)
    models = state.apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in models if m._meta.managed and not m._meta.proxy}
