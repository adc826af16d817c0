"""Stops a feed from resuming on a different history. After a restore, old cursors name other commits."""

from typing import Protocol

from ransen.services.base.errors import NotFound
from ransen.services.base.ports import FightStore

HISTORY_CHANGED = NotFound.declare(
    "history_changed",
    "The server's history may differ from the one that you followed, as after a restore from a backup. "
    "Load the fight again from the start.",
    "バックアップからの復元などで、サーバーの記録がこれまでの表示と異なる可能性があります。読み込み直してください。",
)


class RestorePoints(Protocol):
    async def of_fight(self, fight_id: str) -> list[int]:
        """The fight's version in each backup that it was restored from."""

    async def has_issued(self, table_id: str, number: int) -> bool:
        """Whether the table's feed gave out this number. A restore skips those of the lost history."""


class ResumeCheck:
    def __init__(self, restore_points: RestorePoints, fights: FightStore) -> None:
        self._restore_points = restore_points
        self._fights = fights

    async def fight(self, fight_id: str, cursor: int, after: int | None, after_hash: str | None) -> None:
        """`cursor` is where the feed would resume. `Last-Event-ID` can put it past the query's `after`."""
        proven = 0
        if after and after_hash:
            commits = await self._fights.commits(fight_id, after - 1, 1)
            if not commits or commits[0].hash.hex() != after_hash:
                raise HISTORY_CHANGED()
            proven = after
        if cursor > proven:
            points = await self._restore_points.of_fight(fight_id)
            if any(proven <= point < cursor for point in points):
                raise HISTORY_CHANGED()

    async def table(self, table_id: str, cursor: int) -> None:
        if cursor and not await self._restore_points.has_issued(table_id, cursor):
            raise HISTORY_CHANGED()
