"""Webhooks, their cursors and their leases. Times are the database's, so nodes' clocks need not agree."""

from collections.abc import Collection

import msgspec

from ransen.domain.table.seats import Seat
from ransen.infra.postgres.database import Database
from ransen.services.base.records import Origin
from ransen.services.webhooks.records import Claim, Cursor, Undelivered, Webhook, WebhookAudience

ACTIVE = "EXISTS (SELECT FROM seats WHERE seats.token_hash = webhooks.token_hash)"

ADD = """
    WITH added AS (
        INSERT INTO webhooks (id, table_id, url, audience, secret, token_hash)
        SELECT $1, $2, $3, $4, $5, $6 WHERE (SELECT count(*) FROM webhooks WHERE table_id = $2) < $7
        RETURNING id
    ), cursors AS (
        INSERT INTO webhook_cursors SELECT added.id, fights.id, version FROM added, fights WHERE table_id = $2
    )
    SELECT true FROM added
"""

OF_TABLE = f"""
    SELECT id, url, audience, NOT {ACTIVE} AS paused, failures, last_error, retry_at,
           (SELECT coalesce(sum(head - delivered), 0) FROM webhook_backlog WHERE webhook_id = id) AS pending
    FROM webhooks WHERE table_id = $1 ORDER BY created_at
"""

CLAIM = f"""
    WITH due AS MATERIALIZED (
        SELECT id FROM webhooks
        WHERE table_id = ANY($4) AND {ACTIVE}
          AND coalesce(retry_at <= now(), true) AND coalesce(leased_until <= now(), true)
          AND (SELECT true FROM webhook_backlog WHERE webhook_id = id LIMIT 1)
        ORDER BY leased_until NULLS FIRST LIMIT $3 FOR NO KEY UPDATE SKIP LOCKED
    )
    UPDATE webhooks SET lease = $1, leased_until = now() + make_interval(secs => $2)
    FROM due WHERE webhooks.id = due.id
    RETURNING webhooks.id, lease, table_id AS table, url, audience, secret, failures
"""

UNCHECKED = """
    UPDATE webhooks SET checked_at = now() WHERE id = ANY(array(
        SELECT id FROM webhooks WHERE checked_at <= now() - make_interval(secs => $1)
        ORDER BY checked_at LIMIT $2 FOR NO KEY UPDATE SKIP LOCKED
    ))
    RETURNING table_id
"""

ADVANCE = f"""
    WITH held AS (
        UPDATE webhooks
        SET leased_until = now() + make_interval(secs => $5), failures = 0, last_error = NULL, retry_at = NULL
        WHERE id = $1 AND lease = $2 RETURNING id, {ACTIVE} AS active
    ), moved AS (
        INSERT INTO webhook_cursors SELECT id, $3, $4 FROM held
        ON CONFLICT (webhook_id, fight_id) DO UPDATE SET version = excluded.version
    )
    SELECT active FROM held
"""

POSTPONE = """
    UPDATE webhooks
    SET lease = NULL, leased_until = now(), failures = failures + 1, last_error = $3,
        retry_at = CASE WHEN NOT $5 THEN now() + make_interval(secs => $4) END,
        token_hash = CASE WHEN NOT $5 THEN token_hash END
    WHERE id = $1 AND lease = $2
"""


class PostgresWebhooks:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(
        self, webhook_id: str, gm: Seat, url: str, audience: WebhookAudience, secret: str, most: int
    ) -> bool:
        async with self._database.transaction() as connection:
            await connection.execute("SELECT FROM tables WHERE id = $1 FOR NO KEY UPDATE", gm.table)
            if await connection.fetchval("SELECT true FROM webhooks WHERE id = $1", webhook_id):
                return True  # An earlier try with the same idempotency key stored it.
            values = (webhook_id, gm.table, url, audience, secret, gm.token_hash)
            return bool(await connection.fetchval(ADD, *values, most))

    async def of_table(self, table_id: str) -> list[Webhook]:
        return [msgspec.convert(dict(row), Webhook) for row in await self._database.fetch(OF_TABLE, table_id)]

    async def remove(self, table_id: str, webhook_id: str) -> bool:
        query = "DELETE FROM webhooks WHERE table_id = $1 AND id = $2 RETURNING true"
        return bool(await self._database.fetchval(query, table_id, webhook_id))

    async def resume(self, gm: Seat, webhook_id: str) -> bool:
        query = """
            UPDATE webhooks SET token_hash = $3, failures = 0, retry_at = NULL
            WHERE table_id = $1 AND id = $2 RETURNING true
        """
        return bool(await self._database.fetchval(query, gm.table, webhook_id, gm.token_hash))

    async def take_unchecked(self, for_s: float, limit: int) -> list[str]:
        return [row["table_id"] for row in await self._database.fetch(UNCHECKED, for_s, limit)]

    async def claim(self, tables: Collection[str], lease: str, lease_s: float, limit: int) -> list[Claim]:
        rows = await self._database.fetch(CLAIM, lease, lease_s, limit, list(tables))
        return [msgspec.convert(dict(row), Claim) for row in rows]

    async def behind(self, claim: Claim, limit: int) -> list[Cursor]:
        query = """
            SELECT fight_id, ruleset, delivered, origin FROM webhook_backlog
            WHERE webhook_id = $1 ORDER BY created_at LIMIT $2
        """
        rows = await self._database.fetch(query, claim.id, limit)
        return [Cursor(fight, ruleset, version, Origin(origin)) for fight, ruleset, version, origin in rows]

    async def advance(self, claim: Claim, fight_id: str, version: int, lease_s: float) -> bool:
        return bool(await self._database.fetchval(ADVANCE, claim.id, claim.lease, fight_id, version, lease_s))

    async def release(self, claim: Claim) -> None:
        query = "UPDATE webhooks SET lease = NULL, leased_until = now() WHERE id = $1 AND lease = $2"
        await self._database.execute(query, claim.id, claim.lease)

    async def postpone(self, claim: Claim, failure: Undelivered, delay_s: float) -> None:
        await self._database.execute(POSTPONE, claim.id, claim.lease, failure.cause, delay_s, failure.gone)
