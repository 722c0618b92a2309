"""Setting the clock of a turn-based match, in memory.

A paused clock is a deadline moved past the end of the mover's vacation. So nothing has to happen
on time for a vacation to end fairly, and the time on the clock is the same after any pause.

The deadline includes the mover's bank, which is charged only when the turn ends, from what is then
on the clock. So whatever moves a deadline treats the bank fairly too, and nothing can raise it.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from accounts.local_time import quiet_period
from accounts.models import User
from games.models import Match, Vacation

_LOW_SHARE = 5  # time is low with a fifth of the turn and the bank left
_EARLIEST_WARNING = timedelta(days=1)
_MS = timedelta(milliseconds=1)
_BEFORE_QUIET = timedelta(hours=1)
_MAIL_MAY_WAIT = timedelta(minutes=15)


def start_clock(match: Match, mover: User, now: datetime) -> None:
    match.deadline = match.warn_at = match.paused_until = None
    if match.turn_seconds is None:
        return
    away_until = Vacation.end_of(mover)
    if match.honours_vacation and away_until and away_until > now:
        match.paused_until = away_until
    match.deadline = (match.paused_until or now) + match.full_clock
    plan_warning(match, mover, now)


def charge_bank(match: Match, now: datetime) -> int | None:
    """As the mover's turn ends. Returns the milliseconds that an outage could have caused."""
    if not (match.bank_seconds and match.deadline):
        return None
    left = match.deadline - max(match.paused_until or now, now)
    overrun_ms = (match.bank_left(match.to_move_id) - left) // _MS
    if overrun_ms <= 0:
        return None
    match.draw_on_bank(match.to_move_id, overrun_ms)
    if match.paused_until:  # an outage costs a paused clock nothing
        overrun_ms = min(overrun_ms, (now - match.paused_until) // _MS)
    return overrun_ms if overrun_ms > 0 else None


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
    if mover.is_bot:
        return
    lead = min(match.full_clock / _LOW_SHARE, _EARLIEST_WARNING)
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
