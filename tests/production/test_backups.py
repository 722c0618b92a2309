"""Backing up, restoring and moving a site, through the commands."""

import gzip
import json
import shutil
import sqlite3
import stat
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.production.cluster import sign_up
from tests.speedy_ants.support.racer import Racer, begin
from tests.support.client import start_past_setup
from tests.support.event import Event
from tests.support.services import own_services
from tests.support.site import PATIENCE, Site, only_line, running_site, wait_for

DUMP = Path(__file__).with_name("dump.py").read_text()
ON_SQLITE = {"DATABASE_URL": "", "REDIS_URL": ""}
WHAT_NO_ROUTE_MAKES = """
from datetime import timedelta
from django.contrib.auth.models import Group, Permission
from accounts.models import SignupCode, User
from games.models import Vacation
staff = Group.objects.create(name="Staff")
staff.permissions.set(Permission.objects.all()[:3])
staff.user_set.add(reader := User.objects.get(username="reader"))
Vacation.objects.update_or_create(user=reader, defaults={"left": timedelta(2, 3, 456789)})
SignupCode.objects.create()
"""


def succeed(site, *args, **env):
    result = site.run(*args, **env)
    assert result.returncode == 0, result.stderr
    return result.stdout


def all_data(site):
    return json.loads(site.shell(DUMP))


def fill(site):
    al, bo, cy = site.players(3)
    with ExitStack() as sockets:
        _, racers = begin(lambda p, match: Racer(sockets.enter_context(p.socket(match))), al, bo)
        racers[0].grab()
        racers[0].next("verdict")
        bo.resign(racers[0].match)
    bo.resign(start_past_setup(al, bo, rated=True)[0])
    match, seated = start_past_setup(al, bo)
    al.say(match, "Grüße 🐜 \\ ' %s"), al.put(f"/matches/{match['id']}/note", {"text": "a\nb"})
    al.put(f"/me/relations/follow/{cy.name}"), al.create(invite=[cy.name]), al.get("/events")
    al.post("/me/apps", {"name": "App", "redirect_uris": ["https://app.test/"]}, 201)
    al.post("/me/bots", {"username": "robot"}, 201), al.post("/tickets", None, 201)
    al.post("/reports", {"player": cy.name, "reason": "spam"}, 201), al.prefer(digest_at="08:30")
    event = Event.started(al, [al, cy], format="knockout")
    with httpx.Client(trust_env=False, timeout=PATIENCE) as browser:
        sign_up(site, browser, "reader")
        cookie = f"sessionid={browser.cookies['sessionid']}"
    site.shell(WHAT_NO_ROUTE_MAKES)
    return SimpleNamespace(match=match, seated=seated, event=event, cookie=cookie)


def play_on(site, was):
    """With the old tokens and cookie, and new rows in tables that have sequences."""
    site.start()
    for player in (*was.seated, *was.event.players.values()):
        player.site = site
    me = site.http.get(f"{site.url}/api/v1/me", headers={"Cookie": was.cookie})
    assert me.json()["username"] == "reader"
    for player in was.seated:
        player.idle(was.match), player.say(was.match, "Still here")
    was.event.decide(was.event.tables()[0])
    wait_for(lambda: was.event.view()["status"] == "finished")
    assert site.players(1)[0].create(bots=["easy"])
    assert "Traceback" not in site.output


@pytest.fixture
def new_site(tmp_path):
    """Makes one with no data directory yet, and an empty database."""
    with ExitStack() as cleanup:

        def make(name, **env):
            (tmp_path / name).mkdir()
            site = Site(tmp_path / name, cleanup.enter_context(own_services()) | env)
            cleanup.callback(site.kill)
            return site

        yield make


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    """A stopped site with a bit of everything, and its backup."""
    folder = tmp_path_factory.mktemp("old")
    with running_site(folder) as site:
        was = fill(site)
        site.kill()
        succeed(site, "backup", "backup.gz")
        yield SimpleNamespace(site=site, was=was, file=folder / "backup.gz", data=all_data(site))


def test_a_restored_site_has_all_the_data_and_plays_on(old, new_site):
    assert sum(map(bool, old.data.values())) >= 28
    site = new_site("restored")
    assert "Restored" in succeed(site, "restore", old.file)
    assert all_data(site) == old.data
    for private in (old.file, *(site.folder / "data").glob("*[ey3]")):
        assert stat.S_IMODE(private.stat().st_mode) == 0o600
    play_on(site, old.was)


