"""Taking a staff action back."""

from django.db import transaction
from django.utils.translation import gettext

from accounts.models import User
from games.actions.staff.hiding import work_off
from games.actions.staff.log import Order, check_outranks, hold, record
from games.actions.staff.renaming import give_name_back, refresh_pages_of
from games.actions.staff.restraining import end_suspension
from games.actions.staff.trusting import give_trust_back
from games.errors import Invalid
from games.models import Measure, StaffAction
from games.models.staff_action import UNDOABLE
from games.queries.staff_log import in_force, suspension_of


def undo(order: Order, action: StaffAction) -> StaffAction:
    kind, is_of_text = Measure(action.kind), action.kind in (Measure.HIDE, Measure.CLEAR)
    with transaction.atomic():
        check_outranks(order, subject := hold(action.subject))
        if kind not in UNDOABLE or (subject.deleted_at and not action.texts.exists()):
            raise Invalid(gettext("That cannot be undone."))
        if not in_force(kind).filter(pk=action.pk).exists():
            raise Invalid(gettext("That has been undone already."))
        # First, since it waits for any batch that is running.
        StaffAction.objects.filter(pk=action.pk).update(is_working=False)
        if kind == Measure.RENAME:
            give_name_back(action, subject)
        elif kind == Measure.SUSPEND:
            end_suspension(subject, action.facts["bots"])
        elif "trust" in action.facts:
            give_trust_back(order, action, subject)
        same = {"facts": action.facts, "path": action.path, "is_working": is_of_text}
        undoing = record(order, kind, subject, is_undoing=True, undoes=action, **same)
    if kind == Measure.RENAME:
        refresh_pages_of(subject, order.now)
    return work_off(undoing.pk) if is_of_text else undoing


@transaction.atomic
def lift_suspension(order: Order, subject: User) -> StaffAction:
    """Also one that has no line in the log, such as a bot's that came with its owner's."""
    check_outranks(order, subject := hold(subject))
    if action := suspension_of(subject):
        return undo(order, action)
    if subject.is_active or subject.deleted_at:
        raise Invalid(gettext("They are not suspended."))
    end_suspension(subject, [])
    return record(order, Measure.SUSPEND, subject, is_undoing=True)
