"""Rows to plain values, and those to the JSON of answers, frames and webhooks."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, TypeVar, cast, overload

import msgspec

Declared = TypeVar("Declared")

encode = msgspec.json.Encoder().encode


def as_text(value: object) -> str:
    return encode(value).decode()


def encodable(text: str) -> str:
    """For text that quotes a client: its JSON can hold half a surrogate pair, and UTF-8 cannot."""
    return text.encode(errors="backslashreplace").decode()


@overload
def time_json(moment: datetime) -> str: ...
@overload
def time_json(moment: datetime | None) -> str | None: ...
def time_json(moment: datetime | None) -> str | None:
    if moment is None:
        return None
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def from_row(shape: Callable[..., Declared], row: object, /, **given: Any) -> Declared:
    """A `TypedDict`. Each field that it requires and is not given is the row's attribute."""
    required = cast(Any, shape).__required_keys__
    read = (name for name in shape.__annotations__ if name in required and name not in given)
    fields = {name: getattr(row, name) for name in read} | given
    return shape(**{k: time_json(v) if isinstance(v, datetime) else v for k, v in fields.items()})
