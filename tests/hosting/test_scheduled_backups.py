"""The schedule, with a small program in place of `antsite backup`. See also tests/production."""

import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from accounts.models import User
from antsite.hosting.backups import schedule
from venue.backups import backup_health
from venue.models import Backup

WRITES = "import sys; open(sys.argv[1], 'w').write('rows')"
FAILS = "import sys; open(sys.argv[1] + '.x.partial', 'w'); sys.exit('antsite: No space left')"


@pytest.fixture
def folder(tmp_path, settings):
    settings.BACKUP_DIR, settings.BACKUPS_KEPT = tmp_path / "backups", 2
    return settings.BACKUP_DIR


@pytest.fixture
def after(time, folder, monkeypatch):
    def run(program=WRITES, **span):
        time.now += timedelta(**span)
        monkeypatch.setattr(schedule, "_COMMAND", [sys.executable, "-S", "-c", program])
        schedule.back_up_if_due(time.now)
        return sorted(file.name for file in folder.glob("*"))

    return run


def test_one_a_day_and_only_its_own_old_files_go(time, after, folder):
    (first,) = after()
    assert after(hours=23) == [first]
    others = ["antsite-2020-01-01-000000-abcd.gz", "notes.txt"]
    for name in others:
        (folder / name).touch()
    assert first in after(hours=1)
    names = after(days=1)
    assert (first in names, len(names), set(others) < set(names)) == (False, 4, True)
    assert not backup_health(time.now).problem
    assert backup_health(time.now + timedelta(hours=31)).is_failing


def test_a_failure_prunes_nothing_and_is_shown_until_one_works(time, after, settings, client):
    after()
    names, settings.BACKUPS_KEPT = after(days=1), 1
    assert after(FAILS, days=1) == names == after(minutes=14)
    assert backup_health(time.now)[1:] == ("The last backup failed: No space left", True)
    client.force_login(User.objects.create_superuser("boss", None))
    for page in ("/admin/venue/backup/", "/admin/health/"):
        assert "The last backup failed: No space left" in client.get(page).text
    assert len(set(after(minutes=1)) - set(names)) == len(after()) == 1
    assert not backup_health(time.now).problem


def test_a_file_that_is_gone_does_not_count_as_kept(after, folder):
    (first,) = after()
    (folder / after(days=1)[1]).unlink()
    assert after(days=1)[0] == first


def test_a_dead_workers_backup_is_tried_again(time, after):
    Backup.objects.create(pk=1, file="lost.gz", started_at=time.now, renewed_at=time.now)
    assert after(minutes=1) == after(minutes=2) == []
    assert "cut short" in backup_health(time.now).problem
    assert len(after(minutes=12)) == 1


def test_a_stopping_worker_does_not_wait_for_it(time, after, monkeypatch):
    monkeypatch.setattr(schedule.worker_is_stopping, "is_set", iter([False, True]).__next__)
    assert after("import time; time.sleep(600)") == []
    assert "was stopped" in backup_health(time.now).problem


def test_it_leaves_room_on_the_disk_and_makes_no_missing_mount(time, after, settings, monkeypatch):
    monkeypatch.setattr(schedule, "_SPARE_BYTES", 2**60)
    assert after() == []
    assert "MB free" in backup_health(time.now).problem
    settings.BACKUP_DIR /= "unmounted/backups"
    assert after(hours=1) == []
    assert "unmounted" in backup_health(time.now).problem


@pytest.mark.django_db(transaction=True)
def test_workers_that_all_find_it_due_make_one(folder, monkeypatch):
    together = Barrier(4)

    def name_it(length):
        return f"{together.wait(60):04}"  # each has looked, and none has claimed it

    def work(_):
        schedule.back_up_if_due(timezone.now())
        connection.close()

    monkeypatch.setattr(schedule.secrets, "token_hex", name_it)
    monkeypatch.setattr(schedule, "_COMMAND", [sys.executable, "-S", "-c", WRITES])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert [file.name for file in folder.iterdir()] == [Backup.objects.get().file]
