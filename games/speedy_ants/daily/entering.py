"""Who gets which run. Only a player's first sight of a deal can count."""

from datetime import datetime

from django.db import transaction
from django.utils.translation import gettext, gettext_noop

from accounts.local_time import today_for
from accounts.models import User
from games.actions.limits import Limit
from games.actions.locks import lock_player
from games.errors import Forbidden, Invalid
from games.speedy_ants.daily.queries import answer_of, first_run, visible_run
from games.speedy_ants.models import DailyDeal, DailyRun, RunKind

_NEW_RUNS = Limit(
    "daily-runs", 60, 3600, gettext_noop("You can take up %(most)s challenges an hour.")
)


@transaction.atomic
def enter(
    user: User, now: datetime, *, typing: bool, challenge: str | None = None
) -> tuple[DailyRun, bool]:
    """Their run of today's deal or of a challenge's, and whether it is new."""
    if user.is_bot:  # or it could read the deal for its owner
        raise Forbidden(gettext("The daily race is for people. A bot can practise."))
    lock_player(user)
    today, rival = today_for(user, now), visible_run(challenge, user) if challenge else None
    if rival and rival.user_id == user.pk:
        raise Invalid.field("challenge", gettext("That is your own run. Send it to a friend."))
    day = rival.deal_id if rival else today
    run = first_run(user, day)
    # Not before their first run is over, or a repeat would show them the rest of it.
    is_repeat = bool(rival and run and run.finished_at)
    if rival and is_repeat:
        run = answer_of(user, rival)
    if run:
        _update(run, rival, typing=typing)
        return run, False
    _NEW_RUNS.spend(user, now)
    kind = RunKind.REPEAT if is_repeat else RunKind.COUNTED if day >= today else RunKind.LATE
    deal, _ = DailyDeal.objects.get_or_create(date=day)
    run = user.daily_runs.create(deal=deal, kind=kind, typing=typing, rival=rival, created_at=now)
    return run, True


def adopt_runs(guest: User, user: User) -> None:
    """Where both have run a deal, one run stands and the other is a repeat."""
    both = DailyRun.objects.filter(user__in=[guest.pk, user.pk]).exclude(kind=RunKind.REPEAT)
    shared = both.filter(deal__in=guest.daily_runs.values("deal"))
    runs = list(shared.select_for_update(no_key=True).order_by("id"))
    guests = {run.deal_id: run for run in runs if run.user_id == guest.pk}
    for own in runs:
        if own.user_id == user.pk and (other := guests.get(own.deal_id)):
            _set_aside(own if _gives_way(own, other) else other)
    guest.daily_runs.update(user=user)


def _gives_way(own: DailyRun, guests: DailyRun) -> bool:
    """Never to a later run, or signing out would buy a second try after a bad start."""
    is_untouched = not own.rounds and not own.ant_out_at
    return is_untouched or (guests.finished_at is not None and guests.finished_at < own.created_at)


def _set_aside(run: DailyRun) -> None:
    if run.finished_at:
        DailyRun.objects.filter(pk=run.pk).update(kind=RunKind.REPEAT)
    else:
        run.delete()


def _update(run: DailyRun, rival: DailyRun | None, *, typing: bool) -> None:
    unfinished = DailyRun.objects.filter(pk=run.pk, finished_at=None)
    unfinished.filter(sitting=0).update(typing=typing)
    if rival:
        unfinished.update(rival=rival)
    run.refresh_from_db()
