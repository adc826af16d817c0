"""Costly work is shared between tables. Jobs here block on events, so nothing depends on their speed."""

import asyncio
from threading import Event, current_thread

import pytest

from ransen.infra.postgres.database import open_database
from ransen.infra.settings import Settings
from ransen.services.base import fair_work
from ransen.services.base.errors import TooMany
from ransen.services.base.fair_work import Abandoned, FairWork, client_gone


@pytest.fixture
def gate():
    event = Event()
    yield event
    event.set()


async def queued(work, table, job, gone=None):
    async def caller():
        client_gone.set(gone and gone.wait)
        return await work.run(table, job)

    task = asyncio.create_task(caller())
    await asyncio.sleep(0)
    return task


async def test_a_table_with_many_jobs_takes_one_thread_and_others_pass_it(gate):
    work, ran = FairWork(), []
    blocked = [
        await queued(work, "busy", lambda number=number: ran.append(number) or gate.wait())
        for number in range(3 * fair_work.THREADS)
    ]
    assert await work.run("small", lambda: "answered") == "answered"
    assert ran in ([], [0])
    gate.set()
    await asyncio.gather(*blocked)
    assert ran == list(range(len(blocked)))


async def test_a_waiting_job_is_dropped_when_its_client_goes_or_its_task_is_cancelled(gate):
    work, ran, gone = FairWork(), [], asyncio.Event()
    first = await queued(work, "table", gate.wait)
    abandoned = await queued(work, "table", lambda: ran.append("abandoned"), gone)
    cancelled = await queued(work, "table", lambda: ran.append("cancelled"))
    kept = await queued(work, "table", lambda: ran.append("kept"), asyncio.Event())
    gone.set()
    cancelled.cancel()
    with pytest.raises(Abandoned):
        await abandoned
    gate.set()
    await asyncio.gather(first, kept)
    assert ran == ["kept"]


async def test_a_failing_job_fails_only_its_caller():
    work = FairWork()
    failing = await queued(work, "table", lambda: 1 / 0)
    assert await work.run("table", lambda: 1) == 1
    assert isinstance(failing.exception(), ZeroDivisionError)


async def test_a_tables_queue_is_bounded(gate):
    work = FairWork()
    waiting = [await queued(work, "table", gate.wait) for _ in range(fair_work.MAX_JOBS_PER_TABLE)]
    with pytest.raises(TooMany):
        await work.run("table", gate.wait)
    gate.set()
    await asyncio.gather(*waiting)


async def test_quick_work_stays_on_the_loop_but_for_a_while_after_its_table_proves_slow(monkeypatch):
    work, loop_thread, cpu_s = FairWork(), current_thread(), [0.0]
    monkeypatch.setattr(fair_work, "thread_time", lambda: cpu_s[-1])
    assert await work.run("table", current_thread, costly=False) is loop_thread
    await work.run("table", lambda: cpu_s.append(0.03), costly=False)
    assert await work.run("other", current_thread, costly=False) is loop_thread
    threads = [await work.run("table", current_thread, costly=False) for _ in range(151)]
    assert threads.index(loop_thread) == 150


async def test_long_work_lets_its_tables_other_jobs_in_between_its_steps(gate, monkeypatch):
    work, ran = FairWork(), []
    monkeypatch.setattr(fair_work, "TURN_S", -1)
    steps = (ran.append(step) or gate.wait() for step in ("first", "second"))
    long = asyncio.create_task(work.run_steps("table", steps))
    await asyncio.sleep(0)
    other = await queued(work, "table", lambda: ran.append("other"))
    gate.set()
    await asyncio.gather(long, other)
    assert ran == ["first", "other", "second"]


async def test_work_in_a_transaction_does_not_wait_for_its_tables_queue(gate, database_url):
    work = FairWork()
    blocked = await queued(work, "table", gate.wait)
    async with open_database(Settings(database_url=database_url)) as database, database.transaction():
        assert await work.run("table", current_thread) is not current_thread()
    later = await queued(work, "table", current_thread)
    assert len(work._queues["table"]) == 2
    gate.set()
    await asyncio.gather(blocked, later)
