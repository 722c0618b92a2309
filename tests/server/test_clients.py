"""Waiting for events, tickets and webhooks, on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, contextmanager
from itertools import pairwise

import psycopg
import pytest
from standardwebhooks import Webhook
from websockets.exceptions import ConnectionClosed

from tests.support.client import start
from tests.support.site import RemotePlayer, next_frame, running_site, wait_for

SHORT_LIVED = """
from datetime import timedelta
from django.utils import timezone
from accounts.tokens import issue_token
soon = timezone.now() + timedelta(seconds=8)
print(issue_token(User.objects.get(username="{name}"), "short", None, soon))
"""


@pytest.fixture(scope="module")
def rival(site):
    return site.players(1)[0]


@contextmanager
def stream(site, query="", **headers):
    """Yields each event of it."""
    with site.http.stream(
        "GET", f"{site.url}/api/v1/events/stream{query}", headers=headers
    ) as answer:
        assert answer.headers["Content-Type"] == "text/event-stream"
        yield (json.loads(line[6:]) for line in answer.iter_lines() if line.startswith("data: "))


def bearer(player):
    return {"Authorization": f"Bearer {player.token}"}


def with_scopes(player, *scopes):
    made = player.post("/me/tokens", {"label": "a", "scopes": scopes}, 201)
    narrow = RemotePlayer(player.site, player.name, made["token"])
    narrow.revoke = lambda: player.delete(f"/me/tokens/{made['id']}")
    return narrow


def test_every_client_of_an_account_gets_every_event_and_can_resume(site, rival):
    (me,) = site.players(1)
    assert me.get("/events?wait=0.2") == {"results": [], "cursor": "0"}
    with (
        ThreadPoolExecutor(2) as pool,
        stream(site, **bearer(me)) as one,
        stream(site, **bearer(me)) as two,
    ):
        polls = [pool.submit(me.get, "/events?after=0&wait=50") for _ in range(2)]
        tables = [rival.create(invite=[me.name])["id"]]
        firsts = [next(one), next(two), *(poll.result()["results"][0] for poll in polls)]
        assert [event["match"] for event in firsts] == tables * 4
    tables += [rival.create(invite=[me.name])["id"] for _ in range(2)]
    with stream(site, "?after=0", **bearer(me), **{"Last-Event-ID": firsts[0]["id"]}) as resumed:
        assert [next(resumed)["match"] for _ in range(2)] == tables[1:]


def test_waiting_holds_no_thread_and_no_connection(site, rival):
    (me,) = site.players(1)
    with ExitStack() as held:
        streams = [held.enter_context(stream(site, **bearer(me))) for _ in range(40)]
        rival.create(invite=[me.name])
        assert [next(each)["type"] for each in streams] == ["invited"] * 40
        if url := site.env["DATABASE_URL"]:
            with psycopg.connect(url, autocommit=True) as database:
                count = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()"
                assert database.execute(count).fetchone()[0] < 30


def test_a_ticket_works_once_and_its_socket_and_stream_end_with_the_token(site, rival):
    (me,) = site.players(1)
    match, token = start(me, rival)[0], with_scopes(me, "read")
    for_socket, for_stream = (token.post("/tickets", expect=201)["ticket"] for _ in range(2))
    path = f"/ws/matches/{match['id']}?ticket={for_socket}"
    with (
        site.connect(path, Origin="https://app.test") as socket,
        stream(site, f"?ticket={for_stream}") as events,
    ):
        assert next_frame(socket)["match"]["state"]["hand"]
        with site.connect(path) as again:
            assert next_frame(again)["match"]["state"]["hand"] is None
        RemotePlayer(site).get(f"/events?ticket={for_stream}", 401)
        token.revoke()
        with pytest.raises(ConnectionClosed, match="4401"):
            next_frame(socket)
        assert next(iter(list(events)))["type"] == "match_started"
    assert for_socket not in site.output


def test_a_socket_keeps_to_its_tokens_scopes(site, rival):
    (me,) = site.players(1)
    match, _ = start(me, rival)
    with with_scopes(me, "play").socket(match) as blind:
        assert next_frame(blind)["match"]["state"]["hand"] is None
    race, reader = start(me, rival, game="speedy_ants")[0], with_scopes(me, "read")
    with reader.socket(race) as socket:
        socket.send('{"type": "ready"}')
        while (frame := next_frame(socket))["type"] != "error":
            pass
        assert (frame["code"], me.view(race)["state"]["ready"]) == ("forbidden", [])


def test_a_socket_closes_when_its_token_expires(site, rival):
    (me,) = site.players(1)
    match, _ = start(me, rival)
    token = site.shell(SHORT_LIVED.format(name=me.name)).strip()
    with RemotePlayer(site, me.name, token).socket(match) as socket:
        assert next_frame(socket)["match"]["you"] is not None
        with pytest.raises(ConnectionClosed, match="4401"):
            next_frame(socket)


def test_waiting_is_capped_and_a_server_that_stops_ends_it_properly(tmp_path):
    with running_site(tmp_path, env={"ANTSITE_RATE_LIMITS": "on"}) as site, ExitStack() as held:
        (me,) = site.players(1)
        streams = [held.enter_context(stream(site, **bearer(me))) for _ in range(19)]
        polls = [
            held.enter_context(ThreadPoolExecutor(1)).submit(me.call, "GET", "/events?wait=50")
            for _ in range(2)
        ]
        assert next(as_completed(polls)).result().status_code == 429
        site.process.terminate()
        assert sorted(poll.result().status_code for poll in polls) == [200, 429]
        assert [list(each) for each in streams] == [[]] * 19


@pytest.mark.services
def test_two_processes_share_limits_and_wake_each_other_and_celery_sends_webhooks(
    tmp_path, receiver
):
    env = {"ANTSITE_RATE_LIMITS": "on", "ANTSITE_OUTBOUND_ALLOW": "127.0.0.1"}
    with running_site(tmp_path, "--workers", "2", env=env) as site, ExitStack() as held:
        me, other = site.players(2)
        hook = me.post("/webhooks", {"url": receiver.url}, 201)
        streams = [held.enter_context(stream(site, **bearer(me))) for _ in range(8)]
        table = other.create(invite=[me.name])
        assert {next(each)["match"] for each in streams} == {table["id"]}
        wait_for(lambda: receiver.requests)
        assert Webhook(hook["secret"]).verify(*receiver.requests[0])["data"]["match"] == table["id"]

        answers = [other.call("GET", "/me", headers={"Connection": "close"}) for _ in range(12)]
        left = [int(answer.headers["RateLimit-Remaining"]) for answer in answers]
        assert sum(after != before - 1 for before, after in pairwise(left)) <= 1  # a new minute
