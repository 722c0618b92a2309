"""Where allauth's behaviour is adjusted."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context as current
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext

from accounts.guests import take_over_guest
from accounts.models import User

logger = logging.getLogger(__name__)

# The next page shows the first two, and `send_mail` knows better whether mail went out.
_UNSAID = [
    f"account/messages/{name}.txt"
    for name in ("logged_in", "logged_out", "email_confirmation_sent")
]


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def new_user(self, request: HttpRequest) -> User:
        return take_over_guest(request) or User()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        # Anyone can choose the Host header, so nothing in a mail may come from it.
        links = {key: _on_this_site(url) for key, url in context.items() if key.endswith("_url")}
        site = {"name": "Antsite", "domain": urlsplit(settings.SITE_URL).netloc}
        try:
            super().send_mail(template_prefix, email, {**context, **links, "current_site": site})
        except OSError as error:
            logger.error("Could not send mail: %s", error)
            failed = gettext("We could not send your mail. Please ask again later.")
            messages.error(current.request, failed)
            return
        if not settings.MAIL_GOES_TO_CONSOLE:
            sent = gettext("We have sent a mail to %(address)s.") % {"address": email}
            messages.info(current.request, sent)
        elif not template_prefix.endswith("_signup"):
            unsent = gettext("This site has no mail server. Ask its host for your link.")
            messages.info(current.request, unsent)

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str | None = None,
        *args: Any,
        **kwargs: Any,
    ) -> None:
        if message_template not in _UNSAID:
            super().add_message(request, level, message_template, *args, **kwargs)

    def clean_email(self, email: str) -> str:
        MaxLengthValidator(254)(email)  # allauth would cut it short in silence
        return email

    def is_safe_url(self, url: str) -> bool:
        # allauth trusts every allowed host, which on a home network is any host at all.
        return url_has_allowed_host_and_scheme(url, current.request.get_host())

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's key includes the Host header, so varying that would reset the throttle.
        return (credentials.get("email") or credentials.get("username") or "").strip().lower()


def _on_this_site(url: str) -> str:
    return settings.SITE_URL + urlsplit(url)._replace(scheme="", netloc="").geturl()
