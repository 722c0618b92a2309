"""Notices and invitations by mail."""

from collections.abc import Sequence
from email.utils import make_msgid
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.models import Notice, NoticeKind, Tournament
from games.outbound import smtp
from games.outbound.mail_backend import BulkMail
from games.queries.notices import ABOUT_A_TURN
from games.serializers.notices import notice_path, notice_text
from games.serializers.wording import span
from venue.identity import identity

_SIGNER_SALT = "antsite.unsubscribe"


def send_notices(user: User, address: str, notices: Sequence[Notice]) -> smtp.SendResult:
    """Sends directly, since a queued notice would go stale while the mail server is down."""
    site = settings.SITE_URL
    token = signing.Signer(salt=_SIGNER_SALT, sep=".").sign(str(user.pk))
    unsubscribe = site + reverse("unsubscribe", args=[token])
    items = [
        {
            "text": notice_text(notice),
            "url": site + notice_path(notice),
            "deadline": notice.match and notice.kind in ABOUT_A_TURN and notice.match.deadline,
            "reserve": _reserve(notice),
        }
        for notice in notices
    ]
    context = {"name": user.username, "items": items, "site": site, "unsubscribe": unsubscribe}
    mail = EmailMultiAlternatives(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _subject(notices),
        render_to_string("mail/notices.txt", context),
        to=[address],
        headers={
            "List-Unsubscribe": f"<{unsubscribe}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    html = render_to_string("mail/notices.html", {**context, "identity": identity()})
    mail.attach_alternative(html, "text/html")
    return smtp.send(address, smtp.content_of(mail))


def unsubscriber(token: str) -> User | None:
    try:
        user_id = signing.Signer(salt=_SIGNER_SALT, sep=".").unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=user_id, deleted_at=None).first()


def _reserve(notice: Notice) -> str:
    bank = notice.match and notice.match.bank_left(notice.user_id)
    return span(bank) if bank and notice.kind == NoticeKind.YOUR_TURN else ""


def _subject(notices: Sequence[Notice]) -> str:
    first, more = Truncator(" ".join(notice_text(notices[0]).split())).chars(120), len(notices) - 1
    if not more:
        return first
    text = ngettext("%(first)s (+%(count)s more)", "%(first)s (+%(count)s more)", more)
    return text % {"first": first, "count": more}


def send_invitation(address: str, tournament: Tournament) -> None:
    subject, template = gettext("You are invited to a tournament"), "mail/invitation.txt"
    _invite(address, tournament.director_id, subject, template, tournament=tournament)


def send_club_invitation(address: str, sender: User) -> None:
    _invite(address, sender.pk, gettext("You are invited to a club"), "mail/club_invitation.txt")


def _invite(address: str, sender_id: int, subject: str, template: str, **context: object) -> None:
    """To someone with no account. It holds nothing that the sender wrote, not even a name."""
    site = settings.SITE_URL
    mail = BulkMail(
        settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + subject,
        render_to_string(template, {"site": site, **context}),
        to=[address],
        headers={
            "Message-ID": make_msgid(domain=urlsplit(site).hostname),
            "Auto-Submitted": "auto-generated",
            "Precedence": "bulk",
        },
    )
    mail.sent_for = sender_id
    mail.send()
