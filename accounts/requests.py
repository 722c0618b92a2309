from django.http import HttpRequest

from accounts.models import User


def viewer(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def signed_in(request: HttpRequest) -> User:
    """For views that have already required it."""
    assert isinstance(request.user, User)
    return request.user
