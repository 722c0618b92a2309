"""What staff have done that still holds."""

from datetime import datetime

from django.db.models import QuerySet

from accounts.models import User
from games.models import Measure, StaffAction


def in_force(kind: Measure) -> QuerySet[StaffAction]:
    return StaffAction.objects.filter(kind=kind, is_undoing=False, undoing=None).order_by("-pk")


def mute_of(user: User, now: datetime) -> StaffAction | None:
    """A person's mute covers their bots."""
    theirs = in_force(Measure.MUTE).filter(subject__in={user.pk, user.person_id})
    return theirs.filter(until__gt=now).order_by("-until").first()


def suspension_of(user: User) -> StaffAction | None:
    """Their own. A bot has none if it went with its owner's."""
    return in_force(Measure.SUSPEND).filter(subject=user).first()
