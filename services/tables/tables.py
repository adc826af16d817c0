"""Making tables, seating people, and beginning play sessions."""

from ransen.domain.table.seats import MAX_SEATS, Seat, SeatRole, is_last_gm
from ransen.domain.table.table import PlaySession, Table
from ransen.services.base.errors import NotFound, Unprocessable
from ransen.services.base.ids import hash_token, new_id, new_token
from ransen.services.base.ports import Clock, TableStore

TOO_MANY_SEATS = Unprocessable.declare(
    "too_many_seats",
    "A table has at most {limit} seats. Delete one first.",
    "卓の席は {limit} 席までです。不要な席を削除してください。",
)
LAST_GM = Unprocessable.declare(
    "last_gm",
    "This is the table's only GM. Add another GM seat first.",
    "卓にただ一人の GM です。先に別の GM の席を作ってください。",
)
EXTERNAL_ID_TAKEN = Unprocessable.declare(
    "external_id_taken",
    "Another seat of this table has the `external_id` '{external_id}'. Look that one up instead.",
    "`external_id` が「{external_id}」の席は、この卓にもうあります。",
)
NO_SUCH_TABLE = NotFound.declare(
    "not_found",
    "There is no such table for this token. GET /v1/me names the token's table.",
    "このトークンで開ける卓ではありません。トークンの卓は GET /v1/me で分かります。",
)
NO_SUCH_SEAT = NotFound.declare(
    "not_found",
    "This table has no such seat. Check the id against its list of seats.",
    "その席は、この卓にありません。席の一覧を確かめてください。",
)


class Tables:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock

    async def ping(self) -> None:
        await self._store.ping()

    async def create(self, name: str) -> tuple[Seat, str]:
        """A new table's GM seat, and its token."""
        table = Table(new_id(), name, PlaySession(new_id(), "", self._clock()))
        gm, token = _new_seat(table.id, "GM", SeatRole.GM)
        await self._store.create(table, gm)
        return gm, token

    async def get(self, table_id: str) -> Table:
        table = await self._store.table(table_id)
        if table is None:
            raise no_such_table()
        return table

    async def all(self) -> list[Table]:
        return await self._store.tables()

    async def delete(self, table_id: str) -> None:
        if not await self._store.delete(table_id):
            raise no_such_table()

    async def seats(self, table_id: str) -> list[Seat]:
        return await self._store.seats(table_id)

    async def add_seat(
        self, table_id: str, name: str, role: SeatRole, external_id: str | None = None
    ) -> tuple[Seat, str]:
        if len(await self.seats(table_id)) >= MAX_SEATS:
            raise TOO_MANY_SEATS(limit=MAX_SEATS)
        seat, token = _new_seat(table_id, name, role, external_id)
        if not await self._store.add_seat(seat):
            raise EXTERNAL_ID_TAKEN(external_id=external_id)
        return seat, token

    async def reissue_token(self, table_id: str, seat_id: str) -> str:
        """A new token for a seat, which revokes the old one."""
        token = new_token()
        if not await self._store.set_token(table_id, seat_id, hash_token(token)):
            raise NO_SUCH_SEAT()
        return token

    async def remove_seat(self, table_id: str, seat_id: str) -> None:
        def check(seats: list[Seat]) -> None:
            if all(seat.id != seat_id for seat in seats):
                raise NO_SUCH_SEAT()
            if is_last_gm(seat_id, seats):
                raise LAST_GM()

        await self._store.remove_seat(table_id, seat_id, check)

    async def begin_play_session(self, table_id: str, name: str) -> PlaySession:
        session = PlaySession(new_id(), name, self._clock())
        await self._store.begin_play_session(table_id, session)
        return session

    async def play_sessions(self, table_id: str) -> list[PlaySession]:
        return await self._store.play_sessions(table_id)


def no_such_table() -> NotFound:
    return NO_SUCH_TABLE()


def _new_seat(table_id: str, name: str, role: SeatRole, external_id: str | None = None) -> tuple[Seat, str]:
    token = new_token()
    return Seat(new_id(), table_id, name, role, hash_token(token), external_id), token
