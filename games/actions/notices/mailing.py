"""When notices are mailed, and what happens when that fails."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from allauth.account.models import EmailAddress
from django.conf import settings
from django.utils import timezone, translation

from accounts.local_time import next_time, quiet_period
from accounts.models import User
from games.actions.notices.outbox import Outbox
from games.models import Channel, Notice, NoticeKind
from games.outbound.mail import send_notices

MAIL = Outbox(Channel.EMAIL)
GAP = timedelta(hours=1)
URGENT_GAP = timedelta(minutes=10)
_URGENT = (NoticeKind.TIME_LOW, NoticeKind.VACATION, NoticeKind.STAFF)


def mail_user(user_id: int, now: datetime) -> None:
    if not (notices := MAIL.claim(user_id, _allowed_at, now)):
        return
    user = notices[0].user
    # Anyone can type a stranger's address when signing up.
    address = EmailAddress.objects.filter(user=user, primary=True, verified=True).first()
    if address:
        notices.sort(key=lambda notice: notice.kind not in _URGENT)
        language = user.language or settings.LANGUAGE_CODE
        with translation.override(language), timezone.override(user.zone):
            outcome = send_notices(user, address.email, notices)
        if not outcome.is_final(now - max(notice.at for notice in notices)):
            MAIL.retry(notices, now)
            return
        User.objects.filter(pk=user_id).update(mailed_at=now)
    MAIL.clear(notices)


def _allowed_at(user: User, notices: Sequence[Notice], now: datetime) -> datetime:
    is_urgent = any(notice.kind in _URGENT for notice in notices)
    moment = now
    if user.digest_at is not None and not is_urgent:
        moment = max(now, next_time(user, user.digest_at, notices[0].at))
    elif user.mailed_at:
        moment = max(now, user.mailed_at + (URGENT_GAP if is_urgent else GAP))
    quiet = quiet_period(user, moment)
    return quiet[1] if quiet else moment
