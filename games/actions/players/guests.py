from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext

from accounts.guests import clean_nickname, sign_in_as_guest
from accounts.models import User
from games.errors import Invalid, RateLimited


def admit_guest(request: HttpRequest, nickname: str) -> User:
    try:
        guest = sign_in_as_guest(request, clean_nickname(nickname))
    except ValidationError as error:
        raise Invalid.field("nickname", error.messages[0]) from None
    if guest is None:
        detail = gettext("Too many guests have come from your network. Wait a minute, or sign in.")
        raise RateLimited(detail, retry_after=60)
    return guest