def test_nothing_is_overwritten_by_accident(old, new_site):
    assert "exists already" in only_line(old.site.run("backup", old.file))
    assert "already holds data" in only_line(old.site.run("restore", old.file))
    assert all_data(old.site) == old.data
    keyed = new_site("keyed", ANTSITE_SECRET_KEY="another")
    assert "no site" in only_line(keyed.run("backup", "nothing.gz"))
    assert [path.name for path in keyed.folder.iterdir()] == ["data"]
    assert "--keep-key" in only_line(keyed.run("restore", old.file))


@pytest.mark.once
def test_a_backup_made_with_another_key_than_the_sites_says_so(old):
    assert old.site.run("backup", "own-key.gz").stderr == ""
    result = old.site.run("backup", "other-key.gz", ANTSITE_SECRET_KEY="another")
    assert result.returncode == 0
    assert "would sign people out" in result.stderr


def test_a_damaged_or_newer_backup_or_a_running_site_gets_nothing_restored(old, new_site):
    site, packed = new_site("careful"), old.file.read_bytes()
    header, *rest = gzip.decompress(packed).splitlines(keepends=True)
    newer = header.replace(b'"migrations":[', b'"migrations":[["games","9999_later"],')
    for content, complaint in [
        (b"Dear diary", "not a whole"),
        (gzip.compress(b"".join([newer, *rest])), "newer Antsite"),
        (packed[:-200], "not a whole"),
        (gzip.compress(b"".join([header, *rest[:-1]])), "not a whole"),
    ]:
        (site.folder / "bad").write_bytes(content)
        assert complaint in only_line(site.run("restore", "bad"))
    site.start()
    assert "Stop it first" in only_line(site.run("restore", old.file, "--keep-key"))
    site.kill()
    succeed(site, "restore", old.file)  # which it would refuse, had any of them left a player


def test_a_backup_of_a_busy_site_shows_one_instant(own_site):
    """Each table is opened with its seats in one transaction, and they are read at two times."""
    (al,), stop = own_site.players(1), threading.Event()

    def keep_busy():
        while not stop.is_set():
            al.resign(al.create(bots=["easy"]))

    busy = threading.Thread(target=keep_busy)
    busy.start()
    try:
        succeed(own_site, "backup", "busy.gz")
        assert busy.is_alive()
    finally:
        stop.set(), busy.join()
    tables = {}
    for entry in map(
        json.loads, gzip.decompress((own_site.folder / "busy.gz").read_bytes()).splitlines()
    ):
        if isinstance(entry, dict):
            fields, rows = entry.get("fields"), tables.setdefault(entry.get("table"), [])
        else:
            rows.append(dict(zip(fields, entry, strict=True)))
    matches = tables["games_match"]
    assert matches
    assert sum(match["seats_taken"] for match in matches) == len(tables["games_seat"])
    assert sum(match["turn"] for match in matches) == len(tables["games_turn"])


@pytest.mark.services
def test_a_site_moves_from_sqlite_to_postgresql(new_site):
    small, large = new_site("small", **ON_SQLITE), new_site("large")
    assert "no site" in only_line(large.run("move_to_postgres"))
    small.start()
    was = fill(small)
    services = {name: large.env[name] for name in ON_SQLITE}
    assert "Stop it" in only_line(small.run("move_to_postgres", **services))
    small.kill()
    with closing(sqlite3.connect(small.folder / "data/antsite.sqlite3")) as idle_with_no_sweep:
        idle_with_no_sweep.execute("SELECT count(*) FROM games_match").fetchall()
        assert "Stop it" in only_line(small.run("move_to_postgres", **services))
    before = all_data(small)
    assert "Copied" in succeed(small, "move_to_postgres", **services)
    assert "moved to PostgreSQL" in only_line(small.run("backup", "stale.gz"))
    assert "moved already" in only_line(small.run("move_to_postgres", **services))
    (small.folder / "data/moved_to_postgres").unlink()
    assert all_data(large) == before == all_data(small)
    shutil.copy(small.folder / "data/secret_key", large.folder / "data")
    play_on(large, was)


def test_a_worker_writes_a_scheduled_backup(tmp_path):
    with running_site(tmp_path, env={"ANTSITE_BACKUP_DIR": str(tmp_path / "backups")}) as site:
        site.shell("from antsite.tasks import back_up; back_up()")  # unless the schedule was first
        wait_for(lambda: site.shell("print(Backup.objects.get().ended_at or '', end='')"))
        (file,) = (tmp_path / "backups").iterdir()
        assert file.stat().st_mode & 0o077 == 0
        assert json.loads(gzip.decompress(file.read_bytes()).splitlines()[-1])["rows"] > 12
