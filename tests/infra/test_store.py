"""The fight store on a real Postgres, with commits that are only bytes."""

import asyncio
import hashlib
from datetime import UTC, datetime

import asyncpg
import pytest
from msgspec.structs import replace

from ransen.infra.postgres.database import open_database
from ransen.infra.postgres.fights import PostgresFights
from ransen.infra.postgres.newer_commits import MAX_COMMIT_BYTES, MAX_COMMITS
from ransen.infra.postgres.tables import PostgresTables
from ransen.infra.settings import Settings
from ransen.services.base.errors import Unavailable
from ransen.services.base.records import (
    Append,
    FightRecord,
    Head,
    Lesson,
    Origin,
    Page,
    RequestKey,
    StoredCommit,
)
from ransen.services.tables.tables import Tables
from tests.support.server import PATIENT_S

WAITING_FOR_A_LOCK = (
    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
)


def commit(version, text="a"):
    body = f'{{"events":[{{"type":"{text}"}},{{"type":"Second"}}]}}'.encode()
    return StoredCommit(version, hashlib.sha256(b"%d%b" % (version, body)).digest(), body, b"{}")


class World:
    def __init__(self, database):
        self.database = database
        self.store = PostgresFights(database)
        self.table_store = PostgresTables(database)
        self.tables = Tables(self.table_store, lambda: datetime.now(UTC))

    async def fight(self, name, request=None, pages=None):
        async def first_page():
            yield Page([commit(1)])

        record = FightRecord(name, self.gm.table, self.session, "any", name, Origin.LIVE, None, b"key")
        return record if await self.store.create(record, self.gm, request, pages or first_page()) else None

    def offer(self, fight, version=2, text="a", key=None, lessons=()):
        request = key and RequestKey(key, b"digest")
        previous, gm = commit(version - 1).hash, self.gm
        return Append(fight, previous, commit(version, text), None, lessons, gm.id, gm.token_hash, request)

    async def versions(self, fight):
        return [stored.version for stored in await self.store.commits(fight.id, 0, 100)]


@pytest.fixture
async def world(database_url):
    async with open_database(Settings(database_url=database_url, database_timeout_s=PATIENT_S)) as database:
        world = World(database)
        world.gm, _ = await world.tables.create("Table")
        world.session = (await world.tables.get(world.gm.table)).play_session.id
        yield world


async def test_appends_that_arrive_together_share_one_transaction(world):
    fights = [await world.fight(f"f{n}") for n in range(20)]
    assert all(await asyncio.gather(*(world.store.append(world.offer(fight)) for fight in fights)))
    count = "SELECT count(DISTINCT xmin::text) FROM commits WHERE version = 2"
    assert await world.database.fetchval(count) == 1


async def test_newer_commits_follow_only_a_stored_head_and_stop_before_a_large_one(world):
    small, large = await world.fight("small"), await world.fight("large")
    for version in range(2, MAX_COMMITS + 5):
        assert await world.store.append(world.offer(small, version))
    previous = commit(1).hash
    for version, text in ((2, "a"), (3, "a" * MAX_COMMIT_BYTES), (4, "a")):
        assert await world.store.append(replace(world.offer(large, version, text), previous_hash=previous))
        previous = commit(version, text).hash

    def head(version, text="a"):
        return Head(version, commit(version, text).hash)

    def found(*versions):
        return [commit(each).full for each in versions], [commit(each).hash for each in versions]

    asked = [
        ("small", head(MAX_COMMITS + 2), found(MAX_COMMITS + 3, MAX_COMMITS + 4)),
        ("small", head(1), found(*range(2, MAX_COMMITS + 2))),
        ("small", head(MAX_COMMITS + 4), found()),
        ("small", head(2, "of another history"), found()),
        ("large", head(1), found(2)),
        ("absent", head(1), found()),
    ]
    answers = await asyncio.gather(*(world.store.newer(fight, known) for fight, known, _ in asked))
    assert answers == [expected for *_, expected in asked]


