"""Tables and their play sessions."""

from msgspec import Struct

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, route
from ransen.domain.kernel.base.values import Name
from ransen.domain.table.table import PlaySession, Table


class NewTable(Body):
    name: Name


class TableCreated(Struct):
    id: str
    gm_token: str


class TableList(Struct):
    tables: list[Table]


class NewPlaySession(Body):
    name: Name | None = None


class PlaySessionList(Struct):
    play_sessions: list[PlaySession]


@route(
    "POST",
    "/v1/tables",
    Access.ADMIN_OR_LINK,
    status=201,
    body=NewTable,
    answer=TableCreated,
    idempotent=True,
)
async def create_table(request: ApiRequest) -> object:
    """Make a table with one GM seat. Its token is shown only here."""
    name = (await request.parse_body(NewTable)).name

    async def create() -> TableCreated:
        gm, token = await request.services.tables.create(name)
        return TableCreated(gm.table, token)

    return await once(request, create)


@route("GET", "/v1/tables", Access.ADMIN, answer=TableList)
async def list_tables(request: ApiRequest) -> TableList:
    """Every table of this server, oldest first."""
    return TableList(await request.services.tables.all())


@route("GET", "/v1/tables/{table}", Access.SEAT, answer=Table)
async def get_table(request: ApiRequest) -> Table:
    """The table's name and its current play session."""
    return await request.services.tables.get(request.seat.table)


@route(
    "POST",
    "/v1/tables/{table}/play-sessions",
    Access.GM,
    status=201,
    body=NewPlaySession,
    answer=PlaySession,
    idempotent=True,
)
async def begin_play_session(request: ApiRequest) -> object:
    """Begin a play session. Fights made from now on belong to it, and monster knowledge starts afresh."""
    name = (await request.parse_body(NewPlaySession)).name
    return await once(
        request, lambda: request.services.tables.begin_play_session(request.seat.table, name or "")
    )


@route("GET", "/v1/tables/{table}/play-sessions", Access.SEAT, answer=PlaySessionList)
async def list_play_sessions(request: ApiRequest) -> PlaySessionList:
    """The table's play sessions, oldest first."""
    return PlaySessionList(await request.services.tables.play_sessions(request.seat.table))
