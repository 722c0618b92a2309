"""Player names. They are plain ASCII, so that no name can pass for another."""

import re

from django.core.exceptions import ValidationError

MAX_LENGTH = 30
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


def is_valid_name(name: str) -> bool:
    return len(name) <= MAX_LENGTH and _NAME.fullmatch(name) is not None


def validate_name(name: str) -> None:
    if not is_valid_name(name):
        raise ValidationError(
            f"A name has up to {MAX_LENGTH} characters: the letters A to Z, digits, "
            "and after the first character _ - or a dot.",
            code="invalid",
        )


VALIDATORS = [validate_name]
