"""The bus on a real Redis."""

import asyncio
import re
from pathlib import Path

import pytest
import redis
from structlog.testing import capture_logs

from ransen.infra import redis_bus
from ransen.infra.redis_bus import ACL, MAX_UNSENT, MAX_UNSENT_BYTES, RedisBus
from ransen.services.base.ids import new_id


@pytest.fixture
def url_with_acl(redis_url):
    """Makes a Redis user with the given rules, and gives its URL."""
    with redis.from_url(redis_url) as admin:
        user = new_id()

        def create(rules):
            admin.execute_command("ACL", "SETUSER", user, "on", ">hunter2", *rules.split())
            return redis_url.replace("://", f"://{user}:hunter2@")

        yield create
        admin.acl_deluser(user)


@pytest.mark.parametrize(
    "options", ["", "protocol=3", "decode_responses=true", "health_check_interval=1&socket_timeout=0.001"]
)
async def test_a_watcher_is_told_to_catch_up_and_then_hears_messages_in_order(redis_url, options):
    await assert_messages_arrive(f"{redis_url}?{options}")


async def test_the_acl_in_the_manual_is_enough(url_with_acl):
    manual = (Path(__file__).parents[2] / "docs" / "operations.md").read_text()
    rules = re.search(r"ACL SETUSER ransen on >PASSWORD (.*)", manual)[1]
    assert rules == ACL
    await assert_messages_arrive(f"{url_with_acl(rules)}?db=3")


async def test_a_bad_acl_is_logged_once_with_advice(url_with_acl, redis_url, monkeypatch):
    monkeypatch.setattr(redis_bus, "RETRY_S", 0.001)
    url = url_with_acl(ACL.replace("&ransen:*", "resetchannels"))
    bus = RedisBus(url)
    bus.watch("ransen:fight:a", print)
    with capture_logs() as lines, redis.from_url(redis_url) as admin:
        running = asyncio.create_task(bus.run())
        while sum(entry["count"] for entry in admin.acl_log() if entry["username"] in url) < 10:
            await asyncio.sleep(0.01)
        running.cancel()
    assert [line["event"] for line in lines] == ["redis_unavailable"]
    assert "&ransen:*" in lines[0]["advice"]


async def assert_messages_arrive(url):
    sender, watcher = RedisBus(url), RedisBus(url)
    channel, heard = f"ransen:fight:{new_id()}", asyncio.Queue()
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


def test_messages_that_wait_for_redis_are_bounded_by_their_bytes():
    bus, message = RedisBus("redis://127.0.0.1"), bytes(MAX_UNSENT_BYTES // 4)
    for number in range(10):
        bus.publish(str(number), message)
    assert [channel for channel, _ in bus._unsent] == ["6", "7", "8", "9"]
