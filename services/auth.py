"""From a token to its seat."""

import hmac

from lru import LRU

from domain.table.seats import Seat
from services.errors import Forbidden, Unauthorized
from services.ids import hash_token
from services.ports import TableStore

REMEMBERED_SEATS = 65_536


class Auth:
    def __init__(self, store: TableStore, admin_token: str) -> None:
        self._store = store
        self._admin_hash = hash_token(admin_token) if admin_token else b""
        self._remembered: LRU[bytes, Seat] = LRU(REMEMBERED_SEATS)

    def recall(self, token_hash: bytes) -> Seat | None:
        """The seat that a token last had. Only a guess: it may have been revoked since."""
        return self._remembered.get(token_hash)

    async def confirm(self, token_hash: bytes) -> Seat:
        """The seat that a token has now."""
        seats = await self._store.seats_by_token([token_hash])
        if seats:
            self._remembered[token_hash] = seats[0]
            return seats[0]
        self._remembered.pop(token_hash, None)
        if self.is_admin(token_hash):
            raise Forbidden("The admin token has no seat. Use a token of the table, such as its gm_token.")
        raise Unauthorized("This token is unknown or was revoked. Ask the table's GM for a new one.")

    def is_admin(self, token_hash: bytes) -> bool:
        return hmac.compare_digest(token_hash, self._admin_hash)

    async def require_admin(self, token_hash: bytes) -> None:
        if not self.is_admin(token_hash):
            await self.confirm(token_hash)
            raise Forbidden("Only the operator may do this, with the token that `ransen token` prints.")
