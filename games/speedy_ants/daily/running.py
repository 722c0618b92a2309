"""What a run's socket stores. A reveal is stored before it is sent, so none can be had twice."""

from datetime import UTC, datetime, time, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext, gettext_noop

from games.actions.limits import Limit
from games.actions.live.leases import held_leases
from games.errors import PlannedStop
from games.models import Lease
from games.models.lease import LEASE_LASTS
from games.speedy_ants.models import DailyRun, RunKind
from games.speedy_ants.rules.daily import position_after
from games.speedy_ants.rules.fair_play import suspicions
from games.speedy_ants.rules.position import Position, reveal
from games.speedy_ants.rules.practice import score
from games.speedy_ants.rules.race import ROUND_MS
from games.speedy_ants.rules.storage import verdict_to_json
from games.speedy_ants.rules.verdict import Grab, judge
from venue.banners import stop_until

_ROUND = timedelta(milliseconds=ROUND_MS)
# From the day's start in UTC. That is 12 hours after it has ended everywhere.
_BOARD_OPEN = timedelta(days=2)
_SITTINGS = Limit(
    "daily-sittings", 20, 60, gettext_noop("You can start a countdown %(most)s times a minute.")
)


class NotHeld(Exception):
    """Another socket has taken the run, or it has been deleted."""


def position_of(run: DailyRun) -> Position:
    position = position_after(run.deal.seed, run.verdicts, run.sitting)
    return reveal(position) if run.ant_out_at else position


@transaction.atomic
def sit_down(
    run_id: str, holder: UUID, lease: UUID, asked_at: datetime, now: datetime
) -> DailyRun | None:
    """Takes the run from any other socket. None means to ask again in a moment."""
    run = _locked(pk=run_id)
    if run.ant_out_at and run.lease not in (None, lease):
        # A socket lets go when its player leaves. So that one is still open, or its process died.
        renewed = Lease.objects.filter(pk=run.lease).values_list("renewed_at", flat=True).first()
        if renewed is None or renewed <= now - LEASE_LASTS:
            _decide(run, None, now, void=True)
        elif renewed < asked_at:
            return None
    _SITTINGS.spend(run.user, now)
    if run.ant_out_at and run.ant_out_at + _ROUND <= now:
        _decide(run, None, now)
    if not (run.finished_at or run.ant_out_at) and stop_until(now):
        raise PlannedStop(
            gettext("No race starts during the site's planned stop. Your run is kept for later.")
        )
    if not run.finished_at:
        run.holder, run.lease = holder, lease
        run.sitting += run.ant_out_at is None
    run.save()
    return run


@transaction.atomic
def reveal_ant(run_id: str, holder: UUID, now: datetime) -> DailyRun:
    run = _locked(pk=run_id, holder=holder)
    run.ant_out_at = now
    run.save()
    return run


@transaction.atomic
def decide(run_id: str, holder: UUID, grab: Grab | None, now: datetime, *, void: bool) -> DailyRun:
    run = _locked(pk=run_id, holder=holder)
    if run.ant_out_at:  # not if this is a retry of a commit that got through
        _decide(run, grab, now, void=void)
        run.save()
    return run


@transaction.atomic
def stand_up(run_id: str, holder: UUID, now: datetime, *, is_outage: bool) -> DailyRun:
    """The clock of an ant that is out runs on, unless the fault is ours."""
    run = _locked(pk=run_id)
    if run.holder == holder:
        if is_outage and run.ant_out_at:
            _decide(run, None, now, void=True)
        run.holder = run.lease = None
        run.save()
    return run


def count_under_way(now: datetime) -> int:
    """Those that a socket is playing, and those whose ant's clock runs on without one."""
    is_running = Q(lease__in=held_leases(now)) | Q(ant_out_at__gt=now - _ROUND)
    return DailyRun.objects.filter(is_running, finished_at=None).count()


def _locked(**which: object) -> DailyRun:
    runs = DailyRun.objects.select_for_update(no_key=True, of=["self"]).select_related("deal")
    if run := runs.filter(**which).first():
        return run
    raise NotHeld


def _decide(run: DailyRun, grab: Grab | None, now: datetime, *, void: bool = False) -> None:
    verdict = judge(position_of(run).table, [grab] if grab else [], void=void)
    run.rounds, run.ant_out_at = [*run.rounds, verdict_to_json(verdict)], None
    if not position_of(run).stack:
        _finish(run, now)


def _finish(run: DailyRun, now: datetime) -> None:
    verdicts = run.verdicts
    run.finished_at = now
    run.total_ms, run.mistakes, _ = score(verdicts)
    run.evidence = " ".join(suspicions(verdicts, 0).values())
    run.struck = bool(run.evidence)
    closes_at = datetime.combine(run.deal_id, time(), UTC) + _BOARD_OPEN
    if run.kind == RunKind.COUNTED and now >= closes_at:
        run.kind = RunKind.LATE
