"""The one way to call an address that a user has supplied.

Only public addresses are reached, unless the host allows others. The address that is checked is
the one that is connected to, so DNS rebinding cannot get round the check.
"""

import http.client
import socket
import ssl
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from datetime import timedelta
from functools import cache
from ipaddress import IPv6Address, ip_address, ip_network
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.utils import timezone
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext

TIME_LIMIT_SECONDS = 5
_LONGEST_WAIT_SECONDS = 24 * 3600
_GLOBAL_UNICAST = ip_network("2000::/3")  # the rest of IPv6 includes ways to wrap an IPv4 address


class AddressRefused(Exception):
    pass


class Reply(NamedTuple):
    status: int
    retry_after: timedelta = timedelta()


def check_url(url: str) -> SplitResult:
    """The checks that need no DNS look-up."""
    try:
        parts = urlsplit(url)
        is_sound = parts.scheme in ("http", "https") and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        is_sound = False
    if not (is_sound and parts.hostname and url.isascii() and url.isprintable() and " " not in url):
        raise AddressRefused(gettext("That is not an https address."))
    if parts.scheme == "http" and not settings.OUTBOUND_ALLOW:
        raise AddressRefused(gettext("That is not an https address."))
    host = parts.hostname.rstrip(".")
    with suppress(ValueError):  # a host name, which `_connect` checks
        _check_address("127.0.0.1" if host.split(".")[-1] == "localhost" else host, parts.scheme)
    return parts


def post(url: str, body: bytes, headers: Mapping[str, str]) -> Reply:
    """The answer's body is not read, and no redirect is followed.

    Raises `AddressRefused`, or `OSError` if there was no proper answer in time.
    """
    parts = check_url(url)
    connection = http.client.HTTPConnection(parts.netloc)
    plain = _connect(parts)
    # A time-out on each read would let a server that drips its answer hold us for ever.
    with plain, plain.dup() as handle:
        cut_off = threading.Timer(TIME_LIMIT_SECONDS, _shut, [handle])
        cut_off.start()
        try:
            secure = parts.scheme == "https"
            connection.sock = (
                _tls().wrap_socket(plain, server_hostname=parts.hostname) if secure else plain
            )
            target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
            connection.request("POST", target, body, {"Host": parts.netloc, **headers})
            with connection.getresponse() as response:
                return Reply(response.status, _wait(_asked_wait(response)))
        except http.client.HTTPException as error:
            raise OSError(f"The answer was not HTTP: {type(error).__name__}") from None
        finally:
            cut_off.cancel()
            connection.close()


def _asked_wait(response: http.client.HTTPResponse) -> str:
    """Discord says when its allowance is used up, and bans those who go on regardless."""
    is_used_up = response.getheader("X-RateLimit-Remaining") == "0"
    until_reset = response.getheader("X-RateLimit-Reset-After", "") if is_used_up else ""
    return response.getheader("Retry-After", until_reset)


def _wait(retry_after: str) -> timedelta:
    """The header holds either seconds or a date."""
    if retry_after.strip().replace(".", "", 1).isdecimal():
        seconds = float(retry_after)
    else:
        seconds = (parse_http_date_safe(retry_after) or 0) - timezone.now().timestamp()
    return timedelta(seconds=min(max(seconds, 0), _LONGEST_WAIT_SECONDS))


def _connect(parts: SplitResult) -> socket.socket:
    port = parts.port or (443 if parts.scheme == "https" else 80)
    try:
        addresses = _look_up(parts.hostname, port)
    except UnicodeError:
        raise AddressRefused(gettext("That is not an https address.")) from None
    for address in addresses:
        _check_address(address, parts.scheme)
    # The first of each family, in case this machine has no route for one.
    *others, last = reversed({":" in address: address for address in reversed(addresses)}.values())
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), TIME_LIMIT_SECONDS)
    return socket.create_connection((last, port), TIME_LIMIT_SECONDS)


def _look_up(host: str | None, port: int) -> list[str]:
    """In a thread, since a name's owner can keep the system's resolver waiting much longer."""
    addresses: Future[list[str]] = Future()

    def ask() -> None:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            addresses.set_result([str(entry[4][0]) for entry in found])
        except Exception as error:
            addresses.set_exception(error)

    threading.Thread(target=ask, name="look-up", daemon=True).start()
    return addresses.result(TIME_LIMIT_SECONDS)


def _check_address(text: str, scheme: str) -> None:
    address = ip_address(text)
    if any(address in network for network in settings.OUTBOUND_ALLOW):
        return
    is_wrapped = isinstance(address, IPv6Address) and (
        address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo
    )
    if is_wrapped or address.is_multicast or not address.is_global:
        raise AddressRefused(gettext("That address is not on the public internet."))
    if scheme != "https":
        raise AddressRefused(gettext("That is not an https address."))


def _shut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()
