"""Starts a study in the background, and keeps its row in the store up to date until it ends."""

import asyncio
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from contextvars import Context

import msgspec
import structlog
from msgspec import Struct

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.wording import WordedError
from ransen.services.base.errors import Failure, TooMany, Unavailable, Unprocessable
from ransen.services.simulation.jobs.pool import Pool, Progress
from ransen.services.simulation.jobs.records import Admission, JobStatus, JobStore, NewJob
from ransen.services.simulation.runs.runner import Runner

log = structlog.get_logger()

REPORT_S = 0.3
KEPT_PER_TABLE = 50

# Gives the result. It may first hand a part of it to its second argument.
Work = Callable[[Runner, Callable[[object], None]], object]

TABLE_BUSY = TooMany.declare(
    "too_many_simulations",
    "A table may run {limit} simulations at once. Wait for one to end, or cancel it.",
    "同時に実行できるシミュレーションは、卓ごとに {limit} 件までです。終わるのを待つか、中止してください。",
)
TOO_LONG = Unprocessable.declare(
    "simulation_too_long",
    "The simulation was stopped after {seconds} seconds. Ask for fewer runs.",
    "シミュレーションは {seconds} 秒で打ち切られました。試行回数を減らしてください。",
)
INTERRUPTED = Unavailable.declare(
    "simulation_interrupted",
    "The process that ran the simulation stopped. Start it again.",
    "シミュレーションを実行していたプロセスが止まりました。もう一度実行してください。",
)
CRASHED = Failure.declare(
    "simulation_failed",
    "The simulation failed. The server's log says why.",
    "シミュレーションに失敗しました。原因はサーバーのログにあります。",
)


class StoredFault(Struct, frozen=True):
    code: str
    details: dict[Language, str]

    @classmethod
    def of(cls, error: WordedError) -> "StoredFault":
        return cls(error.code, {language: error.say(language) for language in Language})


class Jobs:
    def __init__(self, store: JobStore, pool: Pool, per_table: int, timeout_s: float) -> None:
        self._store = store
        self._pool = pool
        self._per_table = per_table
        self._timeout_s = timeout_s
        self._tasks: set[asyncio.Task[None]] = set()

    async def start(self, job: NewJob, work: Work) -> None:
        """Does nothing if a job with its id is running or done."""
        admission = await self._store.add(job, self._per_table, KEPT_PER_TABLE)
        if admission is Admission.TABLE_BUSY:
            raise TABLE_BUSY(limit=self._per_table)
        if admission is Admission.ADDED:
            # It outlives its request, so it must not inherit that request's context.
            task = asyncio.create_task(self._run(job.id, work), context=Context())
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def serve(self) -> None:
        """A background task that only waits to be cancelled, and then stops the jobs."""
        try:
            await asyncio.Event().wait()
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _run(self, job_id: str, work: Work) -> None:
        progress, early = Progress(), list[bytes]()

        def encoded(runner: Runner) -> bytes:
            return msgspec.json.encode(work(runner, lambda part: early.append(msgspec.json.encode(part))))

        study = asyncio.ensure_future(self._pool.study(encoded, progress))
        fault: WordedError = INTERRUPTED()
        result = None
        try:
            async with asyncio.timeout(self._timeout_s):
                while not (await asyncio.wait([study], timeout=REPORT_S))[0]:
                    with suppress(Unavailable):
                        part = early.pop() if early else None
                        if not await self._store.note_progress(job_id, progress.done, progress.total, part):
                            return
            result = study.result()
        except TimeoutError:
            fault = TOO_LONG(seconds=round(self._timeout_s))
        except WordedError as error:
            fault = error
        except BrokenExecutor:
            log.warning("simulation_process_lost", simulation=job_id)
        except Exception:
            log.exception("simulation_failed", simulation=job_id)
            fault = CRASHED()
        finally:
            study.cancel()
            # If this cannot be stored, the job later reads as lost.
            with suppress(Unavailable):
                if result is None:
                    await self._store.finish(
                        job_id, JobStatus.FAILED, msgspec.json.encode(StoredFault.of(fault))
                    )
                else:
                    await self._store.note_progress(job_id, progress.done, progress.done, None)
                    await self._store.finish(job_id, JobStatus.DONE, result)
