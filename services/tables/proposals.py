"""Players' own characters. A player proposes a sheet, and it enters the library once the GM accepts it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Protocol

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.table.seats import Seat, SeatRole
from ransen.services.base.errors import Forbidden, Malformed, NotFound, Unprocessable
from ransen.services.base.fair_work import QUICK_BYTES, FairWork
from ransen.services.base.ids import new_id
from ransen.services.tables.content import Contents
from ransen.services.tables.library import Library, LibraryEntry, SheetJson
from ransen.services.tables.pictures import Pictures, picture_of
from ransen.services.tables.sheet_check import require_joinable, require_well_formed

MAX_PER_SEAT = 20
MAX_PORTRAIT_BYTES = 2**20

# Matches a sheet's abilities with a table's content. Gives the sheet, and the entries to add.
Adopt = Callable[[Content, Sheet], tuple[Sheet, Content | None]]

PLAYERS_ONLY = Forbidden.declare(
    "forbidden",
    "Only a player proposes a character. The GM saves one straight to the library.",
    "キャラクターを提出できるのはプレイヤーだけです。GM はライブラリに直接保存します。",
)
NOT_FRIENDLY = Unprocessable.declare(
    "not_friendly",
    "A player's character is on the `friendly` side. Ask the GM to bring in '{name}'.",
    "プレイヤーのキャラクターは味方側に限られます。「{name}」は GM に追加してもらってください。",
)
BAD_PORTRAIT = Malformed.declare(
    "unreadable_file",
    "A portrait is a PNG, JPEG or WebP of at most {limit} bytes.",
    "立ち絵は {limit} バイト以下の PNG・JPEG・WebP にしてください。",
)
TOO_MANY = Unprocessable.declare(
    "too_many_proposals",
    "A player may have {limit} sheets waiting. Withdraw one first.",
    "提出できるシートは {limit} 枚までです。先にどれかを取り下げてください。",
)
NO_SUCH_PROPOSAL = NotFound.declare(
    "not_found",
    "That sheet has been changed, withdrawn or accepted since. Look at the list again.",
    "そのシートは変更・取り下げ・承認のいずれかが済んでいます。一覧を見直してください。",
)


class StoredProposal(Struct, frozen=True):
    id: str
    seat: str
    ruleset: str
    sheet_id: str
    document: bytes
    has_portrait: bool = False
    declined: str | None = None
    removes_portrait: bool = False


class SheetProposal(Struct, frozen=True):
    """Each edit gets a new `id`, so the GM accepts just what they read. `declined` is the GM's reason."""

    id: str
    seat: str
    ruleset: str
    sheet: SheetJson
    has_portrait: bool
    declined: str | None
    removes_portrait: bool


class ProposalStore(Protocol):
    async def put(
        self, table_id: str, proposal: StoredProposal, portrait: bytes | None, max_per_seat: int
    ) -> bool:
        """Replace the seat's earlier proposal of that sheet id. False, with nothing stored, if too many."""

    async def of_table(self, table_id: str) -> list[StoredProposal]: ...
    async def portrait(self, table_id: str, proposal_id: str) -> bytes | None: ...
    async def decline(self, table_id: str, proposal_id: str, reason: str) -> None: ...
    async def remove(self, table_id: str, proposal_id: str) -> None: ...