async def test_a_losing_or_bad_row_fails_only_itself(world):
    good, stale, forked, bad = [await world.fight(name) for name in ("good", "stale", "forked", "bad")]
    offers = [
        world.offer(good),
        world.offer(stale, version=3),
        replace(world.offer(forked), previous_hash=b"another history"),
        world.offer(bad, key="nul \0"),
    ]
    outcomes = await asyncio.gather(*map(world.store.append, offers), return_exceptions=True)
    assert outcomes[:3] == [True, False, False]
    assert isinstance(outcomes[3], asyncpg.PostgresError)
    assert [await world.versions(fight) for fight in (good, stale, forked, bad)] == [[1, 2], [1], [1], [1]]


async def test_of_nodes_that_race_for_a_version_one_wins(world):
    fight = await world.fight("f")
    nodes = [PostgresFights(world.database) for _ in range(6)]
    races = [node.append(world.offer(fight, text=f"n{n}")) for n, node in enumerate(nodes)]
    assert sum(await asyncio.gather(*races)) == 1
    assert await world.versions(fight) == [1, 2]


async def test_a_used_key_or_a_revoked_token_appends_nothing(world):
    fight = await world.fight("f")
    assert await world.store.append(world.offer(fight, key="k"))
    assert not await world.store.append(world.offer(fight, version=3, key="k"))
    assert (await world.store.appended_with("f", world.gm.id, "k")).commit == commit(2)
    await world.tables.reissue_token(world.gm.table, world.gm.id)
    assert not await world.store.append(world.offer(fight, version=3))
    assert await world.versions(fight) == [1, 2]


async def test_a_locked_fight_holds_up_no_other(world, database_url, monkeypatch):
    locked, free = await world.fight("locked"), await world.fight("free")
    holder = await asyncpg.connect(database_url)
    await holder.execute("BEGIN; SELECT FROM fights WHERE id = 'locked' FOR UPDATE")
    waiting = asyncio.create_task(world.store.append(world.offer(locked)))
    assert await world.store.append(world.offer(free))
    assert not waiting.done()
    while not await world.database.fetchval(WAITING_FOR_A_LOCK):
        await asyncio.sleep(0.01)
    with monkeypatch.context() as patch, pytest.raises(Unavailable):
        patch.setattr(world.database, "_timeout_s", 1)
        await world.store.append(world.offer(locked))
    await holder.close()
    assert await waiting
    assert await world.store.append(world.offer(locked, version=3))


async def test_the_first_lesson_of_a_play_session_stands_and_a_loser_teaches_nothing(world):
    first, second = await world.fight("first"), await world.fight("second")
    await world.store.append(world.offer(first, version=5, lessons=(Lesson("ogre", "lost"),)))
    await world.store.append(world.offer(first, lessons=(Lesson("goblin", "known"),)))
    await world.store.append(world.offer(second, lessons=(Lesson("goblin", "weakness"),)))
    assert await world.table_store.memory(world.session) == {"goblin": "known"}


async def test_a_fight_is_created_whole_or_not_at_all(world):
    async def broken():
        yield Page([commit(1), commit(2)])
        raise ValueError("the third commit is bad")

    with pytest.raises(ValueError, match="third"):
        await world.fight("f", pages=broken())
    assert await world.store.find("f") is None
    assert await world.fight("f", RequestKey("k", b"d"))
    assert not await world.fight("again", RequestKey("k", b"d"))
    assert (await world.store.created_with(world.gm.id, "k")).fight_id == "f"


async def test_history_is_erased_only_with_its_whole_table(world):
    await world.fight("f")
    for statement in (
        "UPDATE commits SET full_bytes = ''",
        "DELETE FROM commits",
        "TRUNCATE commits",
        "DELETE FROM fights",
    ):
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await world.database.execute(statement)
    rows = await world.database.fetch("SELECT fight_id, version, position, type FROM events")
    assert [tuple(row) for row in rows] == [("f", 1, 1, "a"), ("f", 1, 2, "Second")]
    await world.tables.delete(world.gm.table)
    assert await world.database.fetchval("SELECT count(*) FROM commits") == 0


async def test_nodes_that_start_together_migrate_once(database_url):
    async def start():
        async with open_database(Settings(database_url=database_url)) as database:
            return await database.fetchval("SELECT count(*) FROM fights")

    assert await asyncio.gather(start(), start(), start()) == [0, 0, 0]
