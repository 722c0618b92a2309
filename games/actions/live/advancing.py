"""Moving on the live tables that have no referee, since nobody has come or it has died."""

from datetime import datetime

from django.db.models import Q

from games.actions.live.leases import held_leases, is_sweep_silent
from games.actions.live.table import RefereedTable
from games.models import Match
from venue.banners import stop_until


def unattended_tables(now: datetime, limit: int) -> list[str]:
    orphans = Match.objects.filter(~Q(referee__in=held_leases(now)), referee__isnull=False)
    due = Match.objects.filter(due_at__lte=now, referee=None).order_by("due_at")
    return [each for rows in (orphans, due) for each in rows.values_list("id", flat=True)[:limit]]


def advance_table(match_id: str, now: datetime, *, after_outage: bool = False) -> None:
    """Safe from any process, at any time."""
    table = RefereedTable(match_id, lease=None)
    table.site_is_down = table.was_interrupted = after_outage or is_sweep_silent(now)
    table.stopped_until = stop_until(now)
    table.store(now)
