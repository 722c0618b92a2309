"""Which web processes are alive, and so may referee."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from games.models import Heartbeat, Lease
from games.models.heartbeat import SHORTEST_OUTAGE
from games.models.lease import LEASE_LASTS
from games.sql.reads import Lookup
from venue.banners import stop_until

_BEATS = Lookup(Heartbeat)
_LEASES = Lookup(Lease)


class Renewal(NamedTuple):
    held: set[UUID]  # every lease that is
    site_is_down: bool  # the sweep is silent, as it is without Redis
    stopped_until: datetime | None = None  # the end of a planned stop


def renew_lease(lease: UUID, now: datetime) -> Renewal:
    if not Lease.objects.filter(pk=lease).update(renewed_at=now):
        Lease.objects.create(pk=lease, renewed_at=now)
    return Renewal(held_leases(now), is_sweep_silent(now), stop_until(now))


def held_leases(now: datetime) -> set[UUID]:
    return {lease.pk for lease in _LEASES.all() if lease.renewed_at > now - LEASE_LASTS}


def is_sweep_silent(now: datetime) -> bool:
    return any(beat.at <= now - SHORTEST_OUTAGE for beat in _BEATS.all())


def lapse_all_leases() -> None:
    """For the start-up of a site with one process, when no other can still be alive."""
    Lease.objects.all().delete()
