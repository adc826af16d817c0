"""Reads a fight's commits in pages, so that only a few large ones are in memory at once."""

from collections.abc import AsyncGenerator, Sequence

from ransen.services.base.errors import NotFound
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit

PAGE_COMMITS = 200
# A page ends with the commit that reaches this size.
PAGE_BYTES = 2**20

TABLE_DELETED = NotFound.declare(
    "not_found", "The fight's table has just been deleted.", "この戦闘の卓は削除されました。"
)


def is_full(page: Sequence[StoredCommit]) -> bool:
    return len(page) == PAGE_COMMITS or sum(commit.size_bytes for commit in page) >= PAGE_BYTES


async def pages(
    store: FightStore, fight_id: str, upto: int, after: int = 0
) -> AsyncGenerator[list[StoredCommit], None]:
    """A fight's commits after version `after`. No connection is held between pages."""
    while after < upto:
        page = await store.commits(fight_id, after, min(PAGE_COMMITS, upto - after), PAGE_BYTES)
        if not page:
            raise TABLE_DELETED()
        after = page[-1].version
        yield page
