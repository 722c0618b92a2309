"""Turns that arrive together share a transaction, and nobody can tell from the outside."""

import asyncio
import json
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from accounts.tokens import issue_token
from antsite.hosting import wsgi_threads
from antsite.hosting.body_limit import BodyLimit
from games.actions import limits
from games.actions.matches.change import Change
from games.antsy.rules.position import position_to_json
from games.api import base, turn_batches
from games.models import FeedEvent, Match, Notice, Turn
from games.queries.history import position_after
from games.queries.match import load_match
from tests.production.calling import call_asgi
from tests.support.client import Player, holding, start, start_past_setup
from tests.support.site import PATIENCE, wait_for

SETTLE = [{"do": "settle", "hill": "north"}]


def request(player, match, steps=SETTLE, scheme="http", body=None, **headers):
    sent = {
        "host": "localhost",
        "authorization": f"Bearer {player.token}",
        "content_type": "application/json",
    }
    scope = {
        "method": "POST",
        "path": f"/api/v1/matches/{match['id']}/turns",
        "scheme": scheme,
        "server": ("127.0.0.1", 8000),
        "client": ("127.0.0.1", 5000),
        "http_version": "1.1",
        "query_string": b"",
        "headers": [
            (k.replace("_", "-").encode(), v.encode()) for k, v in (sent | headers).items()
        ],
    }
    return scope, body or json.dumps({"turn": match["turn"], "steps": steps}).encode()


class Server:
    """The site's HTTP stack, noting what is batched and what goes through Django."""

    def __init__(self, monkeypatch):
        self.batches, self.unbatched = [], []
        monkeypatch.setattr(wsgi_threads, "answer_turns", self._answer_turns)

    def send(self, *requests):
        async def all_at_once():
            app = BodyLimit(wsgi_threads.WSGIThreads(self._django, 2), 10_000)
            calls = asyncio.gather(*(call_asgi(app, *each) for each in requests))
            return await asyncio.wait_for(calls, PATIENCE)

        self.batches.clear(), self.unbatched.clear()
        return asyncio.run(all_at_once())

    def statuses(self, *requests):
        return [answer.status for answer in self.send(*requests)]

    def _django(self, environ, start_response):
        self.unbatched.append(environ["PATH_INFO"].split("/")[-2])
        return WSGIHandler()(environ, start_response)

    def _answer_turns(self, requests):
        self.batches.append(len(requests))
        return turn_batches.answer_turns(requests)


@pytest.fixture
def server(transactional_db, time, monkeypatch):
    return Server(monkeypatch)


def tables(count):
    """Each is its mover and their match."""
    started = [start(Player(f"al{n}"), Player(f"bo{n}")) for n in range(count)]
    return [(seated[0], match) for match, seated in started]


def stored(match):
    """All that a turn writes, but for numbers that are drawn for each row."""
    rows = [Match.objects.filter(pk=match["id"])]
    rows += [model.objects.filter(match=match["id"]) for model in (Turn, Notice, FeedEvent)]
    drawn = dict.fromkeys(["id", "public_id"])
    return [[row | drawn for row in each.order_by("pk").values()] for each in rows]


@pytest.mark.parametrize(
    "how", [{}, {"scheme": "https", "origin": "https://app.test", "accept_language": "en"}]
)
def test_a_batch_answers_and_stores_just_what_the_view_does(server, settings, how):
    settings.SECURE_HSTS_SECONDS = 60
    playing = tables(3)
    models = (Match, Turn, Notice, FeedEvent)
    before = [list(model.objects.all()) for model in models]

    def play(**more):
        cache.clear()
        answers = server.send(*(request(*table, **how, **more) for table in playing))
        assert [answer.status for answer in answers] == [201] * 3
        return answers, [stored(match) for _, match in playing]

    together = play()
    assert (server.batches, server.unbatched) == ([3], [])
    for model, rows in zip(models, before, strict=True):
        model.objects.exclude(pk__in=[row.pk for row in rows]).delete()
        for row in rows:
            row.save()
    assert play(cookie="any=thing") == together
    assert server.batches == []


