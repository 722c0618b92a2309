from django.utils.translation import gettext
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import User
from accounts.tokens import bearer_secret, token_owner


class BearerAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        secret = bearer_secret(request.headers.get("Authorization", ""))
        if secret is None:
            return None
        if owner := token_owner(secret):
            return owner, None
        raise AuthenticationFailed(gettext("That token is not valid. It may have been revoked."))

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
