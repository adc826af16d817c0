"""Who is in the fight: joining it, and being removed from it."""

from typing import Annotated, Generic

from msgspec.structs import replace

from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, CombatantState, Id, Side
from ransen.domain.kernel.board.footprints import (
    Footprint,
)
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event
from ransen.domain.kernel.engine.type_slots import OwnCombatant, OwnSheet
from ransen.domain.kernel.mechanics.seating import assign_seat
from ransen.domain.kernel.mechanics.vitals import require_free
from ransen.domain.kernel.model.combatant import Combatant, Condition, Sheet, Temperament
from ransen.domain.kernel.model.content import require
from ransen.domain.kernel.model.state import Play

NO_MAXIMUM = Refusal.declare(
    "maximum_needed",
    "The `hp` of {combatant:who} is below 0, so it cannot stand for the maximum. Give `max_hp` too.",
    "{combatant:who}のHPが0未満のため、最大HPが分かりません。最大HP（`max_hp`）も指定してください。",
)

WHOM_TO_PROTECT = Refusal.declare(
    "whom_to_protect",
    "On the sheet '{combatant}', the temperament `protect` goes with another's id in `protects`. Give both.",
    "シート「{combatant}」の性格「誰かを守る」と、守る相手（自分以外）は、両方そろえて指定してください。",
)
ROUNDS_WITHOUT_CONDITION = Refusal.declare(
    "unknown_content",
    "`condition_rounds` of {combatant:who} has '{condition}', which is not among its `conditions`. {hint}",
    "{combatant:who}の「{condition}」に持続ラウンドが指定されていますが、その状態異常にかかっていません。{hint}",
)
DUPLICATE_ID = Refusal.declare(
    "duplicate_id",
    "The fight already has a combatant '{combatant}'. Give it another id.",
    "ID が「{combatant}」の参加者はすでにいます。別の ID を付けてください。",
)
TOO_MANY_COMBATANTS = Refusal.declare(
    "too_many_combatants",
    "A fight holds {limit} combatants. Remove one first.",
    "参加者は {limit} 体までです。先にだれかを除外してください。",
)
OVER_MAXIMUM = Refusal.declare(
    "over_maximum",
    "{combatant:who} has more `hp` than `max_hp`, or more `mp` than `max_mp`.",
    "{combatant:who}の HP か MP が、最大値を超えています。",
)
NO_ABILITIES = Refusal.declare(
    "no_abilities",
    "{ruleset} reads no `abilities`, `tags` or `counters`. Leave them out.",
    "{ruleset} には能力・タグ・カウンターがありません。指定を外してください。",
)


class CombatantJoined(Event[Play], Generic[OwnCombatant], frozen=True, tag="CombatantJoined"):
    combatant: Who
    name: Public[str]
    side: Public[Side]
    position: Public[Cell]
    entry: Annotated[OwnCombatant, OWNERS]
    size: Public[int] = 1

    def evolve(self, play: Play) -> Play:
        return replace(play, combatants={**play.combatants, self.combatant: self.entry})


class CombatantRemoved(Event[Play], frozen=True, tag="CombatantRemoved"):
    combatant: Who

    def evolve(self, play: Play) -> Play:
        return replace(
            play,
            combatants={key: each for key, each in play.combatants.items() if key != self.combatant},
            holder=None if play.holder == self.combatant else play.holder,
            offered=tuple(each for each in play.offered if each != self.combatant),
        )


class Join(Command[Play], Generic[OwnSheet], frozen=True, tag="Join"):
    """Add a combatant, at any time."""

    is_edit = True
    during_prompt = True
    needs = frozenset({Need.TABLE})

    combatant: OwnSheet

    def decide(self, draft: Draft[Play]) -> None:
        enlist(draft, self.combatant)


class Remove(Command[Play], frozen=True, tag="Remove"):
    """Take a combatant out of the fight altogether."""

    is_edit = True
    during_prompt = True

    combatant: Id

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        before = draft.play.combatants[self.combatant]
        draft.emit(CombatantRemoved(self.combatant))
        draft.ruleset.changed(draft, before, None)


def enlist(draft: Draft[Play], sheet: Sheet) -> None:
    if sheet.id in draft.play.combatants:
        raise DUPLICATE_ID(combatant=sheet.id)
    if len(draft.play.combatants) >= MAX_COMBATANTS:
        raise TOO_MANY_COMBATANTS(limit=MAX_COMBATANTS)
    require_free(
        draft.play, Footprint(sheet.position, sheet.size), sheet.id, sheet.state is CombatantState.ACTIVE
    )
    joined = combatant_from(draft, sheet)
    draft.emit(CombatantJoined(joined.id, joined.name, joined.side, joined.position, joined, joined.size))
    if sheet.seat != draft.record.seats.get(sheet.id):
        assign_seat(draft, sheet.id, sheet.seat)
    draft.ruleset.changed(draft, None, joined)


def combatant_from(draft: Draft[Play], sheet: Sheet) -> Combatant:
    play = draft.play
    max_hp = sheet.hp if sheet.max_hp is None else sheet.max_hp
    max_mp = sheet.mp if sheet.max_mp is None else sheet.max_mp
    if sheet.hp > max_hp or sheet.mp > max_mp:
        raise OVER_MAXIMUM(combatant=sheet.id)
    if max_hp < 0:
        raise NO_MAXIMUM(combatant=sheet.id)
    for condition in sheet.conditions:
        require(play.content.conditions, condition, "condition")
    for timed in sheet.condition_rounds:
        if timed not in sheet.conditions:
            raise ROUNDS_WITHOUT_CONDITION(
                combatant=sheet.id, condition=timed, hint=did_you_mean(timed, sheet.conditions)
            )
    if (sheet.temperament is Temperament.PROTECT) != (sheet.protects not in (None, sheet.id)):
        raise WHOM_TO_PROTECT(combatant=sheet.id)
    for modifier in sheet.modifiers:
        draft.ruleset.require_stat(modifier.stat)
    if (
        sheet.abilities or sheet.tags or sheet.counters
    ) and "abilities" not in play.content.__struct_fields__:
        raise NO_ABILITIES(ruleset=draft.ruleset.name)
    own = draft.ruleset.enlist(draft, sheet)
    draft.ruleset.require_reactions(sheet.orders, play.content, own)
    if own.sheet is not sheet:
        # Abilities may have added to its HP.
        sheet, max_hp = own.sheet, max_hp if own.sheet.max_hp is None else own.sheet.max_hp
    lasting = {each: play.until_round(sheet.condition_rounds.get(each)) for each in sheet.conditions}
    ours = sheet.pc or sheet.side is Side.FRIENDLY or sheet.seat is not None
    return replace(
        own,
        id=sheet.id,
        side=sheet.side,
        state=sheet.state,
        position=sheet.position,
        hp=sheet.hp,
        max_hp=max_hp,
        mp=sheet.mp,
        max_mp=max_mp,
        pack=sheet.pack,
        conditions=tuple(Condition(each, until_round) for each, until_round in lasting.items()),
        hidden=sheet.hidden,
        known=own.known or ours or play.options.open_sheets,
        reactions=sheet.reactions or own.reactions,
        orders=sheet.orders,
        ability_order=sheet.reactions,
        counters=sheet.counters,
    )
