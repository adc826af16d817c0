"""The bus on a real Redis."""

import asyncio

from ransen.infra.redis_bus import MAX_UNSENT, RedisBus
from ransen.services.base.ids import new_id


async def test_a_watcher_is_told_to_catch_up_and_then_hears_messages_in_order(redis_url):
    sender, watcher = RedisBus(redis_url), RedisBus(redis_url)
    channel, heard = new_id(), asyncio.Queue()
    watcher.watch(channel, heard.put_nowait)
    running = asyncio.gather(sender.run(), watcher.run())
    assert await heard.get() is None
    for number in range(50):
        sender.publish(channel, b"%d" % number)
    assert [int(await heard.get()) for _ in range(50)] == list(range(50))
    running.cancel()


def test_without_redis_unsent_messages_do_not_pile_up():
    bus = RedisBus("unix:///nowhere")
    for _ in range(3 * MAX_UNSENT):
        bus.publish("channel", b"message")
    assert len(bus._unsent) == MAX_UNSENT
