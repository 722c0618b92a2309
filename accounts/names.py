"""Player names. They are plain ASCII, so that no name can pass for another."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import ngettext

MAX_LENGTH = 30
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


def is_valid_name(name: str) -> bool:
    return len(name) <= MAX_LENGTH and _NAME.fullmatch(name) is not None


def validate_name(name: str) -> None:
    if not is_valid_name(name):
        message = ngettext(
            "A name has up to %(count)s character: the letters A to Z, digits, "
            "and after the first character _ - or a dot.",
            "A name has up to %(count)s characters: the letters A to Z, digits, "
            "and after the first character _ - or a dot.",
            MAX_LENGTH,
        )
        raise ValidationError(message % {"count": MAX_LENGTH}, code="invalid")


VALIDATORS = [validate_name]
