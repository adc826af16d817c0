"""Making fights: from a GM's set-up, or from commits that a fork or an import brings."""

from collections.abc import AsyncIterable, AsyncIterator, Callable, Mapping
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.rulings.setup import CreateFight
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import Malformed
from ransen.services.base.fair_work import QUICK_BYTES, FairWork
from ransen.services.base.ids import new_id
from ransen.services.base.ports import FightStore
from ransen.services.base.records import FightRecord, FirstUse, Origin, Page, RequestKey, StoredCommit
from ransen.services.base.requests import decoding, keyed, same_request
from ransen.services.commands.carrying import Carrier, carries_over
from ransen.services.commands.deciding import Decider, Proposal, sender_of
from ransen.services.feeds.feeds import Feeds
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.tables.tables import Tables

MASTER_KEY_BYTES = 32

UNKNOWN_RULESET = Malformed.declare(
    "malformed", "`$.ruleset` must be one of: {choices}.", "システムは次から選んでください：{choices}。"
)


class Created(Struct, frozen=True):
    id: str
    version: int
    hash: str

    @classmethod
    def of(cls, fight_id: str, last: StoredCommit) -> "Created":
        return cls(fight_id, last.version, last.hash.hex())


class _Outline(Struct):
    ruleset: str


class Creation:
    def __init__(
        self,
        store: FightStore,
        fights: Fights,
        decider: Decider,
        carrier: Carrier,
        feeds: Feeds,
        tables: Tables,
        rulesets: Mapping[str, Ruleset],
        random_bytes: Callable[[int], bytes],
        work: FairWork,
    ) -> None:
        self._store = store
        self._tables = tables
        self._fights = fights
        self._decider = decider
        self._carrier = carrier
        self._feeds = feeds
        self._rulesets = rulesets
        self._random_bytes = random_bytes
        self._work = work
        # Called with every fight that this process stores. They must neither block nor raise.
        self.listeners: list[Callable[[FightRecord], None]] = []

    async def create(self, gm: Seat, body: bytes, key: str | None = None) -> Created:
        request = keyed(key, body)
        if created := await self.created_with(gm, request):
            return created
        first = await self.first_commit(gm, body)
        fight = first.after.fight

        async def pages() -> AsyncIterator[Page]:
            yield Page([first.commit], first.after.state.deadline, first.lessons)

        created = await self.store(fight, gm, request, pages())
        if created.id == fight.id:
            self._fights.keep(first.after, first.commit)
            self._feeds.announce(fight, first.commit)
        return created

    async def first_commit(self, gm: Seat, body: bytes) -> Proposal:
        """Decide a set-up, and store nothing."""
        ruleset = self._ruleset_of(body)
        if carries_over(body):
            body = await self._carrier.expand_creation(body, gm.table, ruleset)
        is_large = len(body) > QUICK_BYTES
        command = await self._work.run(gm.table, lambda: _decoded(ruleset, body), is_large)
        record = await self.new_record(gm, ruleset.id, command.name)
        blank = Loaded(replace(record, external_id=command.external_id), ruleset, ruleset.blank)
        context = await self._decider.context(blank, command, sender_of(gm))
        # Even a small set-up can name a great deal of the table's content.
        return await self._work.run(gm.table, lambda: self._decider.propose(blank, command, context))

    async def new_record(
        self, gm: Seat, ruleset_id: str, name: str, origin: Origin = Origin.LIVE, parent: str | None = None
    ) -> FightRecord:
        """A fight of the table's current play session, with an id and seeds of its own."""
        session = (await self._tables.get(gm.table)).play_session
        master_key = self._random_bytes(MASTER_KEY_BYTES)
        return FightRecord(new_id(), gm.table, session.id, ruleset_id, name, origin, parent, master_key)

    async def store(
        self, fight: FightRecord, gm: Seat, request: RequestKey | None, pages: AsyncIterable[Page]
    ) -> Created:
        """Store all the pages or none. If the key has been used, the answer is the fight that it made."""
        last: list[StoredCommit] = []

        async def noted() -> AsyncIterator[Page]:
            async for page in pages:
                last[:] = page.commits[-1:]
                yield page

        if not await self._store.create(fight, gm, request, noted()):
            created = await self.created_with(gm, request)
            assert created is not None
            return created
        for listener in self.listeners:
            listener(fight)
        return Created.of(fight.id, last[0])

    async def created_with(self, gm: Seat, request: RequestKey | None) -> Created | None:
        earlier: FirstUse | None = None
        if request is not None:
            earlier = same_request(await self._store.created_with(gm.id, request.key), request)
        return None if earlier is None else Created.of(earlier.fight_id, earlier.commit)

    def _ruleset_of(self, body: bytes) -> Ruleset:
        with decoding():
            wanted = msgspec.json.decode(body, type=_Outline).ruleset
        if wanted not in self._rulesets:
            raise UNKNOWN_RULESET(choices=tuple(self._rulesets))
        return self._rulesets[wanted]


def _decoded(ruleset: Ruleset, body: bytes) -> CreateFight[Any, Any]:
    with decoding(ruleset.codec.creation_type, body):
        command: CreateFight[Any, Any] = ruleset.codec.creation(body)
    return command
