"""One account's backlog does not delay another's work."""

import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from types import SimpleNamespace

import pytest
from django.utils import timezone

from accounts.models import User
from antsite.hosting import fair_pool
from antsite.hosting.fair_pool import FairPool
from games.actions import batches
from games.actions.integrations import feed, webhook_delivery
from games.actions.notices.mail_queue import send_next_mail
from games.actions.turn_based import bots
from games.models import FeedEvent, Match, Tournament
from games.outbound import jobs, smtp
from games.outbound.mail import send_invitation
from tests.support.site import PATIENCE, wait_for


@pytest.fixture
def gate():
    yield (gate := threading.Event())
    gate.set()


def test_accounts_take_turns_and_a_failure_ends_nobodys_line(gate):
    pool, done = FairPool(1, "test"), []
    pool.offer("a", lambda: gate.wait(PATIENCE) / 0)
    for job in ["a1", "a2", "a3", "b1", "b2", "c1"]:
        pool.offer(job[0], partial(done.append, job))
    gate.set()
    wait_for(lambda: not pool._lines)
    assert done == ["b1", "c1", "a1", "b2", "a2", "a3"]


def test_an_account_gets_one_thread_and_a_bounded_line(gate, monkeypatch):
    monkeypatch.setattr(fair_pool, "LONGEST_LINE", 3)
    pool, other = FairPool(2, "test"), threading.Event()
    assert [pool.offer("hog", gate.wait) for _ in range(5)] == [True] * 4 + [False]
    assert pool.offer("other", other.set)
    assert other.wait(PATIENCE)


def test_jobs_for_a_silent_broker_are_bounded(gate, monkeypatch, caplog):
    sent = []
    broker = SimpleNamespace(send_task=lambda _, args, **options: gate.wait() and sent.extend(args))
    monkeypatch.setattr(jobs, "current_app", broker)
    monkeypatch.setattr(jobs, "_room", threading.Semaphore(2))
    monkeypatch.setattr(jobs, "_sender", sender := ThreadPoolExecutor(1))
    for number in range(3):
        jobs.queue_job("task", number)
    gate.set()
    sender.submit(int).result()
    jobs.queue_job("task", 3)
    sender.shutdown()
    assert (sent, "too many jobs" in caplog.text) == ([0, 1, 3], True)


def test_a_sweep_takes_a_few_bot_turns_of_each_person(al, bo, cy, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_FOR_ONE", 2)
    monkeypatch.setattr(bots, "queue_bot_turn", lambda *job: shares.append(job[2]))
    User.objects.filter(pk=cy.user.pk).update(is_bot=True, owner=al.user)
    shares = []
    for player in (al, al, cy, cy, bo):
        match = player.create(bots=["easy"])
        Match.objects.filter(pk=match["id"]).update(bot_due_at=timezone.now())
    bots.requeue_lost_bot_turns(timezone.now())
    assert shares == [al.user.pk, bo.user.pk, al.user.pk]


def test_a_bot_accounts_webhooks_use_its_owners_share(al, bo, receiver, monkeypatch):
    monkeypatch.setattr(webhook_delivery, "queue_webhook", lambda *job: shares.append(job[2]))
    shares = []
    for player in (al, bo):
        hook = player.post("/webhooks", {"url": receiver.url}, 201)
        player.post(f"/webhooks/{hook['id']}/test", expect=202)
    User.objects.filter(pk=bo.user.pk).update(is_bot=True, owner=al.user)
    webhook_delivery.queue_due_webhooks(timezone.now())
    assert shares == [al.user.pk] * 2


def test_a_long_list_of_invitations_gives_way_to_a_short_one(al, bo, post_office, monkeypatch):
    sent = []
    monkeypatch.setattr(smtp, "send", lambda to, _: sent.append(to[0]) or smtp.SendResult.SENT)
    for director, count in [(al, 3), (bo, 1)]:
        for number in range(count):
            event = Tournament(director=director.user, game="antsy")
            send_invitation(f"{director.name}{number}@example.org", event)
    while send_next_mail(timezone.now()):
        pass
    assert sent == ["b", "a", "a", "a"]


def test_a_long_unread_feed_is_numbered_in_batches(al, monkeypatch):
    monkeypatch.setattr(feed, "_NUMBERED_AT_ONCE", 2)
    FeedEvent.objects.bulk_create(FeedEvent(user=al.user, at=timezone.now()) for _ in range(5))
    assert feed.number_events(al.user.pk) == 5
    assert [event.number for event in FeedEvent.objects.order_by("pk")] == [1, 2, 3, 4, 5]
