"""The GM's library of sheets and monsters, and copies of them for a fight."""

from typing import Annotated

import msgspec
from litestar.di import NamedDependency
from litestar.params import FromPath
from msgspec import Meta, Raw, Struct
from msgspec.structs import replace

from ransen.api.server.http.idempotency import once
from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Body, Limit, Query, route
from ransen.domain.kernel.base.values import MAX_COMBATANTS, ExternalId, Id
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.services.base.errors import Malformed, Unprocessable
from ransen.services.tables.library import Library, LibraryEntry, SheetJson
from ransen.services.tables.placing import Floor, Pick, Taken
from ransen.services.tables.sheet_check import require_joinable

LIBRARY = "/v1/tables/{table}/library"
ENTRY = LIBRARY + "/{entry}"

TOO_MANY_COMBATANTS = Unprocessable.declare(
    "too_many_combatants",
    "A fight holds {limit} combatants. Pick fewer.",
    "参加者は {limit} 体までです。選ぶ数を減らしてください。",
)
WRONG_RULESET = Unprocessable.declare(
    "wrong_ruleset",
    "'{name}' is for {found}, not {wanted}.",
    "「{name}」は {found} 用で、{wanted} には使えません。",
)
FIGHT_OR_MAP = Malformed.declare(
    "malformed", "Give either `fight` or `map`.", "戦闘かマップの、どちらか一方を指定してください。"
)


class LibraryQuery(Query):
    ruleset: Id | None = None
    external_id: ExternalId | None = None


class LibraryList(Struct):
    entries: list[LibraryEntry]


class SheetToKeep(Body):
    ruleset: Id
    sheet: SheetJson


class CopiesWanted(Body):
    """Give `fight`, or the `map` of one that is not created yet. `taken` lists others to keep clear of."""

    picks: Annotated[list[Pick], Meta(min_length=1, max_length=MAX_COMBATANTS)]
    fight: Id | None = None
    map: Map | None = None
    taken: Annotated[list[Taken], Meta(max_length=MAX_COMBATANTS)] = []


class Copies(Struct):
    combatants: list[SheetJson]


@route("GET", LIBRARY, Access.GM, answer=LibraryList)
async def list_library(request: ApiRequest, params: NamedDependency[LibraryQuery]) -> LibraryList:
    """The table's kept sheets, by name."""
    library, table = request.services[Library], request.seat.table
    if params.external_id is None:
        return LibraryList(await library.entries(table, params.ruleset))
    return LibraryList(await library.with_external_id(table, params.ruleset, params.external_id))


@route("POST", LIBRARY, Access.GM, status=201, body=SheetToKeep, answer=LibraryEntry, idempotent=True)
async def add_to_library(request: ApiRequest) -> object:
    """Keep a sheet that could join a fight, without its position and seat. Equal sheets are one entry."""

    async def add() -> LibraryEntry:
        ruleset, sheet = await _sheet(request)
        [entry] = await request.services[Library].add(request.seat.table, ruleset, [sheet])
        return entry

    return await once(request, add)


@route("PUT", ENTRY, Access.GM, body=SheetToKeep, answer=LibraryEntry)
async def replace_library_entry(request: ApiRequest, entry: FromPath[str]) -> LibraryEntry:
    """Replace a kept sheet. Fights that have a copy are not changed."""
    return await request.services[Library].replace(request.seat.table, entry, *await _sheet(request))


@route("DELETE", ENTRY, Access.GM, status=204)
async def delete_library_entry(request: ApiRequest, entry: FromPath[str]) -> None:
    """Delete a kept sheet."""
    await request.services[Library].remove(request.seat.table, entry)


@route("POST", LIBRARY + "/copies", Access.GM, body=CopiesWanted, answer=Copies, limit=Limit.FIGHT)
async def copy_from_library(request: ApiRequest) -> Copies:
    """Sheets with unused ids and free cells, for a new fight's `combatants` or for `Join`. Stores nothing."""
    wanted = await request.parse_body(CopiesWanted)
    if sum(pick.count for pick in wanted.picks) > MAX_COMBATANTS:
        raise TOO_MANY_COMBATANTS(limit=MAX_COMBATANTS)
    entries = await request.services[Library].find(request.seat.table, [pick.entry for pick in wanted.picks])
    grid, present, ruleset = await _place(request, wanted, request.ruleset(entries[0].ruleset))
    if other := next((each for each in entries if each.ruleset != ruleset.id), None):
        raise WRONG_RULESET(name=other.name, found=other.ruleset, wanted=ruleset.id)

    def placed() -> Copies:
        floor, decode = Floor(grid, present + wanted.taken), ruleset.codec.sheet_shape.decode
        picked = {each.id: each for each in entries}
        sheets = {key: replace(decode(each.sheet), seat=each.seat) for key, each in picked.items()}
        copies = (copy for pick in wanted.picks for copy in floor.copies(sheets[pick.entry], pick))
        return Copies([Raw(msgspec.json.encode(copy)) for copy in copies])

    return await request.compute(placed)


async def _place(
    request: ApiRequest, wanted: CopiesWanted, ruleset: Ruleset
) -> tuple[Map, list[Taken], Ruleset]:
    """The map that the copies are for, who is on it already, and its ruleset."""
    if wanted.map is not None and wanted.fight is None:
        return wanted.map, [], ruleset
    if wanted.map is not None or wanted.fight is None:
        raise FIGHT_OR_MAP()
    loaded = await request.services.fights.current(wanted.fight, request.seat.table)
    play = loaded.state.play
    present = [Taken(each.id, each.position, each.size) for each in play.combatants.values()]
    return play.map, present, loaded.ruleset


async def _sheet(request: ApiRequest) -> tuple[Ruleset, Sheet]:
    given = await request.parse_body(SheetToKeep)
    ruleset = request.ruleset(given.ruleset)
    sheet = await request.parse_sheet(ruleset, given.sheet)
    content = await request.services.contents.current(request.seat.table, ruleset)
    await request.compute(lambda: require_joinable(ruleset, content.whole, sheet))
    return ruleset, sheet
