"""The address that `serve` listens on, and what the site makes of it."""

import errno
import os
import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings

from antsite.environment import SetupError

# How `serve` tells its web processes, which may be started afresh.
_SERVED_URL = "ANTSITE_SERVED_URL"
_ON_LOOPBACK = "ANTSITE_SERVED_ON_LOOPBACK"


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise SetupError("--port should be between 0 and 65535.")
    try:
        family, _, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.create_server(address, family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use. Choose another with --port."
            ) from None
        raise SetupError(f"Cannot listen on {host} port {port}: {error}.") from None
    # Inherited by connections. Without it a response's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def share_served_address(listener: socket.socket) -> list[str]:
    """Returns the URLs that reach this listener, the one for other people last."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if ip_address(host).is_unspecified:
        hosts = ["::1"] if ":" in host else ["127.0.0.1", *_network_addresses()[:1]]
    urls = [f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}" for name in hosts]
    os.environ[_SERVED_URL] = urls[-1]
    os.environ[_ON_LOOPBACK] = "1" if ip_address(host).is_loopback else ""
    return urls


def adopt_served_address() -> None:
    served = os.environ.get(_SERVED_URL)
    if served and not settings.PUBLIC_URL:
        settings.SITE_URL = served
        # A home network has many names for one machine. Mail links use SITE_URL, never these.
        extra = urlsplit(served).hostname if os.environ[_ON_LOOPBACK] else "*"
        settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, str(extra)]


def _network_addresses() -> list[str]:
    found = [
        ip_address(str(ip.ip)) for nic in ifaddr.get_adapters() for ip in nic.ips if ip.is_IPv4
    ]
    return [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
