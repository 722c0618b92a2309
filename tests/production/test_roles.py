"""Web processes, workers and schedulers, each on its own."""

import signal
from datetime import timedelta

import httpx
import psycopg
import pytest
import redis

from tests.production.cluster import await_running, running_cluster, sign_up
from tests.support.client import start_past_setup
from tests.support.services import own_services
from tests.support.site import (
    PATIENCE,
    RemotePlayer,
    Site,
    next_frame,
    only_line,
    template,
    wait_for,
)


@pytest.fixture
def cluster(tmp_path):
    with own_services(template().name) as services, running_cluster(tmp_path, services) as running:
        yield running


@pytest.fixture
def empty_cluster(tmp_path):
    with own_services() as services, running_cluster(tmp_path, services) as running:
        yield running


def sql(cluster, statement, *values):
    with psycopg.connect(cluster.env["DATABASE_URL"]) as database:
        return database.execute(statement, values).fetchone()[0]


@pytest.mark.once
@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("serve --only web", "needs Redis"),
        ("worker", "needs Redis"),
        ("scheduler", "needs Redis"),
        ("worker --queues bots,http", "some of celery,bots"),
    ],
)
def test_a_role_that_cannot_run_says_why(tmp_path, command, complaint):
    assert complaint in only_line(Site(tmp_path).run(*command.split()))


@pytest.mark.once
@pytest.mark.parametrize("proxies", ["*", "10.0.0.1, 0.0.0.0/0"])
def test_not_everybody_can_be_a_proxy(tmp_path, proxies):
    refusal = Site(tmp_path).run("serve", "--port", "0", FORWARDED_ALLOW_IPS=proxies)
    assert "FORWARDED_ALLOW_IPS" in only_line(refusal)


@pytest.mark.once
def test_a_public_site_with_no_mail_server_keeps_links_out_of_its_output(tmp_path):
    send = "from django.core.mail import send_mail; send_mail('Reset', 'a-link', None, ['a@b.org'])"
    result = Site(tmp_path).run("shell", "-c", send, ANTSITE_PUBLIC_URL="https://ants.example.org")
    assert "a-link" not in result.stdout + result.stderr
    (mail,) = (tmp_path / "data/mail").iterdir()
    assert "a-link" in mail.read_text()
    assert mail.parent.stat().st_mode & 0o077 == 0


@pytest.mark.services
def test_processes_that_start_together_on_an_empty_database_make_one_site(empty_cluster):
    cluster = empty_cluster
    workers = [cluster.launch("worker"), cluster.launch("worker", "--queues", "celery")]
    scheduler = cluster.launch("scheduler")
    one, other = cluster.web(), cluster.web()
    for member in (*workers, scheduler):
        await_running(member)

    with httpx.Client(trust_env=False, timeout=PATIENCE) as browser:
        assert sign_up(one, browser, "roamer").status_code == 302
        assert browser.get(f"{other.url}/api/v1/me").json()["username"] == "roamer"

    al, bo = one.players(2)
    match, (first, second) = start_past_setup(al, bo)
    with RemotePlayer(other, second.name, second.token).socket(match) as socket:
        next_frame(socket)
        first.idle(match)
        assert next_frame(socket)["match"]["turn"] == match["turn"] + 1

    # Three schedulers and two workers race to time one player out.
    late = "UPDATE games_match SET deadline = now() WHERE id = %s RETURNING id"
    sql(cluster, late, match["id"])
    wait_for(lambda: al.view(match)["status"] == "finished")
    assert [turn["kind"] for turn in al.history(match)].count("timeout") == 1

    for member in (*workers, scheduler):
        member.process.send_signal(signal.SIGTERM)
    assert [member.process.wait(PATIENCE) for member in (*workers, scheduler)] == [0, 0, 0]


@pytest.mark.services
def test_jobs_wait_for_a_worker_and_clocks_for_a_web_process(cluster):
    web = cluster.web()
    al, bo = web.players(2)
    clocked, _ = start_past_setup(al, bo)
    match = al.create(bots=["easy"])
    if match["legal_steps"]:
        al.idle(match)
    assert not al.view(match)["legal_steps"]
    stranger = web.run("worker", ANTSITE_SECRET_KEY="a different one")
    assert "same ANTSITE_SECRET_KEY" in only_line(stranger)
    worker = cluster.launch("worker")
    wait_for(lambda: al.view(match)["legal_steps"])

    web.kill()
    wait_for(lambda: "every clock is stopped" in worker.output)
    soon = "UPDATE games_match SET deadline = now() + '2s' WHERE id = %s RETURNING deadline"
    deadline = sql(cluster, soon, clocked["id"])
    wait_for(lambda: sql(cluster, "SELECT now()") > deadline + timedelta(seconds=2))
    assert sql(cluster, "SELECT status FROM games_match WHERE id = %s", clocked["id"]) == "active"


@pytest.mark.services
@pytest.mark.parametrize("workers", ["1", "2"])
def test_a_web_process_does_not_start_the_clocks_until_it_can_answer(cluster, tmp_path, workers):
    loading = tmp_path / "loading"
    (tmp_path / "slow.py").write_text("from antsite.settings import *\nROOT_URLCONF = 'slow_urls'")
    (tmp_path / "slow_urls.py").write_text(
        "import pathlib, time\n"
        "from antsite.urls import *\n"
        f"pathlib.Path('{loading}').touch()\n"
        f"while not pathlib.Path('{loading}').read_text(): time.sleep(0.1)\n"
    )
    slow = {"DJANGO_SETTINGS_MODULE": "slow", "PYTHONPATH": str(tmp_path)}
    cluster.launch("serve", "--only", "web", "--port", "0", "--workers", workers, **slow)
    with redis.Redis.from_url(cluster.env["REDIS_URL"]) as broker:
        wait_for(loading.exists)
        assert not broker.exists("antsite:web")
        loading.write_text("done")
        wait_for(lambda: broker.exists("antsite:web"))
