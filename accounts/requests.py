from ipaddress import ip_network

from django.http import HttpRequest

from accounts.models import User

ACCOUNT = "antsite.account"  # in a request's environ: who made it, or None


def viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def note_viewer(request: HttpRequest) -> User | None:
    """Also tells the server, which shares its threads by account."""
    user = viewer(request)
    request.META[ACCOUNT] = user and user.pk
    return user


def signed_in(request: HttpRequest) -> User:
    """For views that require signing in."""
    assert isinstance(request.user, User)
    return request.user


def network_of(request: HttpRequest) -> str:
    return network_around(request.META.get("REMOTE_ADDR", ""))


def network_around(address: str) -> str:
    """The address, or for IPv6 its /64, since one household has the whole of that."""
    try:
        return str(ip_network(f"{address}/64", strict=False)) if ":" in address else address
    except ValueError:
        return "unknown"
