"""Each caller's share of a web process, by a clock that the tests move."""

import asyncio
import json
from itertools import chain
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.test import Client

from accounts.requests import ACCOUNT
from accounts.tokens import issue_token
from antsite.hosting import shares
from antsite.hosting.shares import Shares
from antsite.hosting.wsgi_threads import WSGIThreads
from games.actions import batches
from games.actions.tournaments import chores
from games.core import allowance as allowances
from games.core.allowance import BURST_SECONDS, Allowance
from games.errors import TooManySockets
from games.models import Chore
from games.sockets import crowding
from tests.production.calling import call_asgi
from tests.production.test_slow_readers import SCOPE
from tests.support.event import Event

pytestmark = pytest.mark.once


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, cpu=0, load=0)

    def go_on(seconds):
        clock.now += seconds
        clock.cpu += clock.load * seconds

    clock.sleep, clock.monotonic = go_on, lambda: clock.now
    clock.process_time = clock.thread_time = lambda: clock.cpu
    for module in (shares, batches, chores, allowances):
        monkeypatch.setattr(module, "time", clock)
    monkeypatch.setattr(allowances, "_found_used_up", {})
    return clock


def read(clock, allowance, seconds):
    """It is paid for in advance, and the next in line asks while it runs."""
    allowance.spend(seconds)
    for _ in range(2):
        clock.now += seconds / 2
        clock.cpu += seconds / 2 * (1 + clock.load)
        allowance.is_used_up()


@pytest.mark.parametrize(
    ("readers", "others", "share"), [(1, 0, 1), (1, 0.25, 0.5), (1, 0.9, 0.2), (5, 0.9, 0.04)]
)
def test_a_tireless_reader_gets_less_of_a_busier_process(clock, readers, others, share):
    everybody, clock.load, reads = [Allowance() for _ in range(readers)], others, 0
    while clock.now < 100:
        if ready := [each for each in everybody if not each.is_used_up()]:
            read(clock, ready[0], 0.02)
            reads += ready[0] is everybody[-1]
        else:
            clock.sleep(0.05)
    assert reads * 0.02 / clock.now == pytest.approx(share, rel=0.15)


def test_one_long_download_is_soon_forgiven(clock):
    allowance, clock.load = Allowance(), 0.9
    clock.sleep(60)
    clock.cpu += 60
    allowance.spend(60)
    assert allowance.is_used_up()
    clock.sleep(3)
    assert not allowance.is_used_up()


def test_only_the_heavy_readers_reads_wait_and_not_for_ever(clock, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(shares, "LONGEST_WAIT_SECONDS", 0.01)

    def site(environ, start_response):
        clock.cpu += 2 * BURST_SECONDS
        start_response("200 OK", [])
        return HttpResponse()

    async def visit():
        server, own = WSGIThreads(site, 1), SCOPE | {"path": "/", "client": ("2001:db8::1", 1)}
        changes = [{}, {"client": ("2001:db8::2", 1)}, {"method": "POST"}, {"path": "/static/a.js"}]
        changes.append({"client": ("2001:db8:1::1", 1)})
        return [await call_asgi(server, own | change) for change in changes]

    answers = asyncio.run(visit())
    assert [answer.status for answer in answers] == [200, 429, 200, 200, 200]
    refusal = json.loads(answers[1].body)
    assert refusal["code"] == "rate_limited"
    assert int(answers[1].headers[b"retry-after"]) == refusal["retry_after"]


def test_a_share_belongs_to_an_account_or_else_to_an_address(al, bo):
    def share_after(path, client=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        environ = (client or Client()).get(path, headers=headers).wsgi_request.META
        known.learn_from(environ)
        return known.of({name: value for name, value in environ.items() if name != ACCOUNT})

    known, browser, stranger = Shares(), Client(), Client()
    browser.force_login(al.user)
    stranger.cookies["sessionid"] = "made-up"
    als, bos = (issue_token(each.user, "a", None, None) for each in (al, bo))
    address, own = share_after("/api/v1/matches"), share_after("/api/v1/me", token=als)
    assert share_after("/tournaments/", browser) is own
    assert len({address, own, share_after("/api/v1/me", token=bos)}) == 3
    assert share_after("/tournaments/", stranger) is address
    assert share_after("/api/v1/me", token="made-up") is address


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("others", "rests"), [(0, 1), (0.9, 8)])
def test_a_batch_rests_longer_in_a_busy_process(clock, others, rests):
    with batches.giving_way():
        clock.load = 0.8
        clock.sleep(0.01)
        clock.load = others
    assert clock.now == pytest.approx(0.01 * (1 + rests))


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("others", "seconds_each", "sizes"),
    [(0, 0.01, [6, 6]), (0.4, 0.01, [2] * 6), (0.4, 0.6, [2, 2])],
)
def test_a_busy_process_does_chores_in_parts_and_not_for_long(
    clock, al, monkeypatch, others, seconds_each, sizes
):
    done = []

    def work(tournament, items, now):
        done.append(items)
        clock.sleep(seconds_each)

    monkeypatch.setattr(chores, "_allowance", Allowance())
    monkeypatch.setitem(chores._KINDS, "count", (work, 6))
    chore = Chore.objects.create(tournament_id=Event(al, []).id, kind="count", items=[*range(20)])
    clock.load = others
    clock.sleep(10)
    monkeypatch.setattr(clock, "thread_time", lambda: 0)
    chores.work_off(chore.tournament_id, None, most=2)
    assert [len(items) for items in done] == sizes
    assert [*chain(*done), *Chore.objects.get().items] == [*range(20)]


def test_sockets_open_in_a_burst_and_then_wait_but_not_for_ever(clock, monkeypatch, settings):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(crowding, "LONGEST_WAIT_SECONDS", 0.1)

    async def open_many(digest):
        opening = (crowding.wait_to_open(digest, {}) for _ in range(40))
        return await asyncio.gather(*opening, return_exceptions=True)

    try:
        for digest in ("one", "another"):
            outcomes = asyncio.run(open_many(digest))
            assert outcomes[:30] == [None] * 30
            assert all(isinstance(each, TooManySockets) for each in outcomes[31:])
    finally:
        crowding._line_of.cache_clear()
