"""Where allauth's behaviour is adjusted."""

import logging
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.core import context as current
from allauth.core import ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.db import transaction
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext

from accounts.addresses import rival_claims
from accounts.guests import take_over_guest
from accounts.models import User, first_trust

logger = logging.getLogger(__name__)

TURNED_AWAY = "turned_away"  # in the session: a suspended account that has just given its password

# Signing in or out is plain from the next page, and `send_mail` reports on mail itself.
_SUPPRESSED_MESSAGES = [
    f"account/messages/{name}.txt"
    for name in ("logged_in", "logged_out", "email_confirmation_sent")
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest) -> User:
        return take_over_guest(request) or User(trust=first_trust())

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Anyone can choose the Host header, so nothing in a mail may come from it.
        links = {key: _on_this_site(url) for key, url in context.items() if key.endswith("_url")}
        site = {"name": settings.SITE_NAME, "domain": urlsplit(settings.SITE_URL).netloc}
        try:
            super().send_mail(template_prefix, email, {**context, **links, "current_site": site})
        except OSError as error:
            logger.error("Could not send mail: %s", error)
            failed = gettext("We could not send your mail. Please ask again later.")
            _say_once(messages.ERROR, failed)
            return
        if not settings.HAS_NO_MAIL_SERVER:
            sent = gettext("We have sent a mail to %(address)s.") % {"address": email}
            _say_once(messages.INFO, sent)
        elif not template_prefix.endswith("_signup"):
            unsent = gettext("This site has no mail server. Ask its host for your link.")
            _say_once(messages.INFO, unsent)

    def send_confirmation_mail(
        self, request: HttpRequest, emailconfirmation: EmailConfirmationHMAC, signup: bool
    ) -> None:
        # allauth's limit is by address alone, so a stranger could use up the owner's mail.
        claim = emailconfirmation.email_address
        if ratelimit.consume(request, action="confirm_claim", key=f"{claim.user_id}:{claim.email}"):
            super().send_confirmation_mail(request, emailconfirmation, signup)
        else:
            messages.info(request, gettext("Wait a few minutes before you ask for another link."))

    @transaction.atomic
    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        # The address's owner can take it back from an account for which they confirmed it by
        # mistake.
        rival_claims(email_address).update(verified=False)
        return bool(super().confirm_email(request, email_address))

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template not in _SUPPRESSED_MESSAGES:
            super().add_message(request, level, message_template, *args, **kwargs)

    def respond_user_inactive(self, request: HttpRequest, user: User) -> Any:
        request.session[TURNED_AWAY] = user.pk
        return super().respond_user_inactive(request, user)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)  # allauth would silently truncate it
        return email

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        passkey = {"description": gettext("Use a passkey")}  # allauth says "security key"
        methods = super().get_reauthentication_methods(user)
        return [each | passkey if each["id"].endswith(":webauthn") else each for each in methods]

    def is_safe_url(self, url: str) -> bool:
        # allauth trusts every allowed host, which on a home network is any host at all.
        return url_has_allowed_host_and_scheme(url, current.request.get_host())

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # allauth counts wrong passwords for each Host header, which a guesser could vary.
        pinned = copy(request)
        pinned.META = {**request.META, "HTTP_HOST": urlsplit(settings.SITE_URL).netloc}
        super().pre_authenticate(pinned, **credentials)


def _say_once(level: int, text: str) -> None:
    """A reset mails every account that claims the address. One message hides how many there are."""
    if not getattr(current.request, "told_of_mail", False):
        current.request.told_of_mail = True
        messages.add_message(current.request, level, text)


def _on_this_site(url: str) -> str:
    return settings.SITE_URL + urlsplit(url)._replace(scheme="", netloc="").geturl()
