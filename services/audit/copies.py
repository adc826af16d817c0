"""Exports a fight's log, and makes new fights from a log: forks and imports."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterable, AsyncIterator, Iterator, Sequence
from functools import partial
from hashlib import sha256
from tempfile import TemporaryFile
from typing import IO
from weakref import WeakValueDictionary

from msgspec.structs import replace

from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.audit.exported_pictures import picture_lines, pictures_in
from ransen.services.audit.log_file import Audience, BadLog, LogFile, Unreadable, commit_lines, header_line
from ransen.services.audit.verifying.verification import Verification
from ransen.services.base.errors import Malformed, Unprocessable
from ransen.services.base.fair_work import FairWork
from ransen.services.base.pages import PAGE_BYTES, PAGE_COMMITS, is_full, pages
from ransen.services.base.ports import FightStore
from ransen.services.base.records import FightRecord, Origin, Page, RequestKey, StoredCommit
from ransen.services.base.requests import keyed
from ransen.services.commands.creation import Created, Creation
from ransen.services.fights.fights import Fights, Loaded
from ransen.services.tables.pictures import Pictures

# Storing a copy holds one database connection, and a fork needs a second one to read its parent.
COPIES_AT_ONCE = 2

UNREADABLE_LOG = Malformed.declare(
    "malformed",
    "{fault} Nothing was imported.",
    "ログを読み込めないため、何も取り込みませんでした。{fault}",
)
VERIFICATION_FAILED = Unprocessable.declare(
    "verification_failed",
    "{fault} Nothing was imported.",
    "ログの検証に失敗したため、何も取り込みませんでした。{fault}",
)
PUBLIC_EXPORT = Unprocessable.declare(
    "public_export",
    "This export is the table's, which has no secrets and so no state. Import the GM's.",
    "公開版のログには秘密の情報がなく、盤面を復元できません。GM 用のログをインポートしてください。",
)


class Imported(Created, frozen=True):
    """`unchecked` says what verification could not check."""

    unchecked: list[str]


class Copies:
    def __init__(
        self,
        store: FightStore,
        fights: Fights,
        creation: Creation,
        pictures: Pictures,
        work: FairWork,
        max_picture_bytes: int,
    ) -> None:
        self._pictures = pictures
        self._max_picture_bytes = max_picture_bytes
        self._work = work
        self._store = store
        self._fights = fights
        self._creation = creation
        self._storing = asyncio.Semaphore(COPIES_AT_ONCE)
        self._verifying = asyncio.Semaphore(COPIES_AT_ONCE)
        # One upload at a time for each table, which bounds what it can put on the disk.
        self._uploads: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def export(
        self, head: Loaded, audience: Audience, with_pictures: bool
    ) -> AsyncGenerator[bytes, None]:
        """Only the GM's export holds pictures, since a portrait may be that of a hidden combatant."""
        fight, named = head.fight, []
        if with_pictures and audience is Audience.GM:
            named = await self._pictures.named_by(fight.table, fight.id, head.version)
        yield header_line(audience, head.ruleset.id, head.version, head.state.record.hash, len(named))
        async for page in pages(self._store, fight.id, head.version):
            is_large = sum(commit.size_bytes for commit in page) > PAGE_BYTES
            yield await self._work.run(fight.table, partial(commit_lines, page, audience), is_large)
        async for line in picture_lines(self._pictures, fight.table, named):
            yield line

    async def share(self, fight: FightRecord) -> None:
        """Show a fork to the whole table, with all that was tried in it. This cannot be taken back."""
        await self._store.share(fight.id)
        for listener in self._creation.listeners:
            listener(replace(fight, shared=True))

    async def fork(
        self, gm: Seat, head: Loaded, version: int | None, shared: bool, key: str | None
    ) -> Created:
        """The fork has seeds of its own, so it tells nothing of the dice that its parent will roll."""
        request = keyed(key, f"fork {head.fight.id} {version}{' shared' if shared else ''}".encode())
        if created := await self._creation.created_with(gm, request):
            return created
        last = await (self._last_open(head) if version is None else self._fights.at(head, version))
        record = await self._creation.new_record(
            gm, head.ruleset.id, head.fight.name, Origin.FORK, head.fight.id
        )
        record = replace(record, shared=shared)
        copied = (
            Page(page, last.state.deadline) async for page in pages(self._store, head.fight.id, last.version)
        )
        async with self._storing:
            return await self._creation.store(record, gm, request, copied)

    async def branch(
        self, gm: Seat, start: Loaded, name: str, commits: Sequence[StoredCommit], request: RequestKey | None
    ) -> Created:
        """A private fork at `start`, which goes on with commits that were made elsewhere, and is closed."""
        record = await self._creation.new_record(gm, start.ruleset.id, name, Origin.FORK, start.fight.id)

        async def all_pages() -> AsyncIterator[Page]:
            async for page in pages(self._store, start.fight.id, start.version):
                yield Page(page)
            for first in range(0, len(commits), PAGE_COMMITS):
                yield Page(commits[first : first + PAGE_COMMITS])

        async with self._storing:
            return await self._creation.store(replace(record, shared=False), gm, request, all_pages())

    async def import_log(self, gm: Seat, chunks: AsyncIterable[bytes], key: str | None) -> Imported:
        """Nothing is stored until the whole log is verified."""
        async with self._uploads.setdefault(gm.table, asyncio.Lock()):
            with TemporaryFile() as file:
                digest = await _spool(chunks, file)
                try:
                    log = await self._work.run(gm.table, lambda: LogFile(file))
                    return await self._import(gm, log, keyed(key, b"import " + digest))
                except Unreadable as fault:
                    raise UNREADABLE_LOG(fault=fault.words) from None
                except BadLog as fault:
                    raise VERIFICATION_FAILED(fault=fault.words) from None

    async def _import(self, gm: Seat, log: LogFile, request: RequestKey | None) -> Imported:
        created = await self._creation.created_with(gm, request)
        if log.header.audience is Audience.TABLE:
            raise PUBLIC_EXPORT()
        verification = Verification(log)
        async with self._verifying:
            await self._work.run_steps(gm.table, verification.steps())
        if created is None:
            fight = verification.fight
            assert fight is not None
            record = await self._creation.new_record(gm, log.header.ruleset, fight.record.name, Origin.IMPORT)
            async for picture in self._work.each(gm.table, pictures_in(log, self._max_picture_bytes)):
                await self._pictures.add(gm.table, picture)
            read_pages = self._work.each(gm.table, _pages_of(log, fight))
            async with self._storing:
                created = await self._creation.store(record, gm, request, read_pages)
        return Imported(created.id, created.version, created.hash, list(verification.report.unchecked()))

    async def _last_open(self, head: Loaded) -> Loaded:
        last = head
        while last.state.record.closed:
            last = await self._fights.at(head, last.version - 1)
        return last


async def _spool(chunks: AsyncIterable[bytes], file: IO[bytes]) -> bytes:
    digest = sha256()
    async for chunk in chunks:
        digest.update(chunk)
        await asyncio.to_thread(file.write, chunk)
    return digest.digest()


def _pages_of(log: LogFile, fight: Fight) -> Iterator[Page]:
    page: list[StoredCommit] = []
    for commit in log.commits():
        page.append(commit)
        if is_full(page) or commit.version == log.header.commits:
            yield Page(page, fight.deadline)
            page = []
