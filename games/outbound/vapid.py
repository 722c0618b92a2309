"""How the site proves itself to push services (RFC 8292)."""

import re
import time
from email.utils import parseaddr
from functools import lru_cache
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from venue.identity import identity

_RENEWED_SECONDS = 2 * 3600  # Apple asks for no more than one new signature an hour
_VALID_SECONDS = 12 * 3600
_ADDRESS = re.compile(r"[\w.+-]+@(?:[a-z0-9-]+\.)+([a-z][a-z0-9-]+)", re.ASCII)
_PRIVATE_ENDINGS = {
    *("alt", "arpa", "corp", "example", "home", "internal", "intranet", "invalid", "lan"),
    *("local", "localdomain", "localhost", "onion", "private", "test"),
}


def public_key() -> str:
    point = _private_key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def authorization(endpoint: str) -> str:
    service = urlsplit(endpoint)
    origin = f"{service.scheme}://{service.netloc.lower().removesuffix(':443')}"
    since = int(time.time()) // _RENEWED_SECONDS * _RENEWED_SECONDS
    return _signed(origin, _contact(), since + _VALID_SECONDS)


def _contact() -> str:
    """Apple refuses one whose domain is not public, such as localhost or an IP address."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].lower()
    for address in (
        identity().contact.lower(),
        sender,
        f"antsite@{urlsplit(settings.SITE_URL).hostname}",
    ):
        if (parts := _ADDRESS.fullmatch(address)) and parts[1] not in _PRIVATE_ENDINGS:
            return f"mailto:{address}"
    return "mailto:antsite@example.com"


@lru_cache(maxsize=100)
def _signed(origin: str, contact: str, expiry: int) -> str:
    from py_vapid import Vapid

    claims = {"aud": origin, "sub": contact, "exp": expiry}
    return str(Vapid(_private_key()).sign(claims)["Authorization"])


def _private_key() -> ec.EllipticCurvePrivateKey:
    """Derived from the secret key, so that every machine of a site has the same one."""
    digest = salted_hmac("antsite.vapid", "1", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())
