"""The limits of a table's library and pictures, from both sides, on real Postgres."""

import asyncio

import pytest
from msgspec import Raw

from ransen.infra.postgres.database import open_database
from ransen.infra.postgres.library import PostgresLibrary
from ransen.infra.postgres.pictures import PostgresPictures
from ransen.infra.settings import Settings
from ransen.services.tables.library import LibraryEntry
from ransen.services.tables.pictures import Picture


@pytest.fixture
async def database(database_url):
    async with open_database(Settings(database_url=database_url)) as opened:
        await opened.execute("INSERT INTO tables (id, name, play_session) VALUES ('t', 'Table', 's')")
        yield opened


def entry(entry_id, hp):
    return LibraryEntry(entry_id, "elona", "imp", Raw(b'{"hp":%d}' % hp))


async def test_sheets_that_would_overfill_a_library_are_all_refused_but_a_repeat_is_not(database):
    library = PostgresLibrary(database)
    assert await library.add("t", [entry("a", 1)], 2) == ["a"]
    assert await library.add("t", [entry("b", 2), entry("c", 3)], 2) is None
    assert await library.add("t", [entry("d", 1), entry("e", 2), entry("f", 2)], 2) == ["a", "e", "e"]
    assert [each.id for each in await library.entries("t", None)] == ["a", "e"]


@pytest.mark.parametrize(("max_count", "max_bytes"), [(3, 1000), (1000, 30)])
async def test_pictures_sent_at_once_stay_within_the_tables_limits(database, max_count, max_bytes):
    pictures = PostgresPictures(database)
    sent = [Picture(str(number), "image/png", bytes(10)) for number in range(8)]
    kept = await asyncio.gather(*(pictures.add("t", each, max_count, max_bytes) for each in sent))
    assert sum(kept) == len(await pictures.summaries("t")) == 3
