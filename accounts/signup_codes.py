"""Registration by invitation."""

import re

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from accounts.models import SignupCode


def usable(typed: str) -> QuerySet[SignupCode]:
    """Takes the code in any case and spacing, or the whole link."""
    code = re.sub("[^A-Z0-9]", "", typed.rpartition("code=")[2].upper())
    in_time = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return SignupCode.objects.filter(in_time, code=code, uses_left__gt=0)


def spend(typed: str) -> bool:
    return bool(usable(typed).update(uses_left=F("uses_left") - 1))
