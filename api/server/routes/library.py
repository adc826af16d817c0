"""The GM's library of sheets and monsters, and copies of them for a fight."""

from typing import Annotated

import msgspec
from msgspec import Meta, Raw, Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, Body, Query, route
from ransen.api.server.routes.rulesets import ruleset_of
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Id
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.services.base.errors import Malformed, Unprocessable
from ransen.services.base.requests import decoding
from ransen.services.tables.library import Library, LibraryEntry, SheetJson
from ransen.services.tables.placing import Floor, Pick, Taken

LIBRARY = "/v1/tables/{table}/library"
ENTRY = LIBRARY + "/{entry}"


class LibraryQuery(Query):
    ruleset: Id | None = None


class LibraryList(Struct):
    entries: list[LibraryEntry]


class SheetToKeep(Body):
    ruleset: Id
    sheet: SheetJson


class CopiesWanted(Body):
    """Give `fight`, or the `map` of one that is not created yet. `taken` lists others to keep clear of."""

    picks: Annotated[list[Pick], Meta(min_length=1, max_length=50)]
    fight: Id | None = None
    map: Map | None = None
    taken: Annotated[list[Taken], Meta(max_length=MAX_COMBATANTS)] = []


class Copies(Struct):
    combatants: list[SheetJson]


@route("GET", LIBRARY, Access.GM, query=LibraryQuery, answer=LibraryList)
async def list_library(call: Call) -> LibraryList:
    """The table's kept sheets, by name."""
    return LibraryList(
        await call.services[Library].entries(call.seat.table, call.query(LibraryQuery).ruleset)
    )


@route("POST", LIBRARY, Access.GM, status=201, body=SheetToKeep, answer=LibraryEntry)
async def add_to_library(call: Call) -> LibraryEntry:
    """Keep a sheet, without its position and seat. The same sheet twice is one entry."""
    ruleset, sheet = await _sheet(call)
    [entry] = await call.services[Library].add(call.seat.table, ruleset, [sheet])
    return entry


@route("PUT", ENTRY, Access.GM, body=SheetToKeep, answer=LibraryEntry)
async def replace_library_entry(call: Call) -> LibraryEntry:
    """Replace a kept sheet. Fights that have a copy are not changed."""
    return await call.services[Library].replace(call.seat.table, call.path["entry"], *await _sheet(call))


@route("DELETE", ENTRY, Access.GM, status=204)
async def delete_library_entry(call: Call) -> None:
    """Delete a kept sheet."""
    await call.services[Library].remove(call.seat.table, call.path["entry"])


@route("POST", LIBRARY + "/copies", Access.GM, body=CopiesWanted, answer=Copies)
async def copy_from_library(call: Call) -> Copies:
    """Sheets with unused ids and free cells, for a new fight's `combatants` or for `Join`. Stores nothing."""
    wanted = await call.json(CopiesWanted, call.settings.max_fight_bytes)
    if sum(pick.count for pick in wanted.picks) > MAX_COMBATANTS:
        raise Unprocessable(f"A fight holds {MAX_COMBATANTS} combatants. Pick fewer.", "too_many_combatants")
    entries = await call.services[Library].find(call.seat.table, [pick.entry for pick in wanted.picks])
    floor, ruleset = await _floor(call, wanted, ruleset_of(call, entries[0].ruleset))
    copies: list[Sheet] = []
    for pick, entry in zip(wanted.picks, entries, strict=True):
        if entry.ruleset != ruleset.id:
            raise Unprocessable(f"{entry.name!r} is for {entry.ruleset}, not {ruleset.id}.", "wrong_ruleset")
        copies += floor.copies(ruleset.codec.sheet(bytes(entry.sheet)), pick)
    return Copies([Raw(msgspec.json.encode(copy)) for copy in copies])


async def _floor(call: Call, wanted: CopiesWanted, ruleset: Ruleset) -> tuple[Floor, Ruleset]:
    if wanted.map is not None and wanted.fight is None:
        return Floor(wanted.map, wanted.taken), ruleset
    if wanted.map is not None or wanted.fight is None:
        raise Malformed("Give either `fight` or `map`.")
    loaded = await call.services.fights.current(wanted.fight, call.seat.table)
    play = loaded.state.play
    present = [Taken(each.id, each.position) for each in play.combatants.values()]
    return Floor(play.map, present + wanted.taken), loaded.ruleset


async def _sheet(call: Call) -> tuple[Ruleset, Sheet]:
    given = await call.json(SheetToKeep)
    ruleset = ruleset_of(call, given.ruleset)
    with decoding(ruleset.types.sheet, bytes(given.sheet)):
        return ruleset, ruleset.codec.sheet(bytes(given.sheet))