class Proposals:
    def __init__(
        self,
        store: ProposalStore,
        library: Library,
        pictures: Pictures,
        contents: Contents,
        work: FairWork,
        rulesets: Mapping[str, Ruleset],
        adopt: Adopt,
    ) -> None:
        self._adopt = adopt
        self._store = store
        self._library = library
        self._pictures = pictures
        self._contents = contents
        self._work = work
        self._rulesets = rulesets

    async def propose(self, player: Seat, ruleset: Ruleset, sheet: Sheet, portrait: bytes | None) -> str:
        """The portrait stays out of the table's pictures until the sheet is accepted.

        With None the character keeps the one that it has, and with no bytes it loses it.
        """
        if player.role is not SeatRole.PLAYER:
            raise PLAYERS_ONLY()
        if sheet.side is not Side.FRIENDLY:
            raise NOT_FRIENDLY(name=sheet.name or sheet.id)
        if portrait and (len(portrait) > MAX_PORTRAIT_BYTES or picture_of(portrait) is None):
            raise BAD_PORTRAIT(limit=MAX_PORTRAIT_BYTES)
        await self._work.run(player.table, lambda: require_well_formed(ruleset, sheet))
        stored = StoredProposal(new_id(), player.id, ruleset.id, sheet.id, ruleset.codec.stamp(sheet))
        if not await self._store.put(player.table, stored, portrait, MAX_PER_SEAT):
            raise TOO_MANY(limit=MAX_PER_SEAT)
        return stored.id

    async def visible_to(self, seat: Seat) -> list[SheetProposal]:
        """All of the table's for the GM, and a player's own for that player."""
        stored = await self._stored_for(seat)
        is_large = sum(len(each.document) for each in stored) > QUICK_BYTES
        return await self._work.run(seat.table, lambda: list(map(self._shown, stored)), is_large)

    async def get(self, seat: Seat, proposal_id: str) -> SheetProposal:
        for stored in await self._stored_for(seat):
            if stored.id == proposal_id:
                return self._shown(stored)
        raise NO_SUCH_PROPOSAL()

    async def portrait(self, seat: Seat, proposal_id: str) -> bytes | None:
        await self.get(seat, proposal_id)
        return await self._store.portrait(seat.table, proposal_id)

    async def accept(self, gm: Seat, proposal: SheetProposal, sheet: Sheet) -> LibraryEntry:
        """`sheet` is the proposed one, or the GM's correction. It replaces the player's entry of that id."""
        ruleset = self._rulesets[proposal.ruleset]
        content = (await self._contents.current(gm.table, ruleset)).whole
        sheet, entries = await self._work.run(gm.table, partial(self._adopted, ruleset, content, sheet))
        if entries is not None:
            await self._contents.merge(gm.table, ruleset, entries)
        picture = picture_of(await self._store.portrait(gm.table, proposal.id) or b"")
        chosen_by_gm = sheet.portrait != msgspec.json.decode(proposal.sheet).get("portrait")
        if picture and not chosen_by_gm:
            await self._pictures.add(gm.table, picture)
            sheet = replace(sheet, portrait=picture.id)
        elif proposal.removes_portrait and not chosen_by_gm:
            sheet = replace(sheet, portrait=None)
        keeps_portrait = not (chosen_by_gm or proposal.removes_portrait)
        entry = await self._library.keep_for(proposal.seat, gm.table, ruleset, sheet, keeps_portrait)
        await self._store.remove(gm.table, proposal.id)
        return entry

    async def decline(self, gm: Seat, proposal_id: str, reason: str) -> None:
        """The player keeps the sheet, to correct it and send it again."""
        await self.get(gm, proposal_id)
        await self._store.decline(gm.table, proposal_id, reason)

    async def withdraw(self, seat: Seat, proposal_id: str) -> None:
        await self.get(seat, proposal_id)
        await self._store.remove(seat.table, proposal_id)

    def _adopted(self, ruleset: Ruleset, content: Content, sheet: Sheet) -> tuple[Sheet, Content | None]:
        sheet, entries = self._adopt(content, sheet)
        require_joinable(ruleset, content if entries is None else content.overlaid(entries), sheet)
        return sheet, entries

    async def _stored_for(self, seat: Seat) -> list[StoredProposal]:
        return [
            each
            for each in await self._store.of_table(seat.table)
            if (seat.is_gm or each.seat == seat.id) and each.ruleset in self._rulesets
        ]

    def _shown(self, stored: StoredProposal) -> SheetProposal:
        sheet = self._rulesets[stored.ruleset].codec.stored_sheet(stored.document)
        return SheetProposal(
            stored.id,
            stored.seat,
            stored.ruleset,
            Raw(msgspec.json.encode(sheet)),
            stored.has_portrait,
            stored.declined,
            stored.removes_portrait,
        )
