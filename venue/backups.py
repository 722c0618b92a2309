"""How the scheduled backups are doing."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import gettext

from venue.models import Backup

LONGEST_BACKUP = timedelta(hours=6)


class BackupHealth(NamedTuple):
    latest: Backup | None  # that succeeded
    problem: str = ""
    is_failing: bool = False


def backup_health(now: datetime) -> BackupHealth:
    ended = Backup.objects.exclude(ended_at=None).order_by("pk")
    last, latest = ended.last(), ended.filter(error="").last()
    if not settings.BACKUP_DIR:
        return BackupHealth(latest, gettext("No backups are scheduled."))
    if last and last.error:
        failed = gettext("The last backup failed: %(error)s") % {"error": last.error}
        return BackupHealth(latest, failed, is_failing=True)
    if latest is None:
        return BackupHealth(None, gettext("No scheduled backup has finished yet."))
    if now - latest.started_at > timedelta(hours=settings.BACKUP_HOURS) + LONGEST_BACKUP:
        return BackupHealth(latest, gettext("A backup is overdue."), is_failing=True)
    return BackupHealth(latest)
