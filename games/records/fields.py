"""Reading untrusted JSON. Whatever an error message quotes is escaped and shortened."""

import re
from collections.abc import Collection
from typing import Any, TypeVar

from games.core.game_type import Json
from games.records.format import canonical


class BadRecord(ValueError):
    """A record fails verification. The message is for a person."""


T = TypeVar("T")

HEX_256 = re.compile("[0-9a-f]{64}")
_LONGEST_QUOTE = 130
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def quoted(value: object) -> str:
    text = canonical(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}..."


def field(data: Json, name: str, kind: type[T]) -> T:
    value = _present(data, name)
    if type(value) is not kind:  # `isinstance` would accept true as a number
        raise BadRecord(f"'{name}' must be {_KINDS[kind]}, not {quoted(value)}.")
    return value


def optional(data: Json, name: str, kind: type[T]) -> T | None:
    return None if _present(data, name) is None else field(data, name, kind)


def objects(data: Json, name: str) -> list[Json]:
    items = field(data, name, list)
    if not all(isinstance(item, dict) for item in items):
        raise BadRecord(f"'{name}' must hold only objects.")
    return items


def one_of(data: Json, name: str, choices: Collection[str]) -> str:
    value = field(data, name, str)
    if value not in choices:
        raise BadRecord(f"'{name}' is {quoted(value)}, but must be one of: {', '.join(choices)}.")
    return value


def within(data: Json, name: str, span: range) -> int:
    value = field(data, name, int)
    if value not in span:
        raise BadRecord(f"'{name}' is {quoted(value)}, but must be {span[0]} to {span[-1]}.")
    return value


def hex_256(data: Json, name: str) -> str:
    value = field(data, name, str)
    if not HEX_256.fullmatch(value):
        raise BadRecord(f"'{name}' must be 64 hex digits, not {quoted(value)}.")
    return value


def confirm(data: Json, **expected: object) -> None:
    for name, value in expected.items():
        stated = _present(data, name)
        if isinstance(value, dict) and isinstance(stated, dict):
            confirm(stated, **value)
        elif canonical(stated) != canonical(value):
            raise BadRecord(f"'{name}' is {quoted(stated)}, but the replay gives {quoted(value)}.")


def _present(data: Json, name: str) -> Any:
    if name not in data:
        raise BadRecord(f"'{name}' is missing.")
    return data[name]
