"""Idle connections are checked together, with the same answers as one by one."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import InMemoryChannelLayer
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client
from django.utils import timezone
from oauth2_provider.models import AccessToken

from accounts.models import ApiToken, User
from accounts.tokens import digest, issue_token
from games.actions.integrations.feed import Wait, read_feed
from games.models import FeedEvent
from games.sockets import batching, events
from games.sockets.identity import Credential
from games.sockets.idle import Reader, good_credentials, readers_up_to_date


def token(user, scopes=None, expires_at=None):
    return Credential(digest(issue_token(user, "a", scopes, expires_at)))


def session(user):
    (client := Client()).force_login(user)
    return Credential(digest(client.session.session_key), client.session.session_key)


def app_token(user, secret, scope="read", hours=1):
    expires = timezone.now() + timedelta(hours=hours)
    AccessToken.objects.create(user=user, token=secret, scope=scope, expires=expires)
    return Credential(digest(secret))


def test_credentials_get_the_same_answers_together_as_alone(
    al, bo, cy, django_assert_max_num_queries
):
    now, hour = timezone.now(), timedelta(hours=1)
    good = [token(al.user), token(al.user, ["read"], now + hour), token(cy.user)]
    good += [session(al.user), app_token(al.user, "good")]
    void = [token(al.user, ["play"]), token(al.user, None, now - hour), Credential("spent")]
    void += [app_token(al.user, "blind", "play"), app_token(al.user, "old", hours=-1)]
    void += [token(bo.user), session(bo.user), app_token(bo.user, "closed"), session(cy.user)]
    void += [expired := session(al.user), Credential("gone", "gone")]
    Session.objects.filter(pk=expired.session_key).update(expire_date=now - hour)
    User.objects.filter(pk=bo.user.pk).update(is_active=False)
    User.objects.filter(pk=cy.user.pk).update(password="changed")

    with django_assert_max_num_queries(4):
        assert good_credentials(good + void) == set(good)
    assert [each for each in good + void if each.access(is_use=False)] == good


def test_a_reader_is_behind_whether_or_not_the_event_is_numbered(al, bo):
    own, other = (Reader(token(each.user), each.user.pk, 0) for each in (al, bo))
    assert readers_up_to_date([own, other]) == {own, other}
    bo.create(invite=["al"])
    assert readers_up_to_date([own, other]) == {other}
    caught_up = own._replace(cursor=read_feed(own.user_id, 0)[1])
    assert readers_up_to_date([own, caught_up]) == {caught_up}


@pytest.fixture
def hurried(monkeypatch):
    """Database work runs on the test's own connection, and no timer is long."""

    async def here(work):
        return await sync_to_async(work)()

    monkeypatch.setattr(batching, "in_database_thread", here)
    monkeypatch.setattr(events, "in_database_thread", here)
    monkeypatch.setattr(events, "get_channel_layer", InMemoryChannelLayer)  # deaf to the site
    monkeypatch.setattr(events, "stop_signal", asyncio.Event)
    monkeypatch.setattr(batching, "_GATHER_SECONDS", 0.01)
    monkeypatch.setattr(events, "_LOOK_AGAIN_SECONDS", 0.02)


def test_many_questions_are_one_test_and_a_failure_vouches_for_none(hurried):
    batches = []

    def evens(keys):
        batches.append(keys)
        if 0 in keys:
            raise OperationalError
        return {key for key in keys if key % 2 == 0}

    async def ask(*keys):
        return await asyncio.gather(*map(batching.BatchedCheck(evens).passes, keys))

    assert async_to_sync(ask)(1, 2, 2) == [False, True, True]
    assert async_to_sync(ask)(0, 2) == [False, False]
    assert batches == [{1, 2}, {0, 2}]


def test_a_stream_finds_an_event_and_a_revocation_that_nobody_announced(al, hurried, monkeypatch):
    looks, look = [], events._look
    monkeypatch.setattr(events, "_look", lambda *args: looks.append(args) or look(*args))
    add = partial(FeedEvent.objects.create, user=al.user, type="invited", at=timezone.now())

    async def follow():
        pages = events._pages(Wait(al.user.pk, digest(al.token), None, 0, 3600, True))
        async with asyncio.timeout(60):
            assert [await anext(pages) for _ in range(8)] == [([], 0)] * 8
            assert len(looks) <= 2  # on opening, and on beginning to listen
            await sync_to_async(add)()
            while not (page := await anext(pages))[0]:
                pass
            await sync_to_async(ApiToken.objects.all().delete)()
            assert not any([found async for found, _ in pages])
        return page

    found, cursor = async_to_sync(follow)()
    assert ([event.type for event in found], cursor) == (["invited"], 1)
