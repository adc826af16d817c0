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
from ransen.services.base.requests import decoding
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
    entries = await request.services[Library].entries(request.seat.table, params.ruleset)
    if (wanted := params.external_id) is not None:
        entries = [each for each in entries if msgspec.json.decode(each.sheet).get("external_id") == wanted]
    return LibraryList(entries)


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
    floor, ruleset = await _floor(request, wanted, request.ruleset(entries[0].ruleset))
    copies: list[Sheet] = []
    for pick, entry in zip(wanted.picks, entries, strict=True):
        if entry.ruleset != ruleset.id:
            raise WRONG_RULESET(name=entry.name, found=entry.ruleset, wanted=ruleset.id)
        copies += floor.copies(replace(ruleset.codec.sheet_shape.decode(entry.sheet), seat=entry.seat), pick)
    return Copies([Raw(msgspec.json.encode(copy)) for copy in copies])


async def _floor(request: ApiRequest, wanted: CopiesWanted, ruleset: Ruleset) -> tuple[Floor, Ruleset]:
    if wanted.map is not None and wanted.fight is None:
        return Floor(wanted.map, wanted.taken), ruleset
    if wanted.map is not None or wanted.fight is None:
        raise FIGHT_OR_MAP()
    loaded = await request.services.fights.current(wanted.fight, request.seat.table)
    play = loaded.state.play
    present = [Taken(each.id, each.position, each.size) for each in play.combatants.values()]
    return Floor(play.map, present + wanted.taken), loaded.ruleset


async def _sheet(request: ApiRequest) -> tuple[Ruleset, Sheet]:
    given = await request.parse_body(SheetToKeep)
    ruleset = request.ruleset(given.ruleset)
    with decoding(ruleset.types.sheet, bytes(given.sheet)):
        sheet = ruleset.codec.sheet(bytes(given.sheet))
    content = await request.services.contents.current(request.seat.table, ruleset)
    require_joinable(ruleset, content.whole, sheet)
    return ruleset, sheet
