"""Where an OAuth app may have a player sent back to (RFC 8252, section 7)."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from oauth2_provider.validators import AllowedURIValidator

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
# No scheme that a browser acts on itself (javascript, data, file, intent) has a dot.
_REVERSED_DOMAIN = re.compile(r"[a-z][a-z0-9-]*(\.[a-z0-9-]+)+")


def is_safe(uri: str) -> bool:
    parts = urlsplit(uri)
    if "@" in parts.netloc or "\\" in parts.netloc:  # browsers would read another host there
        return False
    if parts.scheme == "http":
        return parts.hostname in _LOOPBACK
    return parts.scheme == "https" or bool(_REVERSED_DOMAIN.fullmatch(parts.scheme))


def can_register(uri: str) -> bool:
    try:
        schemes = [urlsplit(uri).scheme]
        AllowedURIValidator(schemes, "redirect", allow_path=True, allow_query=True)(uri)
    except (ValidationError, ValueError):
        return False
    return is_safe(uri)


def destination(uri: str) -> str:
    """Shown to the player. With an app's own scheme the host is meaningless, so show the scheme."""
    parts = urlsplit(uri)
    return parts.netloc if parts.scheme in ("http", "https") else parts.scheme
