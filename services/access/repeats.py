"""Idempotency keys for the calls that create something other than a fight or a commit.

A key's first use stores a random seed, and the call's ids and tokens are derived from it. So if a call dies
halfway, or runs twice at once, every run makes the same row, and the stores keep one. Once a run has
finished, its answer is stored and later ones do nothing.
"""

import hashlib
import hmac
import secrets
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Protocol

import msgspec
from msgspec import Struct

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.table.seats import Seat
from ransen.services.base.errors import Failure
from ransen.services.base.ids import Derivation, derived_from, hash_token
from ransen.services.base.records import RequestKey
from ransen.services.base.requests import KEY_REUSED

KEPT_DAYS = 7
# A larger answer is not stored. Only a file import gives one, and repeating that stores nothing new.
MAX_ANSWER_BYTES = 256 * 1024


class KeyUse(Struct, frozen=True):
    digest: bytes
    seed: bytes
    answer: bytes | None


class RepeatStore(Protocol):
    async def begin(self, caller: bytes, table_id: str | None, request: RequestKey, seed: bytes) -> KeyUse:
        """The key's first use, which is this one if there was none."""

    async def finish(self, caller: bytes, key: str, answer: bytes) -> bytes | None:
        """Stores the answer unless there is one, and returns the one that is stored."""

    async def release(self, caller: bytes, key: str) -> None:
        """Frees a key that has no answer."""

    async def delete_older_than(self, days: int) -> None: ...


class Repeats:
    def __init__(self, store: RepeatStore) -> None:
        self._store = store

    async def once(
        self, token: str, seat: Seat | None, request: RequestKey, create: Callable[[], Awaitable[object]]
    ) -> bytes:
        """The JSON of what `create` returned the first time. `token`, the caller's, is not stored."""
        caller = hashlib.sha256(hash_token(token) + (seat.id.encode() if seat else b"")).digest()
        use = await self._store.begin(caller, seat.table if seat else None, request, secrets.token_bytes(32))
        if use.digest != request.digest:
            raise KEY_REUSED()
        # With the caller's token mixed in, someone who reads the database cannot derive the new tokens.
        derivation = Derivation(hmac.digest(token.encode(), use.seed, "sha256"))
        stored = use.answer
        if stored is None:
            answer = await self._run(caller, request.key, derivation, create)
            if len(answer) > MAX_ANSWER_BYTES:
                return answer
            blanked = _swapped(answer, derivation.token, derivation.placeholder)
            stored = await self._store.finish(caller, request.key, blanked) or blanked
        return _swapped(stored, derivation.placeholder, derivation.token)

    async def forget_old(self) -> None:
        await self._store.delete_older_than(KEPT_DAYS)

    async def _run(
        self, caller: bytes, key: str, derivation: Derivation, create: Callable[[], Awaitable[object]]
    ) -> bytes:
        try:
            with derived_from(derivation):
                return msgspec.json.encode(await create())
        except (Refusal, Failure) as error:
            # A refusal does not use up a key. After a server's failure, something may have been stored.
            if isinstance(error, Refusal) or error.status < Failure.status:
                await self._store.release(caller, key)
            raise


def _swapped(answer: bytes, old: Callable[[int], str], new: Callable[[int], str]) -> bytes:
    """Exchanges each of the call's tokens, in the order that they were made, with its placeholder."""
    for number in count():
        if (found := old(number).encode()) not in answer:
            break
        answer = answer.replace(found, new(number).encode())
    return answer
