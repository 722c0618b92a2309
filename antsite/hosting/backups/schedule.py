"""Backups on a schedule. Any number of workers may ask whether one is due."""

import logging
import os
import secrets
import shutil
import subprocess
import sys
import threading
import time
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, IntegrityError, transaction
from django.utils import timezone

import antsite
from antsite.environment import SetupError
from antsite.hosting.logs.redaction import redact
from games.outbound.jobs import release_connection
from venue.backups import LONGEST_BACKUP
from venue.models import Backup

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(minutes=15)
LEASE = timedelta(minutes=2)
_RENEWAL_SECONDS = 10
_RECORDS_KEPT = timedelta(days=90)  # of failures, and of files that are gone
_SPARE_BYTES = 50 * 1024 * 1024
_COMMAND = [sys.executable, "-P", "-c", "from antsite.cli import main; main()", "backup"]

worker_is_stopping = threading.Event()  # or its process would wait for the backup to end


def back_up_if_due(now: datetime) -> None:
    folder = settings.BACKUP_DIR
    if folder is None or (backup := _claim(folder, now)) is None:
        return
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        _require_room(folder)
        _write(backup, folder / backup.file)
    except (SetupError, OSError) as error:
        _end(backup, folder, timezone.now(), str(error))
    else:
        _end(backup, folder, timezone.now(), "Its file is missing.")


def _claim(folder: Path, now: datetime) -> Backup | None:
    if last := Backup.objects.order_by("pk").last():
        if last.ended_at is None:
            if now - last.renewed_at < LEASE:
                return None
            _end(last, folder, now, "It was cut short, or the site was restored from it.")
        wait = RETRY_AFTER if last.error else timedelta(hours=settings.BACKUP_HOURS)
        if now - last.started_at < wait:
            return None
    name = f"antsite-{now:%Y-%m-%d-%H%M%S}-{secrets.token_hex(2)}.gz"
    try:
        with transaction.atomic():
            number = last.pk + 1 if last else 1
            return Backup.objects.create(pk=number, file=name, started_at=now, renewed_at=now)
    except IntegrityError:
        return None


def _require_room(folder: Path) -> None:
    """The database may be on the same disk, and a full one stops play."""
    latest = Backup.objects.exclude(size=None).order_by("pk").last()
    needed = 2 * (latest.size or 0 if latest else 0) + _SPARE_BYTES
    if shutil.disk_usage(folder).free < needed:
        raise SetupError(f"{folder} has under {needed // 1024**2} MB free.")


def _write(backup: Backup, path: Path) -> None:
    """In a child process of low priority, since encoding every row would hog this one's GIL."""
    found_in = [str(Path(antsite.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    with subprocess.Popen(
        [*_COMMAND, str(path)],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, found_in))},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        errors="replace",
    ) as child:
        try:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.setpriority(os.PRIO_PROCESS, child.pid, 19)
            said = _wait_for(child, backup)
        finally:
            child.kill()
    if child.returncode:
        last_line = said.strip().rpartition("\n")[2].removeprefix("antsite: ")
        raise SetupError(last_line or f"Its process ended with code {child.returncode}.")


def _wait_for(child: "subprocess.Popen[str]", backup: Backup) -> str:
    began = renewed = time.monotonic()
    release_connection()
    while not worker_is_stopping.is_set():
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=0.5)[1]
        if time.monotonic() - began > LONGEST_BACKUP.total_seconds():
            raise SetupError(f"It took longer than {LONGEST_BACKUP}.")
        if time.monotonic() - renewed > _RENEWAL_SECONDS:
            renewed = time.monotonic()
            with suppress(DatabaseError):
                Backup.objects.filter(pk=backup.pk).update(renewed_at=timezone.now())
            release_connection()
    raise SetupError("The site was stopped while it ran.")


def _end(backup: Backup, folder: Path, now: datetime, otherwise: str) -> None:
    """A file gets its name only once it is whole, so that alone says whether it succeeded."""
    try:
        backup.size, backup.error = (folder / backup.file).stat().st_size, ""
    except OSError:
        backup.error = redact(otherwise)[:500]
        logger.error("The scheduled backup failed: %s", backup.error)
    backup.ended_at = now
    backup.save(update_fields=["size", "error", "ended_at"])
    try:
        for partial in folder.glob(f"{backup.file}.*.partial"):
            partial.unlink(missing_ok=True)
        if not backup.error:
            _prune(folder, now)
    except OSError as error:
        logger.error("Could not remove an old backup: %s", error)


def _prune(folder: Path, now: datetime) -> None:
    """Only files that this schedule wrote, and counting only those that are still there."""
    written = Backup.objects.exclude(size=None).order_by("-pk")
    present = [each for each in written if (folder / each.file).is_file()]
    for old in present[settings.BACKUPS_KEPT :]:
        (folder / old.file).unlink(missing_ok=True)
        old.delete()
    kept = [each.pk for each in present[: settings.BACKUPS_KEPT]]
    Backup.objects.filter(ended_at__lt=now - _RECORDS_KEPT).exclude(pk__in=kept).delete()
