"""A table's dice bots. Each is a player's seat with no token, which its key acts as."""

from hashlib import sha256
from typing import Protocol

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.table.seats import MAX_SEATS, Seat, SeatRole
from ransen.services.base.errors import NotFound
from ransen.services.base.ids import new_id, new_token
from ransen.services.tables.tables import TOO_MANY_SEATS, Tables

NO_SUCH_BOT = NotFound.declare(
    "not_found",
    "There is no such dice bot. It may have been revoked; the table's GM can make another.",
    "そのダイスボットはありません。取り消された場合は、卓の GM が作り直せます。",
)


class DiceBot(Struct, frozen=True):
    """`id` is also that of its seat. `lang` is for lines that have no Japanese in them."""

    id: str
    name: str
    lang: Language


class Listening(Struct, frozen=True):
    """A bot as its key finds it. It has told its chat of `fight` up to version `told`."""

    seat: Seat
    language: Language
    fight: str | None
    told: int


class DiceBotStore(Protocol):
    async def add(self, seat: Seat, language: Language) -> None: ...

    async def of_table(self, table_id: str) -> list[DiceBot]: ...

    async def find(self, key_hash: bytes) -> Listening | None: ...

    async def note_told(self, bot_id: str, fight_id: str, version: int) -> None:
        """Within one fight, the version never goes back."""


class DiceBots:
    def __init__(self, store: DiceBotStore, tables: Tables) -> None:
        self._store = store
        self._tables = tables

    async def add(self, table_id: str, name: str, language: Language) -> tuple[str, str]:
        """The new bot's id, and its key."""
        if len(await self._tables.seats(table_id)) >= MAX_SEATS:
            raise TOO_MANY_SEATS(limit=MAX_SEATS)
        bot_id, key = new_id(), new_token()
        await self._store.add(Seat(bot_id, table_id, name, SeatRole.PLAYER, _hash_key(key)), language)
        return bot_id, key

    async def of_table(self, table_id: str) -> list[DiceBot]:
        return await self._store.of_table(table_id)

    async def revoke(self, table_id: str, bot_id: str) -> None:
        if all(bot.id != bot_id for bot in await self.of_table(table_id)):
            raise NO_SUCH_BOT()
        await self._tables.remove_seat(table_id, bot_id)

    async def find(self, key: str) -> Listening:
        if (bot := await self._store.find(_hash_key(key))) is None:
            raise NO_SUCH_BOT()
        return bot


def _hash_key(key: str) -> bytes:
    """No UTF-8 text begins with this byte, so no bearer token has this hash, and a key is not a token."""
    return sha256(b"\xff" + key.encode()).digest()
