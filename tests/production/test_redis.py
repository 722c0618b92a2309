"""Counting in the cache, and broadcasting with Redis and without."""

import asyncio
from queue import SimpleQueue
from threading import Event

import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache

from antsite.hosting.channel_layer import LocalLayer
from antsite.hosting.redis.client import redis_client
from antsite.hosting.redis.pipeline import run_commands
from games.outbound.broadcast import MOST_WAITING, publish
from tests.support.services import HAS_SERVICES
from tests.support.site import PATIENCE


@pytest.mark.services
def test_a_count_needs_its_key_and_keeps_its_expiry(fresh):
    with pytest.raises(ValueError, match="not found"):
        cache.incr("ants")
    cache.add("ants", 1, timeout=60)
    assert (cache.incr("ants"), cache.incr("ants", 5), cache.get("ants")) == (2, 7, 7)
    assert 0 < redis_client().ttl(cache.make_key("ants")) <= 60


@pytest.mark.services
def test_a_connection_that_was_cut_is_replaced(fresh):
    cache.add("ants", 1)
    (own,) = run_commands([("CLIENT", "ID")])
    assert redis_client().client_kill_filter(_id=own) == 1
    assert cache.incr("ants") == 2


def test_messages_reach_their_group_in_order_and_a_socket_that_ends_leaves_it():
    async def until_subscribed(is_wanted):
        while HAS_SERVICES and bool(redis_client().pubsub_channels("*odd")) != is_wanted:
            await asyncio.sleep(0.01)

    async def hear():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add("odd", channel)
        await until_subscribed(True)
        for number in range(200):
            publish("odd" if number % 2 else "even", {"type": "number", "number": number})
        heard = [(await layer.receive(channel))["number"] for _ in range(100)]
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(layer.receive(channel), 0.01)
        assert "odd" not in layer.groups
        await until_subscribed(False)
        return heard

    assert asyncio.run(asyncio.wait_for(hear(), PATIENCE)) == list(range(1, 200, 2))


def test_a_socket_that_falls_behind_keeps_only_the_latest():
    async def hear():
        layer = LocalLayer()
        await layer.group_add("all", channel := await layer.new_channel())
        for number in range(150):
            await layer.group_send("all", {"number": number})
        return [(await layer.receive(channel))["number"] for _ in range(100)]

    assert asyncio.run(asyncio.wait_for(hear(), PATIENCE)) == list(range(50, 150))


def test_broadcasts_that_cannot_be_sent_do_not_pile_up(monkeypatch):
    batches, is_back = SimpleQueue(), Event()

    def stall(messages):
        batches.put([message["number"] for group, message in messages if group == "stalled"])
        is_back.wait(PATIENCE)

    monkeypatch.setattr(get_channel_layer(), "send_to_groups", stall)
    publish("stalled", {"number": -1})
    batches.get(timeout=PATIENCE)
    for number in range(MOST_WAITING + 10):
        publish("stalled", {"number": number})
    is_back.set()
    assert batches.get(timeout=PATIENCE) == list(range(10, MOST_WAITING + 10))
