"""Announcements and planned stops."""

from datetime import datetime

from django.db.models import F, Max, QuerySet

from venue.models import Banner


def shown_banners(now: datetime) -> QuerySet[Banner]:
    """Stops first."""
    shown = Banner.objects.filter(starts_at__lte=now, ends_at__gt=now)
    return shown.order_by(F("stops_at").asc(nulls_last=True), "-starts_at", "pk")


def stops_in_force(now: datetime) -> QuerySet[Banner]:
    return Banner.objects.filter(stops_at__lte=now, ends_at__gt=now)


def stop_until(now: datetime) -> datetime | None:
    """When races may start again. None if they may now."""
    until: datetime | None = stops_in_force(now).aggregate(end=Max("ends_at"))["end"]
    return until
