"""The limits on sockets, through the real consumers."""

import json
from collections import Counter

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.core.cache import cache

from accounts.tokens import issue_token
from games.sockets import crowding
from games.sockets.routes import router
from tests.support.client import Player
from tests.support.event import Event
from tests.support.openapi import check_frame

pytestmark = [pytest.mark.once, pytest.mark.django_db(transaction=True)]


async def connect(path, address, token=None):
    headers = [(b"authorization", f"Bearer {token}".encode())] if token else []
    scope = {"type": "websocket", "path": path, "query_string": b"", "client": (address, 1)}
    socket = ApplicationCommunicator(router, {**scope, "headers": headers})
    await socket.send_input({"type": "websocket.connect"})
    assert (await socket.receive_output(60))["type"] == "websocket.accept"
    socket.first = json.loads((await socket.receive_output(60))["text"])
    check_frame(path, "server", socket.first)
    return socket


async def close(socket):
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(60)


def test_an_account_and_an_address_each_have_a_limit_of_their_own(monkeypatch):
    monkeypatch.setattr(crowding, "FOR_AN_ACCOUNT", 2)
    monkeypatch.setattr(crowding, "FOR_AN_ADDRESS", 1)
    monkeypatch.setattr(crowding, "_held", Counter())
    cache.clear()
    al, bo = Player("al"), Player("bo")
    match, event = f"/ws/matches/{al.create()['id']}", f"/ws/tournaments/{Event(al, []).id}"
    als, bos = (issue_token(each.user, "a", None, None) for each in (al, bo))

    async def crowd():
        callers = [(match, "2001:db8::1", None), (match, "2001:db8:1::1", None)]
        callers += [(path, "2001:db8::1", als) for path in ("/ws/me", event)]
        held = [await connect(*each) for each in [*callers, (match, "2001:db8::1", bos)]]
        assert "error" not in [socket.first["type"] for socket in held]
        for token, whose in [(als, "account has 2"), (None, "network has 1")]:
            refused = await connect(match, "2001:db8::2", token)
            assert refused.first["code"] == "too_many_sockets"
            assert whose in refused.first["detail"]
            assert (await refused.receive_output(60))["code"] == 4429
            await close(refused)
        await close(held.pop(2))
        held.append(await connect(match, "2001:db8::1", als))
        assert held[-1].first["type"] == "snapshot"
        for socket in held:
            await close(socket)

    async_to_sync(crowd)()
    assert not crowding._held
