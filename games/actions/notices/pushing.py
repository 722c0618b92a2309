"""Push devices, and sending notices to them."""

import logging
from collections.abc import Sequence
from datetime import datetime
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext

from accounts.local_time import quiet_spell
from accounts.models import User
from games.actions.notices.outbox import Outbox
from games.errors import Invalid
from games.models import Channel, Notice, PushDevice
from games.outbound.guarded import AddressRefused, check_url
from games.outbound.push import are_sound_keys, push_message, send_push

logger = logging.getLogger(__name__)

PUSH = Outbox(Channel.PUSH)
MAX_DEVICES = 5
MOST_TRIES = 10
DEVICE_IN_SESSION = "push_device"


@transaction.atomic
def add_device(user: User, endpoint: str, p256dh: str, auth: str, now: datetime) -> PushDevice:
    """A browser belongs to whoever subscribed on it last. The oldest device makes room."""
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


def drop_pushes_without_device(now: datetime) -> None:
    PUSH.due(now).exclude(user__in=PushDevice.objects.values("user")).update(push_due_at=None)


def push_to_user(user_id: int, now: datetime) -> None:
    if not (notices := PUSH.claim(user_id, _allowed_at, now)):
        return
    user = notices[0].user
    with translation.override(user.language or settings.LANGUAGE_CODE):
        message = push_message(notices)
    outcomes = [_push(device, message) for device in user.push_devices.all()]
    # Trying again would ring the devices that it did reach a second time.
    if any(outcomes) or not user.push_devices.exists() or PUSH.tries_before(notices) >= MOST_TRIES:
        PUSH.clear(notices)
    else:
        PUSH.retry(notices, now)


def _push(device: PushDevice, message: dict[str, Any]) -> bool:
    try:
        status = send_push(device, message)
    except AddressRefused:
        status = HTTPStatus.GONE
    except Exception as error:  # one odd device must not make the others ring again
        logger.warning("Could not push to device %s: %s", device.pk, type(error).__name__)
        return False
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        device.delete()
    return 200 <= status < 300


def _allowed_at(user: User, notices: Sequence[Notice], now: datetime) -> datetime:
    quiet = quiet_spell(user, now)
    return quiet[1] if quiet else now
