"""Player names. They are plain ASCII, so that no name can pass for another."""

import re
import secrets

from anyascii import anyascii
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, gettext_lazy

from accounts.links import names_a_site, without_address
from accounts.reserved_names import is_reserved

MAX_LENGTH = 30
RULE = gettext_lazy(
    "A name has up to 30 characters: the letters A to Z without accents, digits, "
    "and after the first character _ - or a dot."
)
RESERVED = gettext_lazy("That name could be mistaken for the reader, this site or its staff.")
NO_ADDRESS = gettext_lazy("A name cannot be a web address.")
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]*")


def is_valid_name(name: str) -> bool:
    return len(name) <= MAX_LENGTH and _NAME.fullmatch(name) is not None


def validate_name(name: str, *, is_staff: bool = False) -> None:
    """Only for new accounts: existing ones keep their names."""
    if not is_valid_name(name):
        raise refusal(str(RULE), free_name_like(name))
    if is_reserved(name, is_staff):
        raise refusal(str(RESERVED), free_name_like(name))
    if _is_taken(name):
        raise refusal(gettext("That name is taken already."), free_name_like(name))


def refuse_address(name: str) -> None:
    """For those who are not trusted, since everybody sees a name at once."""
    if names_a_site(name):
        raise refusal(str(NO_ADDRESS), free_name_like(name))


def refusal(reason: str, suggestion: str) -> ValidationError:
    offer = gettext("Try “%(name)s”.") % {"name": suggestion}
    return ValidationError(f"{reason} {offer}", code="invalid")


def _is_taken(name: str) -> bool:
    users = get_user_model().objects
    return users.named(name).exists() or users.filter(former_names__name=name.lower()).exists()


def free_name_like(typed: str) -> str:
    # If they typed an email address, do not suggest all of it as a public name.
    plain = anyascii(typed.lstrip("@").partition("@")[0][:100]).replace("'", "")
    stem = without_address(re.sub(r"[^A-Za-z0-9_.-]+", "_", plain).strip("_.-")[:MAX_LENGTH])
    if not stem or is_reserved(stem):
        stem = "Player"
    name, below = stem, 10
    while _is_taken(name) or is_reserved(name):
        number = str(2 + secrets.randbelow(below))
        name, below = stem[: MAX_LENGTH - len(number)] + number, below * 3
    return name


VALIDATORS = [validate_name]
