"""Turning an account's safe mode on and off.

The lock is a copy of the password's hash from when it went on. So no later password opens it,
whether that came from a reset, a new address or a passkey.
"""

from datetime import datetime
from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.hashers import check_password
from django.db import transaction
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import SafeMode, User
from games.actions.clubs.safe_members import make_own, mark, require_a_password, unmark
from games.actions.limits import PASSWORD_TRIES
from games.actions.players.parting import part_from_strangers
from games.errors import Forbidden, Invalid
from games.queries.strangers import safe_clubs_holding


def turn_on(user: User, now: datetime) -> None:
    """Twice is harmless, and keeps the first lock."""
    if user.owner_id:
        raise Forbidden(gettext("A bot has its owner's safe mode."))
    require_a_password(user)
    with transaction.atomic():
        mark([user.pk], SafeMode.OWN)
        make_own([user.pk])
    user.refresh_from_db()
    part_from_strangers(user, now, withdraws=True)


def turn_off(user: User, password: str, now: datetime) -> None:
    if user.owner_id:
        raise Forbidden(gettext("A bot has its owner's safe mode."))
    if user.is_safe_by_site:
        raise Forbidden(gettext("This whole site is in safe mode. Only its host can change that."))
    if user.safe_mode:
        _require_no_club(user)
        require_password(user, password, now)
        lift(user)


@transaction.atomic
def lift(user: User) -> None:
    """Without the password, which is for staff. A safe club's member stays in safe mode."""
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # as joining a club does
    _require_no_club(user)
    unmark([user.pk])
    user.refresh_from_db()


def require_password(user: User, password: str, now: datetime) -> None:
    """For an account in safe mode, the one that locked it."""
    PASSWORD_TRIES.spend(user, now)
    if not check_password(password, user.safe_lock or user.password):
        wrong = (
            gettext("That is not the password that this account had when safe mode went on.")
            if user.safe_lock
            else gettext("That is not your password.")
        )
        raise Invalid.field("password", wrong)


def _require_no_club(user: User) -> None:
    if club := safe_clubs_holding(user).first():
        detail = gettext("The club “%(club)s” keeps its members in safe mode.")
        raise Forbidden(detail % {"club": club.name})


@receiver(user_signed_up)
def _start_safe(user: User, **_: Any) -> None:
    """They may have been a guest, with a seat at a stranger's table."""
    if user.safe_mode:
        part_from_strangers(user, timezone.now(), withdraws=True)
