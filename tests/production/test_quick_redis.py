"""Counting and broadcasting on a line of their own agree with Django's cache and Channels."""

import asyncio

import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache

from antsite.hosting.redis import pipeline
from antsite.hosting.redis.client import redis_client
from games.outbound.publisher import publish

pytestmark = pytest.mark.services


def test_a_count_needs_its_key_and_keeps_its_expiry(fresh):
    with pytest.raises(ValueError, match="not found"):
        cache.incr("ants")
    cache.add("ants", 1, timeout=60)
    assert (cache.incr("ants"), cache.incr("ants", 5), cache.get("ants")) == (2, 7, 7)
    assert 0 < redis_client().ttl(cache.make_key("ants")) <= 60


def test_a_line_that_was_cut_is_dialled_again(fresh):
    cache.add("ants", 1)
    (line,) = pipeline._exchange([("CLIENT", "ID")])
    assert redis_client().client_kill_filter(_id=line) == 1
    assert cache.incr("ants") == 2


def test_messages_reach_their_group_in_order():
    async def hear():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        await layer.group_add("odd", channel)
        while not redis_client().pubsub_channels("*odd"):
            await asyncio.sleep(0.01)
        for number in range(200):
            publish("odd" if number % 2 else "even", {"type": "number", "number": number})
        heard = [(await layer.receive(channel))["number"] for _ in range(100)]
        await layer.flush()
        return heard

    assert asyncio.run(asyncio.wait_for(hear(), 30)) == list(range(1, 200, 2))
