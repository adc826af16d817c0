"""Delivers each fight's commits in order and at least once: a cursor moves only after the receiver's 2xx."""

import asyncio
import random
from contextlib import suppress
from datetime import datetime

import msgspec
import structlog

from ransen.domain.rulesets import RULESETS
from ransen.services.base.errors import Unavailable
from ransen.services.base.ids import new_id
from ransen.services.base.pages import PAGE_BYTES
from ransen.services.base.ports import FightStore
from ransen.services.base.records import StoredCommit
from ransen.services.feeds.messages import commit_message
from ransen.services.webhooks.records import (
    Claim,
    Committed,
    Cursor,
    MessageSender,
    Undelivered,
    WebhookAudience,
    WebhookMessage,
    WebhookStore,
)

log = structlog.get_logger()

MAX_RUNNING = 64
CHECKED_AT_ONCE = 100
# A webhook with a long backlog is released after this much, so that others get a turn.
FIGHTS_PER_RUN = 16
COMMITS_PER_FIGHT = 64
FIRST_DELAY_S = 1.0
LONGEST_DELAY_S = 3600.0
LONGEST_RETRY_AFTER_S = 86_400.0


class _Dated(msgspec.Struct):
    at: datetime


class Dispatcher:
    def __init__(
        self, store: WebhookStore, fights: FightStore, sender: MessageSender, lease_s: float
    ) -> None:
        """`lease_s` must outlast one attempt, or a second node could start while it runs."""
        self._store = store
        self._fights = fights
        self._sender = sender
        self._lease_s = lease_s
        self._noted: set[str] = set()
        self._running: set[asyncio.Task[None]] = set()

    def note(self, table_id: str) -> None:
        """Marks a table whose webhooks may have something to deliver."""
        self._noted.add(table_id)

    async def note_unchecked(self) -> None:
        """Picks up deliveries that a crashed process left behind. All processes share this work."""
        self._noted.update(await self._store.take_unchecked(self._lease_s / 2, CHECKED_AT_ONCE))

    async def start_noted(self) -> None:
        room = MAX_RUNNING - len(self._running)
        if not self._noted or not room:
            return
        tables, self._noted = self._noted, set()
        claims = await self._store.claim(tables, new_id(), self._lease_s, room)
        if len(claims) == room:
            self._noted |= tables
        for claim in claims:
            run = asyncio.create_task(self._run(claim))
            self._running.add(run)
            run.add_done_callback(self._running.discard)

    async def stop_with_the_server(self) -> None:
        try:
            await asyncio.Event().wait()
        finally:
            for run in self._running:
                run.cancel()

    async def _run(self, claim: Claim) -> None:
        try:
            with suppress(Unavailable):  # The lease runs out, and any node goes on from the cursor.
                await self._deliver(claim)
        except Exception:
            log.exception("webhook_run_failed", webhook=claim.id)

    async def _deliver(self, claim: Claim) -> None:
        failures = claim.failures
        try:
            async with self._sender.open(claim.url, claim.secret) as post:
                for cursor in await self._store.behind(claim, FIGHTS_PER_RUN):
                    page = await self._fights.commits(
                        cursor.fight, cursor.version, COMMITS_PER_FIGHT, PAGE_BYTES
                    )
                    for commit in page:
                        await post(_message_id(claim, cursor, commit), _message(claim, cursor, commit))
                        failures = 0
                        if not await self._store.advance(claim, cursor.fight, commit.version, self._lease_s):
                            return await self._release(claim)
        except Undelivered as failure:
            delay_s = max(backoff_s(failures), min(failure.retry_after_s, LONGEST_RETRY_AFTER_S))
            await self._store.postpone(claim, failure, delay_s)
            asyncio.get_running_loop().call_later(delay_s, self.note, claim.table)
        else:
            await self._release(claim)

    async def _release(self, claim: Claim) -> None:
        await self._store.release(claim)
        self.note(claim.table)  # Commits made during the lease could not start a delivery.


def backoff_s(earlier_failures: int) -> float:
    """Doubles up to a limit. Jitter keeps all retries from reaching a recovered receiver at once."""
    return min(FIRST_DELAY_S * 2.0 ** min(earlier_failures, 32), LONGEST_DELAY_S) * random.uniform(0.8, 1)


def _message_id(claim: Claim, cursor: Cursor, commit: StoredCommit) -> str:
    """Receivers drop repeated ids, so ids differ between webhooks, and after a restore rewrites history."""
    return f"{claim.id}_{cursor.fight}_{commit.version}_{commit.hash[:8].hex()}"


def _message(claim: Claim, cursor: Cursor, commit: StoredCommit) -> bytes:
    ruleset = RULESETS.get(cursor.ruleset)
    # Without its ruleset a commit goes as it was stored, so that the table's other fights are not held up.
    current = commit if ruleset is None else commit.upcast(ruleset)
    shown = msgspec.Raw(commit_message(current, claim.audience is WebhookAudience.GM))
    made_at = msgspec.json.decode(commit.public, type=_Dated).at
    data = Committed(claim.table, cursor.fight, cursor.ruleset, cursor.origin, shown)
    return msgspec.json.encode(WebhookMessage("fight.committed", made_at, data))
