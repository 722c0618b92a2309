"""The usernames and emails in a cell, in lower case."""

import re

from accounts.names import is_valid_name

_WORD_BREAK = re.compile(r'[\s<>()\[\],;:"|]+')
_EMAIL = re.compile(r"[^@]+@[^@.]+(\.[^@.]+)+")
_LONGEST_EMAIL = 254
_BULLET = re.compile(r"^(\d{1,4}[.)]|[-*\u2022\u2013]) ")
_NUMBER = re.compile(r"[\d.,:/ -]+")
_WRAPPING = "\"'\u2018\u2019\u201c\u201d\u201e ,;"


def emails_in(cell: str) -> list[str]:
    words = (word.rstrip("." + _WRAPPING) for word in _words(cell))
    return [
        word.lower() for word in words if len(word) <= _LONGEST_EMAIL and _EMAIL.fullmatch(word)
    ]


def mentions_in(cell: str) -> list[str]:
    """Names marked as such: @anna."""
    names = (word[1:] for word in _words(cell) if word.startswith("@"))
    return [name.lower() for name in names if is_valid_name(name)]


def name_in(cell: str) -> str | None:
    """The whole cell, or what precedes an address in brackets, if that could be a username."""
    name = _BULLET.sub("", cell).partition("<")[0]
    # ="007" and '007 are how spreadsheets keep a name as text.
    name = name.removeprefix('="').strip(_WRAPPING)
    return name.lower() if is_valid_name(name) else None


def is_address(cell: str) -> bool:
    return bool(emails_in(cell) or mentions_in(cell))


def is_number(cell: str) -> bool:
    """Or a date."""
    return _NUMBER.fullmatch(cell) is not None


def _words(cell: str) -> list[str]:
    return [word.strip(_WRAPPING) for word in _WORD_BREAK.split(cell)] if "@" in cell else []
