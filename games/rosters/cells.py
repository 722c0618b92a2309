"""The addresses or the username in a cell, in lower case."""

import re

from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

from accounts.names import is_valid_name

_WORD_BREAK = re.compile(r'[\s<>()\[\],;:"|]+')
BULLET = re.compile(r"^(\d{1,4}[.)]|[-*\u2022\u2013]) ")
_WRAPPING = "\"'\u2018\u2019\u201c\u201d\u201e ,;"
_validate = EmailValidator(allowlist=[])


def addresses_in(cell: str) -> list[str]:
    """Includes malformed addresses, so that the name beside one is not invited instead."""
    words = (word.strip("." + _WRAPPING) for word in _WORD_BREAK.split(cell.lower()))
    return [word for word in words if "@" in word[1:]]


def is_well_formed(address: str) -> bool:
    try:
        _validate(address)
        address.rpartition("@")[2].encode("idna")
    except (ValidationError, UnicodeError):
        return False
    return "=?" not in address  # which a mail header would decode into something else


def name_in(cell: str) -> str:
    """The whole cell, if that could be a username."""
    # ="007" and '007 are how spreadsheets keep a name as text.
    name = BULLET.sub("", cell).removeprefix('="').strip(_WRAPPING).removeprefix("@")
    return name.lower() if is_valid_name(name) else ""
