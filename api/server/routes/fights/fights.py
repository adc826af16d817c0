"""Making and listing fights, and reading one as it stands or stood."""

from typing import Annotated, Literal

from litestar.di import NamedDependency
from msgspec import Meta, Struct

from ransen.api.server.http.queries import AtQuery
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Limit, PerRuleset, Query, route
from ransen.domain.kernel.base.values import ExternalId, FightStatus, Id
from ransen.services.base.records import Board, FightSearch, FightSummary
from ransen.services.commands.creation import Created
from ransen.services.fights.fights import Loaded, is_visible
from ransen.services.fights.projector import board_of


class FightsQuery(Query):
    after: Annotated[Id, Meta(description="The `next` of the page before.")] | None = None
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    order: Literal["oldest", "newest"] = "oldest"
    status: FightStatus | None = None
    external_id: ExternalId | None = None


class FightList(Struct):
    fights: list[FightSummary]
    next: str | None


@route(
    "POST",
    "/v1/tables/{table}/fights",
    Access.GM,
    status=201,
    body=PerRuleset.CREATION,
    answer=Created,
    limit=Limit.FIGHT,
    idempotent=True,
)
async def create_fight(request: ApiRequest) -> Created:
    """Set up a fight. A combatant is a sheet, or `{from_fight, id, position}` to carry one over."""
    body = await request.body()
    return await request.services.creation.create(request.seat, body, request.idempotency_key())


@route(
    "POST",
    "/v1/tables/{table}/fights/check",
    Access.GM,
    status=204,
    body=PerRuleset.CREATION,
    limit=Limit.FIGHT,
)
async def check_fight(request: ApiRequest) -> None:
    """Refuse a set-up just as creating it would, and store nothing."""
    await request.services.creation.first_commit(request.seat, await request.body())


@route("GET", "/v1/tables/{table}/fights", Access.SEAT, answer=FightList)
async def list_fights(request: ApiRequest, params: NamedDependency[FightsQuery]) -> FightList:
    """A page of the table's fights, by when they were made."""
    search = FightSearch(
        for_gm=request.seat.is_gm,
        limit=params.limit + 1,
        after=params.after,
        newest_first=params.order == "newest",
        status=params.status,
        external_id=params.external_id,
    )
    fights = await request.services.projector.summaries(request.seat.table, search)
    page = fights[: params.limit]
    return FightList(page, page[-1].id if len(fights) > params.limit else None)


@route("GET", "/v1/fights/{fight}", Access.SEAT, answer=PerRuleset.VIEW)
async def get_fight(request: ApiRequest, params: NamedDependency[AtQuery]) -> bytes:
    """All that a board shows. Players get no hidden combatant, and null for each concealed number."""
    return await request.services.feed_formats.view(*await _moment(request, params))


@route("GET", "/v1/fights/{fight}/initiative", Access.SEAT, answer=PerRuleset.INITIATIVE)
async def get_initiative(request: ApiRequest, params: NamedDependency[AtQuery]) -> bytes:
    """The turns that this round has yet to finish, in the order that they now stand in."""
    return (await _board(request, params)).initiative


@route("GET", "/v1/fights/{fight}/grid", Access.SEAT, answer=PerRuleset.GRID)
async def get_grid(request: ApiRequest, params: NamedDependency[AtQuery]) -> bytes:
    """The map, who stands where, and the melee areas."""
    return (await _board(request, params)).grid


async def _moment(request: ApiRequest, query: AtQuery) -> tuple[Loaded, bool]:
    head = await request.fight()
    loaded = await request.services.fights.at(head, query.at or head.version)
    return loaded, head.opens_to(request.seat)


async def _board(request: ApiRequest, params: AtQuery) -> Board:
    """Reads the stored projection if the fight is not in the cache, which is quicker than replaying it."""
    services, seat, fight_id = request.services, request.seat, request.path_params["fight"]
    if params.at is None and services.fights.guess(fight_id, seat.table) is None:
        fight, head = await services.fights.find(fight_id, seat.table)
        stored = await services.ports.projections.board(fight_id, head.version, seat.is_gm)
        if stored is not None and is_visible(fight, seat):
            return stored
    loaded, for_gm = await _moment(request, params)
    return await services.fights.compute(loaded, lambda: board_of(loaded, for_gm))
