"""The feed and webhooks, with time passed in."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Event as Signal

import pytest
from django.db import connection, transaction
from django.utils import timezone
from standardwebhooks import Webhook

from games.actions.integrations import webhook_delivery
from games.actions.integrations.feed import read_feed, store_events
from games.actions.pruning import prune
from games.models import FeedEvent
from tests.support.client import Player, start_with_turn_of
from tests.support.event import Event


def types(feed):
    return [event["type"] for event in feed["results"]]


def test_a_match_from_invitation_to_result(al, bo):
    assert bo.get("/events") == {"results": [], "cursor": "0"}
    match = al.create(invite=["bo"])
    invited = bo.get("/events")
    assert (types(invited), invited["results"][0]["match"]) == (["invited"], match["id"])
    if bo.join(match)["you"]:
        al.idle(match)
    al.resign(match)
    rest = bo.get(f"/events?after={invited['cursor']}")
    assert types(rest) == ["match_started", "your_turn", "match_finished"]
    assert bo.get("/events")["results"] == invited["results"] + rest["results"]
    assert bo.get(f"/events?after={rest['cursor']}") == {"results": [], "cursor": rest["cursor"]}
    for bad in ("after=99", "after=x", "after=-1", "wait=-1", "wait=soon"):
        bo.get(f"/events?{bad}", 400)


def test_a_tournament_has_events_too(time, al, bo, cy):
    event = Event(al, [cy], rounds=1)
    (
        event.order("invitations", list="bo"),
        event.join(bo),
        event.order("start"),
        event.play_out(time),
    )
    feed = bo.get("/events")
    assert [kind for kind in types(feed) if kind != "your_turn"] == [
        *["tournament_invited", "match_started", "tournament_round"],
        *["match_finished", "tournament_ended"],
    ]
    assert {each["tournament"] for each in feed["results"]} == {event.id}


def test_a_cursor_that_has_missed_pruned_events_expires(time, al, bo):
    al.create(invite=["bo"])
    cursor = bo.get("/events")["cursor"]
    time.passes(days=31), prune(time.now)
    assert bo.get(f"/events?after={cursor}")["results"] != []  # the table closed, much later
    time.passes(days=31), al.create(invite=["bo"]), prune(time.now)
    assert bo.get(f"/events?after={cursor}", 410)["code"] == "cursor_expired"
    assert types(bo.get("/events")) == ["invited"]


@pytest.mark.services
def test_an_event_that_commits_late_is_not_skipped(transactional_db):
    user, inserted, may_commit = Player("al").user, Signal(), Signal()

    def commit_late():
        with transaction.atomic():
            store_events([FeedEvent(user=user, type="invited", at=timezone.now())])
            inserted.set(), may_commit.wait(60)
        connection.close()

    with ThreadPoolExecutor(1) as pool:
        late = pool.submit(commit_late)
        inserted.wait(60)
        store_events([FeedEvent(user=user, type="your_turn", at=timezone.now())])
        (first,), cursor = read_feed(user.pk, None)
        may_commit.set(), late.result()
    (second,), _ = read_feed(user.pk, cursor)
    assert (first.type, second.type, second.pk < first.pk) == ("your_turn", "invited", True)


@pytest.fixture
def hook(time, receiver, al, bo):
    """al's, made after an event that it must not be sent."""
    time.now = datetime.now(UTC)  # signatures are dated
    bo.create(invite=["al"])
    return al.post("/webhooks", {"url": receiver.url}, 201)


def sent(receiver):
    return [json.loads(body)["type"] for body, _ in receiver.requests]


def test_events_arrive_in_order_and_signed(time, receiver, hook, al, bo):
    bo.resign(start_with_turn_of(al, bo))
    time.passes(seconds=1), time.passes(seconds=1)
    verified = [Webhook(hook["secret"]).verify(*request)["data"] for request in receiver.requests]
    assert verified == al.get("/events")["results"][1:]
    assert "secret" not in al.get("/webhooks")["results"][0]


@pytest.mark.parametrize("status", [429, 503])
def test_a_webhook_is_left_alone_for_as_long_as_it_asks(time, receiver, hook, bo, status):
    receiver.status, receiver.retry_after = status, "600"
    bo.create(invite=["al"])
    time.passes(seconds=1), time.passes(seconds=599)
    assert len(receiver.requests) == 1
    time.passes(seconds=1)
    assert len(receiver.requests) == 2


def test_a_webhook_can_want_only_some_types(time, receiver, al, bo):
    al.post("/webhooks", {"url": receiver.url, "types": ["match_finished"]}, 201)
    bo.resign(start_with_turn_of(al, bo))
    time.passes(seconds=1)
    assert sent(receiver) == ["match_finished"]


def test_failures_back_off_then_disable_it_and_enabling_catches_up(time, receiver, hook, al, bo):
    receiver.status, path = 307, f"/webhooks/{hook['id']}"
    bo.create(invite=["al"]), time.passes(seconds=0)
    for tries, seconds in enumerate(webhook_delivery.RETRY_SECONDS, 1):
        time.passes(seconds=seconds - 1)
        assert len(receiver.requests) == tries
        time.passes(seconds=1)
    time.passes(days=1)
    assert len({headers["webhook-id"] for _, headers in receiver.requests}) == 1
    assert [d["status"] for d in al.get(f"{path}/deliveries")["results"]] == [307] * 9
    assert not al.get("/webhooks")["results"][0]["active"]

    receiver.status, receiver.requests[:] = 200, []
    al.post(f"{path}/test", expect=202), time.passes(seconds=1)
    al.call("PATCH", path, {"active": True}, expect=200), time.passes(seconds=1)
    assert sent(receiver) == ["test", "invited", "webhook_disabled"]


def test_the_address_is_checked_on_adding_and_on_sending(
    time, settings, receiver, hook, al, browser
):
    settings.OUTBOUND_ALLOW = []
    assert "public internet" in al.post("/webhooks", {"url": "https://127.0.0.1/"}, 400)["detail"]
    al.post(f"/webhooks/{hook['id']}/test", expect=202), time.passes(seconds=1)
    assert al.get(f"/webhooks/{hook['id']}/deliveries")["results"][0]["error"] == "address_refused"
    assert (
        receiver.requests,
        "Not a public address" in browser.get("/accounts/webhooks/").text,
    ) == ([], True)


def test_a_job_that_runs_twice_or_late_sends_once(time, monkeypatch, receiver, hook, al, bo):
    jobs = []
    monkeypatch.setattr(webhook_delivery, "queue_webhook", lambda *job: jobs.append(job[:2]))
    bo.create(invite=["al"])
    time.passes(seconds=1), time.passes(seconds=59), time.passes(seconds=1)
    assert len(jobs) == 2
    for job in jobs * 2:
        webhook_delivery.deliver_webhook(*job, timezone.now)
    assert sent(receiver) == ["invited"]


def test_a_receiver_that_is_gone_is_disabled_at_once(time, receiver, hook, al, bo):
    receiver.status = 410
    bo.create(invite=["al"]), time.passes(seconds=1)
    assert not al.get("/webhooks")["results"][0]["active"]
