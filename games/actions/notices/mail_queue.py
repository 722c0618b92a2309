"""Sending the mail that Django's backend has queued."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.db.models import Count, QuerySet

from accounts.models import User
from games.actions.notices.outbox import LEASE, backoff
from games.models import QueuedMail
from games.outbound import smtp


def due_mail(now: datetime) -> QuerySet[QueuedMail]:
    return QueuedMail.objects.filter(due_at__lte=now)


def send_next_mail(now: datetime) -> bool:
    """Whether any was due."""
    if (mail := _next_of(due_mail(now))) is None:
        return False
    if due_mail(now).filter(pk=mail.pk).update(due_at=now + LEASE, tries=mail.tries + 1):
        row = QueuedMail.objects.filter(pk=mail.pk)
        if smtp.send(mail.recipient, bytes(mail.content)).is_final(now - mail.created_at):
            row.delete()
        else:
            row.update(due_at=now + backoff(mail.tries))
    return True


def _next_of(due: QuerySet[QueuedMail]) -> QueuedMail | None:
    """New mail first, since somebody may be waiting for its link. Then the shortest bulk list."""
    lists = due.values_list("is_bulk", "sent_for").annotate(Count("pk"))
    if not (first := lists.order_by("is_bulk", "pk__count").first()):
        return None
    return due.filter(is_bulk=first[0], sent_for=first[1]).order_by("tries", "pk").first()


def mail_waiting_for(user: User) -> QuerySet[QueuedMail]:
    others = EmailAddress.objects.exclude(user=user).values("email")
    own = EmailAddress.objects.filter(user=user).exclude(email__in=others)
    return QueuedMail.objects.filter(recipient__in=own.values("email"))
