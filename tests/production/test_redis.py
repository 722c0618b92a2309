"""Counting in the cache, and broadcasting with Redis and without."""

import asyncio
from queue import SimpleQueue
from threading import Event

import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache

from antsite.hosting.channel_layer import LocalLayer
from antsite.hosting.redis import channel_layer
from antsite.hosting.redis.channel_layer import MOST_UNSENT, RedisLayer
from antsite.hosting.redis.client import redis_client
from antsite.hosting.redis.pipeline import run_commands
from games.outbound.broadcast import publish
from tests.support.services import HAS_SERVICES
from tests.support.site import PATIENCE


def test_counts_rise_together_and_a_key_keeps_its_first_expiry(fresh):
    assert cache.count([("ants", 60)]) == [1]
    assert cache.count([("bugs", 600), ("ants", 600), ("ants", 600)]) == [1, 2, 3]
    if HAS_SERVICES:
        ants, bugs = (redis_client().ttl(cache.make_key(key)) for key in ("ants", "bugs"))
        assert 0 < ants <= 60 < bugs <= 600


@pytest.mark.services
def test_a_connection_that_was_cut_is_replaced(fresh):
    cache.count([("ants", 60)])
    (own,) = run_commands([("CLIENT", "ID")])
    assert redis_client().client_kill_filter(_id=own) == 1
    assert cache.count([("ants", 60)]) == [2]


@pytest.mark.services
def test_a_message_reaches_its_own_process_and_another_once_each():
    async def hear():
        here, there = RedisLayer("twice/"), RedisLayer("twice/")
        for layer in (here, there):
            await layer.group_add("all", "socket")
        while redis_client().pubsub_numsub("twice/all")[0][1] < 2:
            await asyncio.sleep(0.01)
        here.publish("all", {"from": "hére"})
        heard = [await there.receive("socket")]
        there.publish("all", {"from": "there"})  # which Redis sends after any echo of the first
        return heard + [await here.receive("socket") for _ in range(2)]

    heard = asyncio.run(asyncio.wait_for(hear(), PATIENCE))
    assert [message["from"] for message in heard] == ["hére", "hére", "there"]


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
    layer, batches, is_back = RedisLayer("stalled/"), SimpleQueue(), Event()

    def stall(commands):
        if groups := [group for _, group, _ in commands if group.startswith("stalled/")]:
            batches.put(groups)
            is_back.wait(PATIENCE)

    monkeypatch.setattr(channel_layer, "run_commands", stall)
    layer.publish("first", {})
    batches.get(timeout=PATIENCE)
    for number in range(MOST_UNSENT + 10):
        layer.publish(str(number), {})
    is_back.set()
    assert batches.get(timeout=PATIENCE) == [f"stalled/{n + 10}" for n in range(MOST_UNSENT)]
