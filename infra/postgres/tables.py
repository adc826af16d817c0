"""Tables, seats, play sessions and content, as plain rows.

Inserting a row whose id is already there does nothing, since a retried request makes the same ids.
"""

from collections.abc import Callable, Collection

from asyncpg import Record

from ransen.domain.table.seats import Seat, SeatRole
from ransen.domain.table.table import PlaySession, Table
from ransen.infra.postgres.database import Connection, Database
from ransen.infra.postgres.readiness import WriteProbe
from ransen.services.base.records import StoredContent
from ransen.services.tables.tables import no_such_table

DELETE_TIMEOUT_S = 3600

SEATS = "SELECT id, table_id, name, role, token_hash, external_id FROM seats"
SEATS_OF_TABLE = f"{SEATS} WHERE table_id = $1 ORDER BY created_at, id"
TABLES = """
    SELECT tables.id, tables.name, play_session, play_sessions.name AS session_name, started_at
    FROM tables JOIN play_sessions ON play_sessions.id = play_session
"""


class PostgresTables:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._write_probe = WriteProbe(database)

    async def ping(self) -> None:
        await self._write_probe.check()

    async def create(self, table: Table, gm: Seat) -> None:
        async with self._database.transaction() as connection:
            await connection.execute(
                "INSERT INTO tables (id, name, play_session) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                table.id,
                table.name,
                table.play_session.id,
            )
            await _insert_play_session(connection, table.id, table.play_session)
            await _insert_seat(connection, gm)

    async def table(self, table_id: str) -> Table | None:
        row = await self._database.fetchrow(f"{TABLES} WHERE tables.id = $1", table_id)
        return None if row is None else _table(row)

    async def tables(self) -> list[Table]:
        return [_table(row) for row in await self._database.fetch(f"{TABLES} ORDER BY created_at")]

    async def delete(self, table_id: str) -> bool:
        async with self._database.connection(DELETE_TIMEOUT_S) as connection:
            return bool(
                await connection.fetchval("DELETE FROM tables WHERE id = $1 RETURNING true", table_id)
            )

    async def add_seat(self, seat: Seat) -> bool:
        async with self._database.connection() as connection:
            await _insert_seat(connection, seat)
            return bool(await connection.fetchval("SELECT true FROM seats WHERE id = $1", seat.id))

    async def seat(self, table_id: str, id_or_external_id: str) -> Seat | None:
        query = f"{SEATS} WHERE table_id = $1 AND (id = $2 OR external_id = $2) ORDER BY id = $2 DESC LIMIT 1"
        row = await self._database.fetchrow(query, table_id, id_or_external_id)
        return None if row is None else _seat(row)

    async def seats(self, table_id: str) -> list[Seat]:
        return [_seat(row) for row in await self._database.fetch(SEATS_OF_TABLE, table_id)]

    async def seats_by_token(self, token_hashes: Collection[bytes]) -> list[Seat]:
        rows = await self._database.fetch(f"{SEATS} WHERE token_hash = ANY($1)", list(token_hashes))
        return [_seat(row) for row in rows]

    async def set_token(self, table_id: str, seat_id: str, token_hash: bytes) -> bool:
        query = "UPDATE seats SET token_hash = $3 WHERE table_id = $1 AND id = $2 RETURNING true"
        return bool(await self._database.fetchval(query, table_id, seat_id, token_hash))

    async def remove_seat(self, table_id: str, seat_id: str, check: Callable[[list[Seat]], None]) -> None:
        async with self._database.transaction() as connection:
            rows = await connection.fetch(f"{SEATS_OF_TABLE} FOR UPDATE", table_id)
            check([_seat(row) for row in rows])
            await connection.execute("DELETE FROM seats WHERE table_id = $1 AND id = $2", table_id, seat_id)

    async def begin_play_session(self, table_id: str, session: PlaySession) -> None:
        async with self._database.transaction() as connection:
            if await _insert_play_session(connection, table_id, session):
                query = "UPDATE tables SET play_session = $2 WHERE id = $1"
                await connection.execute(query, table_id, session.id)

    async def play_sessions(self, table_id: str) -> list[PlaySession]:
        query = "SELECT id, name, started_at FROM play_sessions WHERE table_id = $1 ORDER BY started_at"
        return [PlaySession(*row) for row in await self._database.fetch(query, table_id)]

    async def memory(self, play_session: str) -> dict[str, str]:
        query = "SELECT topic, level FROM table_memory WHERE play_session = $1 ORDER BY topic"
        return {row["topic"]: row["level"] for row in await self._database.fetch(query, play_session)}

    async def content(self, table_id: str, ruleset: str, known_revision: int) -> StoredContent | None:
        query = """
            SELECT revision, document FROM table_content
            WHERE table_id = $1 AND ruleset = $2 AND revision <> $3
        """
        row = await self._database.fetchrow(query, table_id, ruleset, known_revision)
        return None if row is None else StoredContent(*row)

    async def save_content(self, table_id: str, ruleset: str, content: StoredContent) -> bool:
        query = """
            INSERT INTO table_content VALUES ($1, $2, $3, $4)
            ON CONFLICT (table_id, ruleset) DO UPDATE SET revision = $3, document = $4
            WHERE table_content.revision = $3 - 1
            RETURNING true
        """
        return bool(
            await self._database.fetchval(query, table_id, ruleset, content.revision, content.document)
        )


async def _insert_seat(connection: Connection, seat: Seat) -> None:
    query = """
        INSERT INTO seats (id, table_id, name, role, token_hash, external_id) VALUES ($1, $2, $3, $4, $5, $6)
        ON CONFLICT DO NOTHING
    """
    await connection.execute(
        query, seat.id, seat.table, seat.name, seat.role, seat.token_hash, seat.external_id
    )


async def _insert_play_session(connection: Connection, table_id: str, session: PlaySession) -> bool:
    query = "INSERT INTO play_sessions VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING RETURNING true"
    return bool(await connection.fetchval(query, session.id, table_id, session.name, session.started_at))


def _seat(row: Record) -> Seat:
    return Seat(
        row["id"], row["table_id"], row["name"], SeatRole(row["role"]), row["token_hash"], row["external_id"]
    )


def _table(row: Record) -> Table:
    session = PlaySession(row["play_session"], row["session_name"], row["started_at"])
    return Table(row["id"], row["name"], session)


async def lock_table(connection: Connection, table_id: str) -> None:
    """Locks the table's row, so that concurrent additions cannot exceed its limits."""
    if not await connection.fetchval("SELECT true FROM tables WHERE id = $1 FOR NO KEY UPDATE", table_id):
        raise no_such_table()
