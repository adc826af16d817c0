"""The simulator as a server offers it: who may ask what, and the states that a study reads."""

import asyncio
from datetime import datetime
from functools import partial
from hashlib import sha256

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.audit.copies import Copies
from ransen.services.base.errors import Forbidden, NotFound, Unprocessable
from ransen.services.base.ids import ID_BYTES, new_id
from ransen.services.base.requests import keyed
from ransen.services.commands.creation import Created
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.simulation.jobs.jobs import INTERRUPTED, Jobs, StoredFault
from ransen.services.simulation.jobs.pool import Pool
from ransen.services.simulation.jobs.records import JobKind, JobStatus, JobStore, NewJob, StoredJob
from ransen.services.simulation.requests import NewReplay, NewSimulation, NewWinChances
from ransen.services.simulation.studies.past import Past
from ransen.services.simulation.studies.simulating import Result, Simulation, stored_replay
from ransen.services.simulation.studies.win_chances import ChanceStudy, WinChances
from ransen.services.tables.content import Contents

READ_TIMEOUT_S = 60

NO_SUCH_SIMULATION = NotFound.declare(
    "not_found",
    "This fight has no such simulation. A table keeps only its latest ones.",
    "そのシミュレーションはありません。卓に残るのは、最近のものだけです。",
)
NOT_DISCLOSED = Forbidden.declare(
    "forbidden",
    "The chance to win follows from the fight's secrets, so it is the GM's until DiscloseFight.",
    "勝率は秘密の情報から計算されるため、ログが公開されるまでは GM だけが見られます。",
)
GM_SETS_THE_WORK = Forbidden.declare(
    "forbidden",
    "Only the GM may choose `runs`, `seed` or `max_rounds`. Leave them out.",
    "`runs`・`seed`・`max_rounds` を指定できるのは GM だけです。",
)
NO_RUNS = Unprocessable.declare(
    "simulation_not_done",
    "Only a simulation that is done has runs to replay.",
    "リプレイにできるのは、完了したシミュレーションの試行だけです。",
)


class Fault(Struct, frozen=True):
    code: str
    detail: str


class Job(Struct, frozen=True):
    """`done` and `total` count runs, and `total` is an estimate until the end.

    Once `status` is `done`, it has a `result` or `win_chances`, by its `kind`. A `failed` one has an `error`.
    A timeline's `win_chances` come while it is still running, with no turning points yet.
    """

    id: str
    kind: JobKind
    created_at: datetime
    status: JobStatus
    done: int
    total: int
    result: Result | None = None
    win_chances: WinChances | None = None
    error: Fault | None = None


class Simulator:
    def __init__(
        self, store: JobStore, jobs: Jobs, pool: Pool, fights: Fights, contents: Contents, copies: Copies
    ) -> None:
        self._store, self._jobs, self._pool = store, jobs, pool
        self._fights, self._contents, self._copies = fights, contents, copies

    async def simulate(self, head: Loaded, request: NewSimulation) -> str:
        past = await self._past(head)
        # The states are read first: loading one may need the table's thread, where the request is checked.
        await asyncio.to_thread(lambda: past.at(past.start(request.at)))
        simulation = await self._fights.compute(head, lambda: Simulation(past, request), costly=True)
        reads_content = request.variants or request.balance
        content = head.ruleset.codec.stamp(past.table.content) if reads_content else None
        memory = msgspec.json.encode([past.table.memory, past.table.seats])
        job = NewJob(new_id(), head.fight.table, head.fight.id, JobKind.SIMULATION, content, memory)
        await self._jobs.start(job, lambda runner, _: simulation.run(runner))
        return job.id

    async def chart(self, head: Loaded, seat: Seat, request: NewWinChances) -> str:
        """The same request on the same version has the same id, so it is worked out only once."""
        require_open(head, seat)
        if not seat.is_gm and request != NewWinChances(dispute=request.dispute, tactics=request.tactics):
            raise GM_SETS_THE_WORK()
        study = ChanceStudy(await self._past(head), request)
        asked = head.fight.id.encode() + head.state.record.hash + msgspec.json.encode(request, order="sorted")
        job_id = sha256(asked).digest()[:ID_BYTES].hex()
        await self._jobs.start(
            NewJob(job_id, head.fight.table, head.fight.id, JobKind.WIN_CHANCES, None, b""), study.run
        )
        return job_id

    async def read(self, head: Loaded, seat: Seat, job_id: str, language: Language) -> Job:
        require_open(head, seat)
        stored = await self._store.find(head.fight.id, job_id)
        if stored is None or not (seat.is_gm or stored.kind is JobKind.WIN_CHANCES):
            raise NO_SUCH_SIMULATION()
        return _job(stored, language)

    async def listed(self, head: Loaded, language: Language) -> list[Job]:
        return [
            _job(each, language) for each in await self._store.of_fight(head.fight.id, JobKind.SIMULATION)
        ]

    async def cancel(self, head: Loaded, job_id: str) -> None:
        if await self._store.find(head.fight.id, job_id) is None:
            raise NO_SUCH_SIMULATION()
        await self._store.finish(job_id, JobStatus.CANCELLED, None)

    async def replay(
        self, head: Loaded, gm: Seat, job_id: str, wanted: NewReplay, key: str | None
    ) -> Created:
        result = (await self.read(head, gm, job_id, Language.EN)).result
        if result is None or (read := await self._store.table_read(job_id)) is None:
            raise NO_RUNS()
        start, (content, memory) = await self._fights.at(head, result.at), read
        entries = start.state.play.content
        if content is not None:
            opening = partial(head.ruleset.codec.stored_content, content)
            entries = await self._fights.compute(head, opening, costly=True)
        table = TableFacts(entries, *msgspec.json.decode(memory, type=tuple[dict[str, str], tuple[str, ...]]))
        commits = await self._pool.call(partial(stored_replay, result, start.state, table, wanted))
        request = keyed(key, b"replay %b %b" % (job_id.encode(), msgspec.json.encode(wanted)))
        return await self._copies.branch(
            gm, start, f"{head.fight.name[:180]} (#{wanted.run})", commits, request
        )

    async def _past(self, head: Loaded) -> Past:
        """Only a thread may read it, since each state is loaded by the event loop."""
        loop = asyncio.get_running_loop()

        def state_at(version: int) -> Fight:
            loading = asyncio.run_coroutine_threadsafe(self._fights.at(head, version), loop)
            return loading.result(READ_TIMEOUT_S).state

        return Past(head.state, state_at, await self._contents.facts(head.fight, head.ruleset))


def require_open(head: Loaded, seat: Seat) -> None:
    if not head.opens_to(seat):
        raise NOT_DISCLOSED()


def _job(stored: StoredJob, language: Language) -> Job:
    job = Job(stored.id, stored.kind, stored.created_at, stored.status, stored.done, stored.total)
    if stored.is_lost:
        return replace(
            job, status=JobStatus.FAILED, error=Fault(INTERRUPTED.code, INTERRUPTED().say(language))
        )
    if stored.outcome is None:
        return job
    if stored.status is JobStatus.FAILED:
        fault = msgspec.json.decode(stored.outcome, type=StoredFault)
        return replace(job, error=Fault(fault.code, fault.details[language]))
    if stored.kind is JobKind.SIMULATION:
        return replace(job, result=msgspec.json.decode(stored.outcome, type=Result))
    return replace(job, win_chances=msgspec.json.decode(stored.outcome, type=WinChances))
