"""A seat's limits hold for all workers together. Each `Rates` or `Streams` here is one worker's."""

import asyncio
import time
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from ransen.infra.postgres.database import open_database
from ransen.infra.postgres.tables import PostgresTables
from ransen.infra.postgres.usage import PostgresUsage
from ransen.infra.settings import Settings
from ransen.services.access import rates
from ransen.services.access.streams import Streams
from ransen.services.base.errors import TooMany
from ransen.services.tables.tables import Tables

HEARTBEAT_S = 600


@pytest.fixture
async def database(database_url):
    async with open_database(Settings(database_url=database_url)) as opened:
        yield opened


@pytest.fixture
async def seats(database):
    tables = Tables(PostgresTables(database), lambda: datetime.now(UTC))
    return [(await tables.create("Table"))[0] for _ in range(2)]


def admitted(worker, seat, tries):
    count = 0
    with suppress(TooMany):
        while count < tries:
            worker.admit(seat)
            count += 1
    return count


async def test_a_burst_that_is_spread_over_workers_is_owed_on_each(database, seats, monkeypatch):
    stopped = time.monotonic()
    monkeypatch.setattr(rates, "time", SimpleNamespace(monotonic=lambda: stopped))
    workers = [rates.Rates(PostgresUsage(database, HEARTBEAT_S), 1, 1000, 1) for _ in range(3)]
    hasty, calm = seats
    assert [admitted(worker, hasty, 500) for worker in workers] == [500] * 3
    for worker in workers:
        await worker.report()
    assert admitted(workers[2], hasty, 1) == 0
    assert admitted(workers[0], hasty, 100) == 100
    await workers[0].report()
    assert admitted(workers[0], hasty, 1) == 0
    assert admitted(workers[0], calm, 2000) == 1000


def workers_of(database, count, limit):
    return [
        Streams(PostgresTables(database), PostgresUsage(database, HEARTBEAT_S), limit) for _ in range(count)
    ]


async def opens(worker, seat, held):
    try:
        await held.enter_async_context(worker.open(seat))
    except TooMany:
        return False
    return True


async def test_streams_count_on_every_worker_until_they_close(database, seats):
    first, second = workers_of(database, 2, limit=3)
    async with AsyncExitStack() as held:
        async with AsyncExitStack() as early:
            assert [await opens(first, seats[0], early) for _ in range(2)] == [True, True]
            assert [await opens(second, seats[0], held) for _ in range(2)] == [True, False]
            assert await opens(second, seats[1], held)
        await first.report()
        assert [await opens(second, seats[0], held) for _ in range(3)] == [True, True, False]


async def test_streams_that_open_at_once_on_many_workers_never_pass_the_limit(database, seats):
    async with AsyncExitStack() as held:
        tries = [opens(worker, seats[0], held) for worker in workers_of(database, 4, limit=5) * 5]
        assert sum(await asyncio.gather(*tries)) <= 5


async def test_a_dead_workers_streams_stop_counting_and_lost_counts_come_back(database, seats):
    first, second = workers_of(database, 2, limit=1)
    async with AsyncExitStack() as held:
        assert await opens(first, seats[0], held)
        await first.report()
        await database.execute("DELETE FROM stream_workers")  # as a crash of Postgres would
        await first.report()
        assert not await opens(second, seats[0], held)
        await database.execute("UPDATE stream_workers SET alive_until = now()")
        assert await opens(second, seats[0], held)
