from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.guests import clean_nickname, sign_in_as_guest
from accounts.models import User
from accounts.proof import spend_proof
from games.core.registry import GAMES
from games.errors import Invalid, RateLimited


def admit_guest(request: HttpRequest, nickname: str, proof: str | None) -> User:
    """A program may give no `proof` of work, and then its guest has less trust."""
    try:
        nickname = clean_nickname(nickname)
    except ValidationError as error:
        raise Invalid.field("nickname", error.messages[0]) from None
    try:
        if proof is not None:
            spend_proof(proof)
    except ValidationError as error:
        raise Invalid.field("proof", error.messages[0]) from None
    guest = sign_in_as_guest(request, nickname, is_checked=proof is not None)
    if guest is None:
        detail = gettext("Too many guests have come from your network. Wait a minute, or sign in.")
        raise RateLimited(detail, retry_after=60)
    return guest


@receiver(user_logged_in)
def _adopt_guest(request: HttpRequest, user: User, **_: Any) -> None:
    """Signing up needs none of this, since the guest's row becomes the account."""
    guest: User | None = getattr(request, "guest", None)
    if guest is None or guest.pk == user.pk:
        return
    with transaction.atomic():
        # In the order of their ids, so that two sign-ins cannot wait for each other.
        both = User.objects.filter(pk__in=[guest.pk, user.pk]).order_by("pk")
        if any(each.is_guest for each in both.select_for_update(no_key=True)):
            for game in GAMES.values():
                game.adopt_guest(guest, user)
