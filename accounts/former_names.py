"""Signing in with a name that staff have changed, since its owner may not know the new one yet."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest

from accounts.models import User
from accounts.names import is_valid_name


class FormerNameBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        name = (username or "").strip().lower()
        if not (password and is_valid_name(name)):
            return None
        user = User.objects.filter(former_names__name=name).first()
        return user if user and user.check_password(password) else None
