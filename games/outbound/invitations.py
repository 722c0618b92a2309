"""Mail to someone who has no account. None of its words are the director's, not even a name."""

from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.utils.translation import gettext

from games.models import Tournament


def send_invitation(address: str, tournament: Tournament) -> None:
    site = settings.SITE_URL
    EmailMessage(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + gettext("You are invited to a tournament"),
        render_to_string("mail/invitation.txt", {"site": site, "tournament": tournament}),
        to=[address],
        headers={
            "Message-ID": make_msgid(domain=urlsplit(site).hostname),
            "Auto-Submitted": "auto-generated",
        },
    ).send()
