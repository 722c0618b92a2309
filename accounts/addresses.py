"""Many accounts may claim an email address, unseen by each other. Only one can verify it."""

from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import User

_UNVERIFIED_TRIED = 2  # each costs a password hash


def rival_claims(claim: EmailAddress) -> QuerySet[EmailAddress]:
    rivals: QuerySet[EmailAddress] = EmailAddress.objects.filter(email=claim.email)
    return rivals.exclude(pk=claim.pk)


class AddressBackend(ModelBackend):
    """Signs in by address. allauth's backend refuses one that another account has verified."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **credentials: Any,
    ) -> User | None:
        if not (username and password and "@" in username):
            return None
        claims = EmailAddress.objects.filter(email=username.lower()).select_related("user")
        newest = [*claims.filter(verified=False).order_by("-pk")[:_UNVERIFIED_TRIED]]
        padding = [None] * (_UNVERIFIED_TRIED - len(newest))
        for claim in (claims.filter(verified=True).first(), *newest, *padding):
            if claim is None:
                make_password(password)  # so that timing does not reveal how many claims exist
            elif claim.user.check_password(password):
                user: User = claim.user
                return user  # if suspended, allauth says so instead of signing them in
        raise PermissionDenied  # which keeps the next backend from trying
