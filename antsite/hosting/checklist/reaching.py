"""The checks that call the site at its public address, as a visitor would."""

import json
import ssl
from contextlib import closing, suppress
from http.client import HTTPException, HTTPSConnection
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings

from antsite.hosting.checklist.missing import Missing
from antsite.hosting.checklist.probe import signed_path

_SECONDS = 10
_CLAIMED = "192.0.2.1"  # only ever sent in a header, as a visitor might to dodge the limits
_LOCAL_NAMES = (".localhost", ".local", ".lan", ".internal", ".home.arpa")
_UPGRADE = {
    **{"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"},
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
_AS_IN_NGINX = "deploy/nginx.conf shows how."


def address() -> str:
    fix = "Set ANTSITE_PUBLIC_URL to the address that people use, like https://ants.example.org."
    if not settings.PUBLIC_URL:
        raise Missing("No public address is set.", fix)
    if not _is_public_name(urlsplit(settings.PUBLIC_URL).hostname or ""):
        raise Missing(f"{settings.PUBLIC_URL} is not a name on the internet.", fix)
    _arrival()
    return f"{settings.PUBLIC_URL} reaches this site, with a good certificate."


def proxy() -> str:
    try:
        seen = _arrival()
    except Missing as missing:
        raise Missing(f"It cannot be tried. {missing.what}", missing.fix) from None
    unset = [
        words
        for words, is_wrong in {
            "pass on the Host header": seen["host"] != urlsplit(settings.SITE_URL).netloc,
            "set X-Forwarded-For": seen["for"][-1:] in ([], [_CLAIMED]),
            "set X-Forwarded-Proto to https": seen["proto"] != "https",
            # The site refuses a socket with no credentials. As a plain request it is not found.
            "pass on WebSockets": _get("/ws/me", _UPGRADE)[0] != 403,
        }.items()
        if is_wrong
    ]
    if unset:
        raise Missing(f"The proxy does not {', or '.join(unset)}.", f"Make it. {_AS_IN_NGINX}")
    if not seen["is_secure"]:
        raise Missing(
            f"The site does not believe the proxy at {seen['client']}.",
            f"Add {seen['client']} to FORWARDED_ALLOW_IPS, and restart the site.",
        )
    return "It passes on each visitor's address, HTTPS, the host name and WebSockets."


def _arrival() -> Any:
    if not settings.SITE_URL.startswith("https:"):
        raise Missing(
            "There is no https address.",
            f"Put a proxy with a certificate in front, and set ANTSITE_PUBLIC_URL. {_AS_IN_NGINX}",
        )
    status, body = _get(signed_path(), {"X-Forwarded-For": _CLAIMED})
    with suppress(ValueError, TypeError, KeyError):
        if status == 200 and "client" in (seen := json.loads(body)):
            return seen
    fixes = {
        400: "Have the proxy pass on the Host header, and give the site this ANTSITE_PUBLIC_URL.",
        404: "Point the address at this site, and run this with the site's own secret key.",
    }
    raise Missing(
        f"{settings.SITE_URL} answers {status}, and not as this site.",
        fixes.get(status, f"Start the site, and point the proxy at it. {_AS_IN_NGINX}"),
    )


def _get(path: str, headers: dict[str, str]) -> tuple[int, bytes]:
    url = urlsplit(settings.SITE_URL)
    try:
        with closing(HTTPSConnection(url.netloc, timeout=_SECONDS)) as connection:
            connection.request("GET", path, headers=headers)
            answer = connection.getresponse()
            return answer.status, answer.read(10_000)
    except ssl.SSLCertVerificationError as error:
        raise Missing(
            f"The certificate of {settings.SITE_URL} is not good: {error.verify_message}",
            "Give the proxy one for that name, with its whole chain, such as from Let's Encrypt.",
        ) from None
    except (OSError, HTTPException, UnicodeError) as error:
        raise Missing(
            f"{settings.SITE_URL} cannot be reached from here: {error}",
            "Point the name at your proxy, start it, and open its port.",
        ) from None


def _is_public_name(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_global
    return "." in host and not host.endswith(_LOCAL_NAMES)
