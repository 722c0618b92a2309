"""Writing the staff's log, and telling whoever a line is about."""

from datetime import datetime
from typing import Any, NamedTuple

from django.utils.translation import gettext

from accounts.models import User
from games.actions.locks import lock_name
from games.actions.notices.writing import notify_of_staff_action
from games.actions.user_text import one_line
from games.errors import Forbidden, Invalid
from games.models import Measure, Outcome, Report, StaffAction
from games.models.staff_action import MAX_STAFF_REASON

# Players hear of an annulment as their match's result, of an appointment as their club's news, and
# of a report only through what follows.
_UNTOLD = (Measure.ANNUL, Measure.APPOINT, Measure.DISMISS, Measure.UPHOLD)


class Order(NamedTuple):
    """Who acts, when and why."""

    by: User
    now: datetime
    reason: str = ""
    report: Report | None = None


def record(order: Order, kind: Measure, subject: User, **fields: Any) -> StaffAction:
    """In the transaction of what it records. Acting on a report upholds it."""
    if len(reason := one_line(order.reason)) > MAX_STAFF_REASON:
        detail = gettext("A reason has at most %(most)s characters.")
        raise Invalid.field("reason", detail % {"most": MAX_STAFF_REASON})
    about = {"by": order.by, "subject": subject, "report": order.report}
    action = StaffAction.objects.create(kind=kind, reason=reason, at=order.now, **about, **fields)
    if order.report and not action.is_undoing:
        outcome = Outcome.DISMISSED if kind == Measure.DISMISS else Outcome.UPHELD
        Report.objects.filter(pk=order.report.pk).update(outcome=outcome, handled_by=order.by)
    if kind not in _UNTOLD:
        notify_of_staff_action(action)
    return action


def hold(subject: User) -> User:
    """One action at a time on each person, so a double click acts once. Returns them afresh."""
    lock_name(f"staff action on {subject.person_id}")
    return User.objects.get(pk=subject.pk)


def check_may_restrain(order: Order, subject: User) -> None:
    if subject.is_superuser or subject.is_site_bot or subject.deleted_at:
        raise Forbidden(
            gettext("That cannot be done to a superuser, the site's bots or a deleted account.")
        )
    check_outranks(order, subject)


def check_outranks(order: Order, subject: User) -> None:
    if (subject.owner or subject).is_staff and not order.by.is_superuser:
        raise Forbidden(gettext("Only a superuser can do that about a member of staff."))