def test_a_refusal_is_left_to_the_view_and_harms_nobody_else(server):
    (al, match), good = tables(2)
    reader = holding(issue_token(al.user, "reads", ["read"]))
    expired = holding(issue_token(al.user, "old", expires_at=timezone.now() - timedelta(1)))
    banned, rival = Player("banned"), holding(issue_token(User.objects.get(username="al1"), "t"))
    User.objects.filter(username="banned").update(is_active=False)
    refusals = [
        (401, request(holding("wrong"), match)),
        (401, request(expired, match)),
        (401, request(banned, match)),
        (403, request(reader, match)),
        (403, request(rival, match)),
        (404, request(al, {**match, "id": "0" * 12})),
        (409, request(al, {**match, "turn": 1})),
        (400, request(al, {**match, "turn": -1})),
        (400, request(al, match, [{"do": "dance"}])),
        (400, request(al, match, body=b"\xff")),
        (400, request(al, match, body=b'{"turn": 0, "steps": [{"do": "\\ud800"}]}')),
        (400, request(al, match, host="elsewhere.test")),
        (400, request(al, match, content_type="text/plain")),
        (422, request(al, match, SETTLE * 2)),
    ]
    statuses = server.statuses(*(sent for _, sent in refusals), request(*good))
    assert statuses == [*(status for status, _ in refusals), 201]
    assert good[1]["id"] not in server.unbatched
    assert al.view(match) == match


def test_a_turn_sent_twice_at_once_is_played_once_and_counted_twice(server):
    ((al, match),) = tables(1)
    cache.clear()
    answers = server.send(request(al, match), request(al, match))
    left = [(answer.status, answer.headers[b"ratelimit-remaining"]) for answer in answers]
    assert (left, Turn.objects.count()) == ([(201, b"1199"), (200, b"1198")], 1)


@pytest.mark.parametrize("name", ["ACCOUNT_REQUESTS", "ADDRESS_REQUESTS"])
def test_a_turn_past_a_rate_limit_is_not_played(server, monkeypatch, name):
    (table,) = tables(1)
    monkeypatch.setattr(limits, name, getattr(limits, name)._replace(most=0))
    monkeypatch.setattr(base, "flooding", flooding := deque())
    monkeypatch.setattr(turn_batches, "flooding", flooding)
    assert server.statuses(request(*table)) == server.statuses(request(*table)) == [429]
    assert server.batches == ([1] if name == "ACCOUNT_REQUESTS" else [])
    assert not Turn.objects.exists()


def test_a_kept_position_is_not_used_once_the_match_has_moved_on(server):
    match, (first, second) = start_past_setup(Player("al"), Player("bo"))
    for mover in (first, second, None, second, first):
        if mover is None:
            first.idle(match)  # as another process would
            continue
        seen = mover.view(match)
        (answer,) = server.send(request(mover, seen, seen["legal_steps"][:1]))
        assert (json.loads(answer.body), server.unbatched) == (mover.view(match), [])
    loaded = load_match(match["id"])
    assert position_after(loaded, 7) == loaded.position


def test_the_last_turn_ends_its_match(server):
    match, (first, second) = start_past_setup(Player("al"), Player("bo"))
    position = position_to_json(load_match(match["id"]).position) | {"round": 100}
    Match.objects.update(position=position)
    first.idle(match)
    match = second.view(match)
    (answer,) = server.send(request(second, match, match["legal_steps"][:1]))
    assert (json.loads(answer.body)["status"], server.unbatched) == ("finished", [match["id"]])


def test_a_fault_in_a_batch_leaves_each_turn_to_be_played_alone(server, monkeypatch, caplog):
    playing, save_all = tables(2), Change.save_all

    def fail(changes):
        save_all(changes)
        raise ZeroDivisionError

    monkeypatch.setattr(Change, "save_all", fail)
    assert server.statuses(*(request(*table) for table in playing)) == [201, 201]
    assert (Turn.objects.count(), "ZeroDivisionError" in caplog.text) == (2, True)


@pytest.mark.services
@pytest.mark.parametrize("held", [Match, Notice])
def test_a_turn_that_must_wait_holds_up_no_other(server, held):
    waiting, free = tables(2)
    for player in waiting[0].view(waiting[1])["players"]:
        notice = {"user_id": player["id"], "match_id": waiting[1]["id"]}
        Notice.objects.get_or_create(**notice, defaults={"at": timezone.now()})
    own = {"pk" if held is Match else "match": waiting[1]["id"]}
    with ThreadPoolExecutor(1) as elsewhere:
        with transaction.atomic():
            list(held.objects.select_for_update().filter(**own))
            sending = elsewhere.submit(server.statuses, request(*waiting), request(*free))
            wait_for(Turn.objects.exists)
            assert Turn.objects.get().match_id == free[1]["id"]
        assert sending.result() == [201, 201]
