"""Django's mail backend. It only queues, in the caller's transaction, and a worker sends."""

from collections.abc import Sequence
from email.utils import parseaddr

from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.models import QueuedMail
from games.outbound.smtp import content_of

MAX_QUEUED = 10_000


class BulkMail(EmailMessage):
    sent_for: int  # the account whose share of the queue it uses


class QueueFull(OSError):
    pass


def has_room_for_bulk() -> bool:
    """Half of the queue is kept for mail that somebody is waiting for."""
    return QueuedMail.objects.count() < MAX_QUEUED // 2


class QueueBackend(BaseEmailBackend):
    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        now = timezone.now()
        mails = [(mail, content_of(mail)) for mail in email_messages if mail.recipients()]
        rows = [
            QueuedMail(
                recipient=parseaddr(to)[1],
                content=content,
                is_bulk=isinstance(mail, BulkMail),
                sent_for=mail.sent_for if isinstance(mail, BulkMail) else None,
                created_at=now,
                due_at=now,
            )
            for mail, content in mails
            for to in mail.recipients()
        ]
        if QueuedMail.objects.count() + len(rows) > MAX_QUEUED:
            if self.fail_silently:
                return 0
            raise QueueFull(f"The mail queue holds no more than {MAX_QUEUED}.")
        QueuedMail.objects.bulk_create(rows)
        return len(mails)
