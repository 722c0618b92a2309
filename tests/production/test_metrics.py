"""Prometheus metrics from real processes."""

import os
import re
import shutil
import signal
from contextlib import ExitStack

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.client import start
from tests.support.services import HAS_SERVICES
from tests.support.site import Site, next_frame, only_line, running_site, template, wait_for


@pytest.fixture(scope="module")
def measured(tmp_path_factory):
    options = ("--metrics", "0", "--workers", "2" if HAS_SERVICES else "1")
    env = {"ANTSITE_LOG_FORMAT": "json", "TMPDIR": str(tmp_path_factory.mktemp("files"))}
    with running_site(tmp_path_factory.mktemp("metrics"), *options, env=env) as site:
        yield site


def reading(site, name, **labels):
    port = re.search(r"Metrics are on 127.0.0.1 port (\d+)", site.output)[1]
    text = site.http.get(f"http://127.0.0.1:{port}/metrics").text
    samples = (s for family in text_string_to_metric_families(text) for s in family.samples)
    found = [s.value for s in samples if s.name == f"antsite_{name}" and s.labels == labels]
    return found[0] if found else None


def processes_with_sockets(site):
    return set(re.findall(r'"process": (\d+), .*"status": 101', site.output))


def test_turns_jobs_and_the_sweep_are_measured(measured):
    al, bo = measured.players(2)
    match, seated = start(al, bo)
    seated[1].play(match, match["legal_steps"][:1], 409)
    for player in seated * 2:
        player.idle(match)
    al.create(bots=["easy"])
    assert reading(measured, "turn_seconds_count") == 4
    assert reading(measured, "turn_seconds_sum") > 0
    assert reading(measured, "requests_total", kind="turn", status="409") == 1
    wait_for(lambda: reading(measured, "queue_lag_seconds_sum", queue="celery"))
    wait_for(lambda: reading(measured, "job_seconds_count", job="games.sweep"))
    assert 0 < reading(measured, "sweep_lag_seconds") < float("inf")
    assert reading(measured, "service_up", service="database") == 1
    assert reading(measured, "overdue_seconds", work="mail") == 0
    assert measured.http.get(f"{measured.url}/metrics").status_code == 404


def test_sockets_are_summed_over_the_processes_that_live(measured):
    (al,) = measured.players(1)
    match, opened = al.create(), []
    with ExitStack() as sockets:

        def open_another():
            opened.append(sockets.enter_context(al.socket(match)))
            next_frame(opened[-1])
            return len(processes_with_sockets(measured)) == (2 if HAS_SERVICES else 1)

        wait_for(open_another)
        assert reading(measured, "open_sockets") == len(opened)
        if HAS_SERVICES:
            victim = processes_with_sockets(measured).pop()
            lost = len(re.findall(rf'"process": {victim}, .*"status": 101', measured.output))
            os.kill(int(victim), signal.SIGKILL)
            wait_for(lambda: reading(measured, "open_sockets") == len(opened) - lost)
            assert reading(measured, "requests_total", kind="socket", status="101") == len(opened)
    wait_for(lambda: reading(measured, "open_sockets") == 0)


@pytest.mark.once
def test_a_bad_address_gets_one_line(tmp_path):
    shutil.copytree(template() / "data", tmp_path / "data")
    assert "--metrics" in only_line(Site(tmp_path).run("serve", "--port", "0", "--metrics", "soon"))
