"""Deciding by hand whether a player's text reaches strangers."""

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext

from accounts.models import Trust, User, first_trust
from games.actions.players.trust import grant_trust, withdraw_trust
from games.actions.staff.log import Order, check_may_restrain, hold, record
from games.errors import Invalid
from games.models import Measure, StaffAction


@transaction.atomic
def trust(order: Order, subject: User) -> StaffAction:
    check_may_restrain(order, subject := hold(subject))
    if subject.is_trusted:
        raise Invalid(gettext("They are trusted already."))
    grant_trust(subject, order.now)
    return record(order, Measure.TRUST, subject)


@transaction.atomic
def distrust(order: Order, subject: User) -> StaffAction:
    check_may_restrain(order, subject := hold(subject))
    if subject.trust == Trust.WITHDRAWN:
        raise Invalid(gettext("Their trust is withdrawn already."))
    withdraw_trust(subject)
    return record(order, Measure.DISTRUST, subject, facts={"trust": subject.trust})


def give_trust_back(order: Order, action: StaffAction, subject: User) -> None:
    """As it was before the action, unless staff have granted it since."""
    if subject.trust != Trust.WITHDRAWN:
        return
    before = action.facts["trust"]
    if before == Trust.UNCHECKED and not subject.is_guest:  # they have signed up since
        before = first_trust()
    if before == Trust.TRUSTED:
        grant_trust(subject, order.now)
    else:
        User.objects.filter(Q(pk=subject.pk) | Q(owner=subject)).update(trust=before)
