"""Making and listing fights, and reading one as it stands or stood."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, PerRuleset, Query, route
from ransen.domain.kernel.base.values import Id, Version
from ransen.services.base.records import Board, FightSummary
from ransen.services.commands.creation import Created
from ransen.services.feeds.feed_formats import view_json
from ransen.services.fights.fights import Loaded
from ransen.services.fights.projector import board_of


class FightsQuery(Query):
    after: Annotated[Id, Meta(description="The `next` of the page before.")] | None = None
    limit: Annotated[int, Meta(ge=1, le=1000)] = 100
    order: Literal["oldest", "newest"] = "oldest"


class FightList(Struct):
    fights: list[FightSummary]
    next: str | None


class AtQuery(Query):
    at: Annotated[Version, Meta(description="Show the fight as it stood at this version.")] | None = None


@route(
    "POST",
    "/v1/tables/{table}/fights",
    Access.GM,
    status=201,
    body=PerRuleset.CREATION,
    answer=Created,
    idempotent=True,
)
async def create_fight(call: Call) -> Created:
    """Set up a fight. A combatant is a sheet, or `{from_fight, id, position}` to carry one over."""
    body = await call.body(call.settings.max_fight_bytes)
    return await call.services.creation.create(call.seat, body, call.idempotency_key())


@route("GET", "/v1/tables/{table}/fights", Access.SEAT, query=FightsQuery, answer=FightList)
async def list_fights(call: Call) -> FightList:
    """A page of the table's fights, by when they were made."""
    query = call.query(FightsQuery)
    fights = await call.services.projector.summaries(
        call.seat.table, query.after, query.limit + 1, query.order == "newest"
    )
    page = fights[: query.limit]
    return FightList(page, page[-1].id if len(fights) > query.limit else None)


@route("GET", "/v1/fights/{fight}", Access.SEAT, query=AtQuery, answer=PerRuleset.VIEW)
async def get_fight(call: Call) -> bytes:
    """All that a board shows. Players get no hidden combatant, and null for each concealed number."""
    return view_json(*await _moment(call))


@route("GET", "/v1/fights/{fight}/initiative", Access.SEAT, query=AtQuery, answer=PerRuleset.INITIATIVE)
async def get_initiative(call: Call) -> bytes:
    """The turns that this round has yet to finish, in the order that they now stand in."""
    return (await _board(call)).initiative


@route("GET", "/v1/fights/{fight}/grid", Access.SEAT, query=AtQuery, answer=PerRuleset.GRID)
async def get_grid(call: Call) -> bytes:
    """The map, who stands where, and the melee areas."""
    return (await _board(call)).grid


async def _moment(call: Call) -> tuple[Loaded, bool]:
    head = await call.fight()
    loaded = await call.services.fights.at(head, call.query(AtQuery).at or head.version)
    return loaded, head.opens_to(call.seat)


async def _board(call: Call) -> Board:
    """The stored projection spares a process from loading a fight that it does not hold."""
    services, seat, fight_id = call.services, call.seat, call.path["fight"]
    if not call.parameters.get("at") and services.fights.guess(fight_id, seat.table) is None:
        _, head = await services.fights.find(fight_id, seat.table)
        if stored := await services.ports.projections.board(fight_id, head.version, seat.is_gm):
            return stored
    return board_of(*await _moment(call))
