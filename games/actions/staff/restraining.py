"""Muting and suspending."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.integrations.credentials import bots_of
from games.actions.players import moderation
from games.actions.staff.log import Order, check_may_restrain, hold, record
from games.errors import Invalid
from games.models import Measure, StaffAction
from games.queries.staff_log import mute_of, suspension_of


@transaction.atomic
def mute(order: Order, subject: User, length: timedelta) -> StaffAction:
    check_may_restrain(order, subject := hold(subject))
    if mute_of(subject, order.now):
        raise Invalid(gettext("They are muted already. Undo that first."))
    return record(order, Measure.MUTE, subject, until=order.now + length)


def suspend(order: Order, subject: User) -> StaffAction:
    with transaction.atomic():
        check_may_restrain(order, subject := hold(subject))
        if not subject.is_active:
            raise Invalid(gettext("They are suspended already."))
        bots = list(bots_of(subject).filter(is_active=True).values_list("pk", flat=True))
        action = record(order, Measure.SUSPEND, subject, facts={"bots": bots})
        User.objects.filter(pk__in=[subject.pk, *bots]).update(is_active=False)
    moderation.suspend(subject, order.now)
    return action


def end_suspension(subject: User, bot_ids: list[int]) -> None:
    """Also for the bots that it took along."""
    for account in (subject, *bots_of(subject).filter(pk__in=bot_ids)):
        if account == subject or not suspension_of(account):
            moderation.reinstate(account)
