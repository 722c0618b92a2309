"""Push devices, and sending notices to them."""

import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from http import HTTPStatus
from typing import Any

from allauth.usersessions.models import UserSession
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends.base import SessionBase
from django.db import transaction
from django.db.models import Min, Q
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from accounts.devices import signing_out
from accounts.local_time import quiet_period
from accounts.models import User
from games.actions.batches import BATCH
from games.actions.notices.outbox import Outbox
from games.errors import Invalid
from games.models import Channel, Notice, PushDevice
from games.outbound.jobs import release_connection
from games.outbound.push import are_sound_keys, push_message, send_push
from games.outbound.safe_http import AddressRefused, Reply, check_url

logger = logging.getLogger(__name__)

PUSH = Outbox(Channel.PUSH)
MAX_DEVICES = 5
MOST_TRIES = 10
_MOST_SETTLED = 50
_DROPPED = 1000  # in one statement
DEVICE_IN_SESSION = "push_device"
_GONE = (401, 403, 404, 410)  # 401 and 403: the subscription was made for another key
_TEMPORARY = (406, 408, 429)  # Microsoft's service throttles with 406


@transaction.atomic
def add_device(user: User, endpoint: str, p256dh: str, auth: str, now: datetime) -> PushDevice:
    """A browser belongs to whoever subscribed on it last. Past the limit, the oldest is removed."""
    try:
        check_url(endpoint)
    except AddressRefused as refusal:
        raise Invalid.field("endpoint", str(refusal)) from None
    if not are_sound_keys(p256dh, auth):
        raise Invalid.field("keys", gettext("Send the keys exactly as the browser gives them."))
    fields = {"user": user, "p256dh": p256dh, "auth": auth, "created_at": now}
    device, _ = PushDevice.objects.update_or_create(endpoint=endpoint, defaults=fields)
    newest = list(user.push_devices.order_by("-created_at").values_list("pk", flat=True))
    user.push_devices.filter(pk__in=newest[MAX_DEVICES:]).delete()
    return device


def remove_device(user: User, device_id: int) -> None:
    user.push_devices.filter(pk=device_id).delete()


@receiver(user_logged_out)
def _remove_own_device(request: HttpRequest, **kwargs: Any) -> None:
    """The next person at a shared browser must not see this one's notices."""
    PushDevice.objects.filter(pk=request.session.get(DEVICE_IN_SESSION, 0)).delete()


@receiver(signing_out)
def _remove_other_device(device: UserSession, session: SessionBase, **kwargs: Any) -> None:
    PushDevice.objects.filter(pk=session.get(DEVICE_IN_SESSION, 0), user=device.user_id).delete()


def due_with_a_device(now: datetime) -> list[int]:
    """Users, those who have waited longest first. It drops the pushes of those who have none."""
    with_device = Q(user__in=PushDevice.objects.values("user"))
    if unwanted := list(PUSH.due(now).exclude(with_device).values_list("pk", flat=True)[:_DROPPED]):
        PUSH.due(now).filter(pk__in=unwanted).update(push_due_at=None)
    users = PUSH.due(now).filter(with_device).values_list("user").annotate(at=Min("push_due_at"))
    return [user_id for user_id, _ in users.order_by("at")[:BATCH]]


def push_to_user(user_id: int, now: datetime) -> None:
    if not (notices := PUSH.claim(user_id, _allowed_at, now)):
        return
    devices = list(notices[0].user.push_devices.all())
    # In parallel, so that a player's unreachable devices do not delay their others.
    with ThreadPoolExecutor(MAX_DEVICES) as pool:
        attempts = {
            device: pool.submit(_push, device, _message(owed))
            for device in devices
            if (owed := _unsent(device, notices)) and (device.retry_at or now) <= now
        }
        release_connection()
    for device, attempt in attempts.items():
        _store_reply(device, attempt.result(), notices, now)
    waits = [(each.retry_at or now) - now for each in devices if each.pk and _unsent(each, notices)]
    if waits and PUSH.tries_before(notices) < MOST_TRIES:
        PUSH.retry(notices, now, min(waits))
    else:
        PUSH.clear(notices)


def _key(notice: Notice) -> str:
    return f"{notice.pk} {notice.at.timestamp()}"  # a newer notice reuses the row, so add the time


def _unsent(device: PushDevice, notices: Sequence[Notice]) -> list[Notice]:
    return [notice for notice in notices if _key(notice) not in device.settled]


def _message(notices: Sequence[Notice]) -> dict[str, Any]:
    with translation.override(notices[0].user.language or settings.LANGUAGE_CODE):
        return push_message(notices)


def _push(device: PushDevice, message: dict[str, Any]) -> Reply:
    try:
        return send_push(device, message)
    except AddressRefused:
        return Reply(HTTPStatus.GONE)
    except Exception as error:  # one failing device must not lose the others' replies
        logger.warning("Could not push to device %s: %s", device.pk, type(error).__name__)
        return Reply(HTTPStatus.BAD_GATEWAY)


def _store_reply(
    device: PushDevice, reply: Reply, notices: Sequence[Notice], now: datetime
) -> None:
    is_taken = 200 <= reply.status < 300
    is_refused = 400 <= reply.status < 500 and reply.status not in _TEMPORARY
    if is_refused:
        logger.warning("The service of push device %s answered %s", device.pk, reply.status)
    if reply.status in _GONE:
        device.delete()
        return
    if is_taken or is_refused:
        device.settled = [*device.settled[-_MOST_SETTLED:], *map(_key, _unsent(device, notices))]
    else:
        device.retry_at = now + reply.retry_after
    PushDevice.objects.filter(pk=device.pk).update(settled=device.settled, retry_at=device.retry_at)


def _allowed_at(user: User, notices: Sequence[Notice], now: datetime) -> datetime:
    quiet = quiet_period(user, now)
    return quiet[1] if quiet else now
