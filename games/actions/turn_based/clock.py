"""Setting the clock of a turn-based match, in memory.

A paused clock is a deadline moved past the end of the mover's vacation. So nothing has to happen
on time for a vacation to end fairly, and the time on the clock is the same after any pause.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from accounts.local_time import quiet_period
from accounts.models import User
from games.models import Match, Vacation

_LOW_SHARE = 5  # time is low with a fifth of the turn left
_EARLIEST_WARNING = timedelta(days=1)
_BEFORE_QUIET = timedelta(hours=1)
_MAIL_MAY_WAIT = timedelta(minutes=15)


def start_clock(match: Match, mover: User, now: datetime) -> None:
    match.deadline = match.warn_at = match.paused_until = None
    if match.turn_seconds is None:
        return
    away_until = Vacation.end_of(mover)
    if match.honours_vacation and away_until and away_until > now:
        match.paused_until = away_until
    match.deadline = (match.paused_until or now) + timedelta(seconds=match.turn_seconds)
    plan_warning(match, mover, now)


def pause_clock(match: Match, mover: User, until: datetime, now: datetime) -> None:
    match.paused_until = until
    extend_clock(match, mover, until - now, now)


def resume_clock(match: Match, mover: User, now: datetime) -> None:
    if match.paused_until:
        unused = max(match.paused_until - now, timedelta(0))
        match.paused_until = None
        extend_clock(match, mover, -unused, now)


def extend_clock(match: Match, mover: User, by: timedelta, now: datetime) -> None:
    """A warning that was sent is repeated only if the extension lifts time above "low"."""
    assert match.deadline is not None
    was_warned = match.warn_at is None
    match.deadline += by
    plan_warning(match, mover, now)
    if was_warned and match.warn_at and match.warn_at <= now:
        match.warn_at = None


def plan_warning(match: Match, mover: User, now: datetime) -> None:
    assert match.deadline is not None
    assert match.turn_seconds is not None
    if mover.is_bot:
        return
    lead = min(timedelta(seconds=match.turn_seconds) / _LOW_SHARE, _EARLIEST_WARNING)
    match.warn_at = match.deadline - lead
    # Warn before quiet hours, since a warning held until they end might come after the time-out.
    quiet = quiet_period(mover, match.warn_at) or quiet_period(
        mover, match.warn_at + _MAIL_MAY_WAIT
    )
    if quiet and quiet[0] - _BEFORE_QUIET > now:
        match.warn_at = quiet[0] - _BEFORE_QUIET


def lock_vacations(users: Collection[User]) -> None:
    """Call it before starting clocks, or a vacation that starts or ends now would miss them."""
    by_id = {user.pk: user for user in users}
    blanks = [Vacation(user_id=pk) for pk in sorted(by_id) if by_id[pk].is_active]
    Vacation.objects.bulk_create(blanks, ignore_conflicts=True)
    for vacation in Vacation.objects.select_for_update().filter(user__in=by_id).order_by("pk"):
        by_id[vacation.pk].vacation = vacation
