"""A database that cannot grow, and then can again."""

import resource
import shutil
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import httpx
import pytest
from django.core.cache import cache
from django.db import OperationalError, connection, transaction

from games.actions.sweep import sweep
from games.models import Heartbeat
from games.models.heartbeat import SHORTEST_OUTAGE
from tests.production.cluster import sign_up
from tests.support.client import start_past_setup
from tests.support.site import PATIENCE, running_site, wait_for
from tests.support.site_time import SiteTime


@pytest.fixture
def time(monkeypatch):
    yield SiteTime(monkeypatch)
    cache.clear()


@pytest.mark.once
@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process's files")
def test_a_site_that_cannot_write_says_so_stops_its_clocks_and_recovers(tmp_path):
    with running_site(tmp_path) as site, httpx.Client(trust_env=False, timeout=PATIENCE) as browser:
        match, (mover, _) = start_past_setup(*site.players(2), turn_seconds=3600)
        before = mover.view(match)

        def health():
            return site.http.get(f"{site.url}/healthz")

        limit = (site.process.pid, resource.RLIMIT_FSIZE)
        usual = resource.prlimit(*limit, (4096, resource.RLIM_INFINITY))  # enough for the log
        began = datetime.now(UTC)
        wait_for(lambda: health().status_code == 503)
        assert "disk is full" in health().json()["detail"]
        assert site.http.get(f"{site.url}/readyz").json()["checks"]["database"] == "full"
        assert "disk is full" in mover.resign(match, 503)["detail"]
        page = sign_up(site, browser, "latecomer")
        assert (page.status_code, "disk is full" in page.text) == (503, True)
        wait_for(lambda: datetime.now(UTC) - began > SHORTEST_OUTAGE)

        resource.prlimit(*limit, usual)
        wait_for(lambda: health().status_code == 200)
        assert mover.view(match)["deadline"] > before["deadline"]
        mover.idle(match)
        assert site.output.count("disk is full") == 1, site.output


@pytest.mark.once
def test_nobody_loses_on_time_while_the_disk_is_nearly_full(al, bo, client, time, monkeypatch):
    match, (mover, _) = start_past_setup(al, bo, turn_seconds=3600)
    time.passes(minutes=59)
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=8192))
        assert client.get("/healthz").status_code == 503
        time.now += timedelta(seconds=1)
        with pytest.raises(OperationalError, match="less than 1 MB"):
            sweep(time.now)
    time.now += timedelta(hours=5)
    sweep(time.now)
    assert time.until(mover.view(match)["deadline"]) == timedelta(minutes=1)


@pytest.mark.services
def test_a_refused_write_stops_the_heartbeat_that_postgresql_would_still_take(al, client, time):
    def without_room(execute, sql, params, *rest):
        if sql.startswith(("INSERT", "CREATE")):
            sql, params = "DO $$ BEGIN RAISE disk_full; END $$", None
        return execute(sql, params, *rest)

    time.passes(seconds=1)
    last_beat = time.now
    time.now += timedelta(seconds=1)
    with connection.execute_wrapper(without_room):
        assert "disk is full" in al.create(expect=503)["detail"]
        assert client.get("/healthz").status_code == 503
        with pytest.raises(OperationalError), transaction.atomic():
            sweep(time.now)
    assert Heartbeat.objects.get().at == last_beat
    sweep(time.now)
    assert Heartbeat.objects.get().at == time.now
