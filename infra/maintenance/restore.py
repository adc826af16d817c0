"""Restores a backup in one transaction, as a copy that shares no secret with the original server."""

from pathlib import Path

import asyncpg

from ransen.infra.maintenance.archive import load_archive
from ransen.infra.maintenance.connection import Connection, MaintenanceError, check_database, connect
from ransen.infra.maintenance.restore_points import MARK_RESTORE_POINTS
from ransen.infra.postgres.database import apply_migrations

# Postgres draws a random UUID from its strong source, and three of them hold more than 256 bits.
RANDOM_SECRET = f"sha256({' || '.join(['uuid_send(gen_random_uuid())'] * 3)})"
# Each fight commits to the seeds of its new key with its next command.
REPLACE_MASTER_KEYS = f"UPDATE fights SET master_key = {RANDOM_SECRET}"
REVOKE_TOKENS = f"UPDATE seats SET token_hash = {RANDOM_SECRET}"
# Their receivers follow the original's history, and the original may still be posting to them.
PAUSE_WEBHOOKS = """
    UPDATE webhooks SET token_hash = NULL, lease = NULL, leased_until = NULL, retry_at = NULL,
        last_error = 'The server was restored from a backup, so later commits may differ from those received.'
"""


async def restore(url: str, file: Path, *, keep_tokens: bool, keep_master_keys: bool) -> None:
    """Load and migrate a backup, all or nothing. The database must be empty."""
    await check_database(url)
    async with connect(url) as connection:
        if await connection.fetchval("SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"):
            raise MaintenanceError(
                "The database is not empty. Restore into a new --data-dir or a new database."
            )
        try:
            async with connection.transaction():
                await _load(connection, file)
                await connection.execute(MARK_RESTORE_POINTS + PAUSE_WEBHOOKS)
                if not keep_tokens:
                    await connection.execute(REVOKE_TOKENS)
                if not keep_master_keys:
                    await connection.execute(REPLACE_MASTER_KEYS)
        except asyncpg.PostgresError as error:
            # Only the message is shown, since the error's detail can quote a row.
            raise MaintenanceError(f"Postgres refused: {error.args[0]}\nNothing was changed.") from None
        except MaintenanceError as error:
            raise MaintenanceError(f"{error}\nNothing was changed.") from None


async def replace_master_keys(url: str) -> None:
    async with connect(url) as connection:
        await connection.execute(REPLACE_MASTER_KEYS)


async def _load(connection: Connection, file: Path) -> None:
    await load_archive(connection, file)
    if not await connection.fetchval("SELECT to_regprocedure('refuse_rewrite()') IS NOT NULL"):
        raise MaintenanceError(f"{file} is not a backup of Ransen.")
    await apply_migrations(connection)
