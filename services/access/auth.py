"""Finds the seat of a token, and checks the operator's tokens."""

import hmac
from datetime import date, timedelta

from cachetools import LRUCache

from ransen.domain.table.seats import Seat
from ransen.services.base.errors import Forbidden, Unauthorized
from ransen.services.base.ids import hash_token
from ransen.services.base.ports import Clock, TableStore

REMEMBERED_SEATS = 65_536

ADMIN_HAS_NO_SEAT = Forbidden.declare(
    "forbidden",
    "The admin token has no seat. Use a token of the table, such as its gm_token.",
    "管理者トークンには席がありません。GM のトークンなど、卓のトークンを使ってください。",
)
UNKNOWN_TOKEN = Unauthorized.declare(
    "unauthorized",
    "This token is unknown or was revoked. Ask the table's GM for a new one.",
    "このリンクは無効か、取り消されています。GM に新しいリンクをもらってください。",
)
OPERATOR_ONLY = Forbidden.declare(
    "forbidden",
    "Only the operator may do this, with the token that `ransen token` prints.",
    "これを行えるのはサーバーの運営者だけです。`ransen token` が表示するトークンを使ってください。",
)
LINK_EXPIRED = Unauthorized.declare(
    "unauthorized",
    "This token is unknown or has expired. `ransen token --link` prints a new link.",
    "このリンクは無効か、期限切れです。`ransen token --link` で新しいリンクを表示できます。",
)


def link_token(admin_token: str, day: date) -> str:
    """A token for a link. Links get logged, so it only creates tables, on that day and the next (UTC)."""
    return hmac.digest(admin_token.encode(), f"new table {day}".encode(), "sha256").hex()


class Auth:
    def __init__(self, store: TableStore, admin_token: str, clock: Clock) -> None:
        self._admin_token = admin_token
        self._clock = clock
        self._store = store
        self._admin_hash = hash_token(admin_token) if admin_token else b""
        self._remembered: LRUCache[bytes, Seat] = LRUCache(REMEMBERED_SEATS)

    def recall(self, token_hash: bytes) -> Seat | None:
        """The token's seat from the cache. The token may have been revoked since."""
        return self._remembered.get(token_hash)

    async def confirm(self, token_hash: bytes) -> Seat:
        """The token's seat from the database."""
        seats = await self._store.seats_by_token([token_hash])
        if seats:
            self._remembered[token_hash] = seats[0]
            return seats[0]
        self._remembered.pop(token_hash, None)
        if self.is_admin(token_hash):
            raise ADMIN_HAS_NO_SEAT()
        raise UNKNOWN_TOKEN()

    def is_admin(self, token_hash: bytes) -> bool:
        return hmac.compare_digest(token_hash, self._admin_hash)

    async def require_admin(self, token_hash: bytes) -> None:
        if not self.is_admin(token_hash):
            await self.confirm(token_hash)
            raise OPERATOR_ONLY()

    async def require_admin_or_link(self, token_hash: bytes) -> None:
        today = self._clock().date()
        links = [link_token(self._admin_token, day) for day in (today, today - timedelta(days=1))]
        if self._admin_token and any(hmac.compare_digest(token_hash, hash_token(link)) for link in links):
            return
        try:
            await self.require_admin(token_hash)
        except Unauthorized:
            raise LINK_EXPIRED() from None
