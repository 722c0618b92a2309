"""A site whose own PostgreSQL and Redis are taken away, and given back."""

import signal
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import psycopg
import pytest
import redis
from websockets.exceptions import ConnectionClosed

from scripts.with_services import find_postgres, postgres_server, redis_server
from tests.production.cluster import frozen, running_cluster, sign_up, submit
from tests.support.client import start_past_setup
from tests.support.site import PATIENCE, next_frame, wait_for

pytestmark = pytest.mark.services


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with postgres_server(find_postgres()) as database, redis_server() as broker:
        env = {"DATABASE_URL": database.url, "REDIS_URL": broker.url, "ANTSITE_RATE_LIMITS": "on"}
        with running_cluster(tmp_path_factory.mktemp("outages"), env) as cluster:
            site = cluster.machine()
            site.start()
            yield SimpleNamespace(site=site, database=database, broker=broker)


@pytest.fixture
def browser():
    with httpx.Client(trust_env=False, timeout=PATIENCE) as client:
        yield client


def readiness(site):
    return site.http.get(f"{site.url}/readyz")


def await_recovery(site):
    wait_for(lambda: readiness(site).json()["status"] == "ok")
    (player,) = site.players(1)
    match = player.create(bots=["easy"])
    wait_for(lambda: player.view(match)["legal_steps"])
    player.idle(match)
    wait_for(lambda: player.view(match)["legal_steps"])  # so jobs run
    assert "Traceback" not in site.output, site.output


def test_without_the_database_everything_is_refused_until_it_is_back(world, browser):
    site = world.site
    match, (first, second) = start_past_setup(*site.players(2))
    sign_up(site, browser, "reader")
    with second.socket(match) as kept_open:
        next_frame(kept_open)
        world.database.stop(signal.SIGQUIT)
        try:
            with ThreadPoolExecutor(24) as crowd:
                answers = list(crowd.map(lambda _: first.call("GET", "/me"), range(96)))
            assert {(a.status_code, a.headers["Retry-After"]) for a in answers} == {(503, "5")}
            assert first.play(match, match["legal_steps"][:1], 503)["code"] == "unavailable"
            for path in ("/lobby/", "/accounts/login/", f"/matches/{match['id']}/", "/admin/"):
                page = browser.get(site.url + path)
                assert (page.status_code, page.headers["Retry-After"]) == (503, "5"), path
                assert "cannot reach its database" in page.text
            with first.socket(match) as socket, pytest.raises(ConnectionClosed) as closed:
                socket.recv(PATIENCE)
            assert closed.value.rcvd.code == 1013
            assert site.http.get(f"{site.url}/healthz").status_code == 503
            ready = readiness(site)
            assert (ready.status_code, ready.json()["checks"]["database"]) == (503, "down")
        finally:
            world.database.start()
        await_recovery(site)
        first.idle(match)
        wait_for(lambda: next_frame(kept_open)["match"]["turn"] == match["turn"] + 1)
    assert 1 <= site.output.count("The database is not answering") <= 3
    assert "Service Unavailable" not in site.output
    assert "accepts no connection" not in site.output  # which a request that waited would say


def test_a_frozen_database_holds_no_request(world):
    site = world.site
    match, (first, _) = start_past_setup(*site.players(2))
    with frozen(world.database):
        with ThreadPoolExecutor(24) as crowd:
            answers = list(crowd.map(lambda _: first.call("GET", "/me"), range(96)))
        assert {(a.status_code, a.headers["Retry-After"]) for a in answers} == {(503, "5")}
        assert site.http.get(f"{site.url}/healthz").status_code == 503
    await_recovery(site)
    first.idle(match)


def test_a_long_wait_for_a_database_that_answers_is_not_cut(world):
    match, (first, _) = start_past_setup(*world.site.players(2))
    with ThreadPoolExecutor(1) as thread, psycopg.connect(world.database.url) as other:

        def sessions():
            other.execute("SELECT pg_stat_clear_snapshot()")
            return other.execute("SELECT sum(sessions) FROM pg_stat_database").fetchone()[0]

        other.execute("SELECT FROM games_match WHERE id = %s FOR UPDATE", [match["id"]])
        turn, before = thread.submit(first.idle, match), sessions()
        wait_for(lambda: turn.done() or sessions() >= before + 3)  # the watchdog's questions
        other.commit()
        turn.result()
    assert first.view(match)["turn"] == match["turn"] + 1


@pytest.mark.parametrize("how", ["frozen", "stopped"])
def test_without_redis_people_play_on(world, browser, how):
    site, broker = world.site, world.broker
    match, (first, second) = start_past_setup(*site.players(2))
    sign_up(site, browser, how)
    browser.cookies.clear()
    login = f"{site.url}/accounts/login/"
    if how == "frozen":
        broker.process.send_signal(signal.SIGSTOP)
    else:
        broker.stop(signal.SIGKILL)
    with second.socket(match) as socket:
        try:
            assert next_frame(socket)["match"]["turn"] == match["turn"]
            first.idle(match)
            guesses = [submit(browser, login, login=f"{how}2", password="x") for _ in range(6)]
            assert ["Too many" in guess.text for guess in guesses] == [False] * 5 + [True]
            assert submit(browser, login, login=how, password="tunnel-vision").status_code == 302
            assert browser.get(f"{site.url}/matches/").status_code == 200
            assert second.get("/events")["results"]
            ready = readiness(site)
            assert ready.status_code == 200
            assert (ready.json()["status"], ready.json()["checks"]["redis"]) == ("degraded", "down")
            assert next_frame(socket)["match"]["turn"] == match["turn"] + 1
        finally:
            if how == "frozen":
                broker.process.send_signal(signal.SIGCONT)
            else:
                broker.start()
        await_recovery(site)
        with redis.Redis.from_url(broker.url) as client:
            wait_for(lambda: client.pubsub_channels(f"*match.{match['id']}"))
        first.say(match, "Back again")  # which reaches a socket through Redis alone
        wait_for(lambda: next_frame(socket)["type"] == "chat")
