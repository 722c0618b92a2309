"""Changing what a player prefers."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import F, Value
from django.db.models.functions import Least
from django.utils.translation import get_language, gettext

from accounts.local_time import zone_named
from accounts.models import User
from games.actions.turn_based.clock import plan_warning
from games.errors import Invalid
from games.models import Channel, Match, NoticeKind, Vacation
from games.outbound.broadcast import recount_on_commit
from games.queries.match import lock_matches

OLDEST_BIRTH_YEAR = 1900
_ABOUT_TIMING = {"time_zone", "digest_at", "quiet_from", "quiet_until"}


@transaction.atomic
def set_preferences(user_id: int, now: datetime, **changes: Any) -> User:
    """Changes only those given. `notices` is {kind: {channel: wanted}}, in whole or in part."""
    user = User.objects.select_for_update(no_key=True).get(pk=user_id)
    if (automatic := changes.pop("auto_vacation", None)) is not None:
        Vacation.objects.update_or_create(user=user, defaults={"automatic": automatic})
    user.silenced = _silenced_after(user, changes.pop("notices", {}))
    if "time_zone" in changes:
        changes["time_zone"] = zone_or_refuse(changes["time_zone"])
    for name, value in changes.items():
        setattr(user, name, value)
    if (user.birth_year or 0) > now.year:
        raise Invalid.field("birth_year", gettext("That year is still to come."))
    if (user.quiet_from is None) != (user.quiet_until is None):
        raise Invalid.field("quiet_until", gettext("Quiet hours need a start and an end."))
    if user.quiet_from is not None and user.quiet_from == user.quiet_until:
        raise Invalid.field("quiet_until", gettext("Quiet hours cannot end when they start."))
    user.language = get_language()
    user.save(update_fields=[*changes, "silenced", "language"])
    if _ABOUT_TIMING & changes.keys():
        _reschedule(user, now)
    recount_on_commit(user.pk)
    return user


def stop_all_mail(user: User) -> None:
    unwanted = {kind: {Channel.EMAIL.value: False} for kind in NoticeKind.values}
    User.objects.filter(pk=user.pk).update(silenced=_silenced_after(user, unwanted))


def zone_or_refuse(typed: str | None) -> str:
    if not typed:
        return ""
    if name := zone_named(typed):
        return name
    detail = gettext("There is no time zone “%(name)s”. They look like Europe/Lisbon.")
    raise Invalid.field("time_zone", detail % {"name": typed[:40]})


def _silenced_after(user: User, wanted: Mapping[str, Mapping[str, bool]]) -> list[str]:
    return [
        f"{kind}.{channel}"
        for kind in NoticeKind.values
        for channel in Channel.values
        if not wanted.get(kind, {}).get(channel, user.wants(kind, channel))
        if (kind, channel) != (NoticeKind.STAFF, Channel.INBOX)  # they must be able to know
    ]


def _reschedule(user: User, now: datetime) -> None:
    """Reschedules time warnings, and the notices held for the old digest or quiet hours."""
    for loaded in lock_matches(Match.objects.filter(to_move=user, warn_at__isnull=False)):
        if loaded.match.to_move_id == user.pk and loaded.match.warn_at:
            plan_warning(loaded.match, user, now)
            loaded.match.save(update_fields=["warn_at"])
    for channel in (Channel.EMAIL, Channel.PUSH):
        due_at = f"{channel}_due_at"
        held = user.notices.filter(**{f"{due_at}__isnull": False, f"{channel}_tries": 0})
        held.update(**{due_at: Least(F(due_at), Value(now))})
