"""Sending the mail that Django's backend has queued."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.db.models import QuerySet

from accounts.models import User
from games.actions.notices.outbox import LEASE, backoff
from games.models import QueuedMail
from games.outbound import smtp


def due_mail(now: datetime) -> QuerySet[QueuedMail]:
    return QueuedMail.objects.filter(due_at__lte=now)


def send_next_mail(now: datetime) -> bool:
    """Whether any was due. New mail goes first, since somebody may be waiting for its link."""
    if (mail := due_mail(now).order_by("is_bulk", "tries", "pk").first()) is None:
        return False
    if due_mail(now).filter(pk=mail.pk).update(due_at=now + LEASE, tries=mail.tries + 1):
        row = QueuedMail.objects.filter(pk=mail.pk)
        if smtp.send(mail.recipient, bytes(mail.content)).is_final(now - mail.created_at):
            row.delete()
        else:
            row.update(due_at=now + backoff(mail.tries))
    return True


def mail_waiting_for(user: User) -> QuerySet[QueuedMail]:
    others = EmailAddress.objects.exclude(user=user).values("email")
    own = EmailAddress.objects.filter(user=user).exclude(email__in=others)
    return QueuedMail.objects.filter(recipient__in=own.values("email"))
