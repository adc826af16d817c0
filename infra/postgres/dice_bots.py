"""Dice bots, in Postgres."""

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.table.seats import Seat, SeatRole
from ransen.infra.postgres.database import Database
from ransen.services.chat.dice_bots import DiceBot, Listening

BOTS = "SELECT id, table_id, name, lang, fight_id, told FROM dice_bots JOIN seats ON id = seat_id"


class PostgresDiceBots:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, seat: Seat, language: Language) -> None:
        query = """
            WITH seat AS (
                INSERT INTO seats (id, table_id, name, role, token_hash) VALUES ($1, $2, $3, $4, $5)
                ON CONFLICT DO NOTHING RETURNING id
            )
            INSERT INTO dice_bots (seat_id, lang) SELECT id, $6 FROM seat
        """
        await self._database.fetch(
            query, seat.id, seat.table, seat.name, seat.role, seat.token_hash, language
        )

    async def of_table(self, table_id: str) -> list[DiceBot]:
        rows = await self._database.fetch(f"{BOTS} WHERE table_id = $1 ORDER BY created_at", table_id)
        return [DiceBot(row["id"], row["name"], Language(row["lang"])) for row in rows]

    async def find(self, key_hash: bytes) -> Listening | None:
        if (row := await self._database.fetchrow(f"{BOTS} WHERE token_hash = $1", key_hash)) is None:
            return None
        seat = Seat(row["id"], row["table_id"], row["name"], SeatRole.PLAYER, key_hash)
        return Listening(seat, Language(row["lang"]), row["fight_id"], row["told"])

    async def note_told(self, bot_id: str, fight_id: str, version: int) -> None:
        query = """
            UPDATE dice_bots SET fight_id = $2, told = $3
            WHERE seat_id = $1 AND (fight_id IS DISTINCT FROM $2 OR told < $3)
        """
        await self._database.fetch(query, bot_id, fight_id, version)
