"""Marking accounts as in safe mode. It is on their rows, so that asking costs no query.

A safe club marks its ordinary members. One who stops being that stays in safe mode, as their own,
or leaving the club would be a way out with no password.
"""

from collections.abc import Collection

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext

from accounts.models import SafeMode, User
from games.errors import Forbidden
from games.models import Club
from games.queries.strangers import held_members


def require_a_password(user: User) -> None:
    if not user.has_usable_password():
        raise Forbidden(gettext("Safe mode needs an account with a password, to turn it off with."))


def mark(person_ids: Collection[int], mode: SafeMode) -> None:
    """With their bots. Those who are in safe mode already keep their reason and their lock."""
    _with_bots(person_ids).filter(safe_mode="").update(safe_mode=mode, safe_lock=F("password"))


def make_own(person_ids: Collection[int]) -> None:
    _with_bots(person_ids).filter(safe_mode=SafeMode.CLUB).update(safe_mode=SafeMode.OWN)


def unmark(person_ids: Collection[int]) -> None:
    _with_bots(person_ids).update(safe_mode="", safe_lock="")


def held_by(club: Club) -> list[int]:
    return list(held_members().filter(club=club).values_list("user", flat=True))


def _with_bots(person_ids: Collection[int]) -> QuerySet[User]:
    theirs = Q(pk__in=person_ids, owner=None) | Q(owner__in=person_ids)
    return User.objects.filter(theirs, deleted_at=None)
