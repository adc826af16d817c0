"""Replaces a `from_fight` reference with the combatant's sheet as it stands in that fight."""

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, Id, Ids, Plain
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.carrying_over import carried_over
from ransen.domain.kernel.mechanics.joining import Join
from ransen.services.base.decode_errors import explained
from ransen.services.base.errors import Malformed, Unprocessable
from ransen.services.base.ports import TableStore
from ransen.services.base.requests import decoding
from ransen.services.fights.fights import Fights

MARK = "from_fight"

BAD_ENTRY = Malformed.declare("malformed", "In `{path}`: {cause}", "`{path}` に誤りがあります：{cause}")
OTHER_RULESET = Unprocessable.declare(
    "other_ruleset",
    "`{path}` comes from a fight of {theirs}, and this is one of {ours}.",
    "`{path}` は {theirs} の戦闘の参加者で、この戦闘は {ours} です。",
)


class CarriedOver(Plain, frozen=True):
    """Combatant `id` as it is in an earlier fight of the table: HP, MP, pack, conditions and seat.

    It leaves behind the conditions in `without_conditions`.
    """

    from_fight: Id
    id: Id
    position: Cell
    without_conditions: Ids = ()


def carries_over(body: bytes) -> bool:
    """A quick test for such a reference, so that most bodies are decoded only once."""
    return b'"from_fight"' in body


class Carrier:
    def __init__(self, tables: TableStore, fights: Fights) -> None:
        self._tables = tables
        self._fights = fights

    async def expand_creation(self, body: bytes, table_id: str, ruleset: Ruleset) -> bytes:
        document = _document(body)
        entries = document.get("combatants")
        if isinstance(entries, list) and len(entries) <= MAX_COMBATANTS:
            document["combatants"] = [
                await self._sheet(entry, f"$.combatants[{place}]", table_id, ruleset)
                for place, entry in enumerate(entries)
            ]
        return msgspec.json.encode(document)

    async def expand_join(self, body: bytes, table_id: str, ruleset: Ruleset) -> bytes:
        document = _document(body)
        if document.get("type") == Join.tag() and "combatant" in document:
            document["combatant"] = await self._sheet(document["combatant"], "$.combatant", table_id, ruleset)
        return msgspec.json.encode(document)

    async def _sheet(self, entry: object, path: str, table_id: str, ruleset: Ruleset) -> object:
        if not isinstance(entry, dict) or MARK not in entry:
            return entry
        try:
            wanted = msgspec.convert(entry, CarriedOver)
        except msgspec.ValidationError as error:
            raise BAD_ENTRY(path=path, cause=explained(error, CarriedOver)) from None
        earlier = await self._fights.current(wanted.from_fight, table_id)
        if earlier.ruleset is not ruleset:
            raise OTHER_RULESET(path=path, theirs=earlier.ruleset.id, ours=ruleset.id)
        sheet = carried_over(ruleset, earlier.state, wanted.id, wanted.position, wanted.without_conditions)
        if sheet.seat and all(seat.id != sheet.seat for seat in await self._tables.seats(table_id)):
            return replace(sheet, seat=None)  # Its player has left the table, so the GM commands it.
        return sheet


def _document(body: bytes) -> dict[str, object]:
    with decoding():
        return msgspec.json.decode(body, type=dict[str, object])
