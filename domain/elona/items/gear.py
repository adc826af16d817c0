"""The bookkeeping of hands, pack and ground, which the actions on equipment and items share."""

from enum import StrEnum
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.model.content import ElonaContent, ItemKind
from ransen.domain.elona.model.sheet import ElonaSheet, Held
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Gear, Lying
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Cell, Stack
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.vitals import PackChanged, alter
from ransen.domain.kernel.model.combatant import TimedModifier
from ransen.domain.kernel.model.content import StatModifiers
from ransen.domain.kernel.model.packs import packed

Stacks = tuple[Stack, ...]

NOT_IN_HAND = Refusal.declare(
    "not_in_hand",
    "{combatant:who} does not hold {item:name}. ChangeEquipment or TakeOutItem puts it in a hand.",
    "{combatant:who}は{item:name}を手に持っていません。"
    "「装備の持ち替え」か「荷物から出す」で手に取ってください。",
)
HANDS_FULL = Refusal.declare(
    "hands_full",
    "There is no hand free for that. Drop or put away something first.",
    "手が足りません。先に何かを置くか、しまってください。",
    rule="E27",
)
NOT_IN_PACK = Refusal.declare(
    "not_in_pack",
    "{combatant:who} has no {item:name} in its pack. {hint}",
    "{combatant:who}の所持品に{item:name}はありません。{hint}",
    rule="E27",
)


class Change(StrEnum):
    EQUIPPED = "equipped"
    PUT_AWAY = "put_away"
    TAKEN_OUT = "taken_out"
    PICKED_UP = "picked_up"
    DROPPED = "dropped"
    THROWN = "thrown"
    READIED = "readied"
    LOADED = "loaded"
    SHOT = "shot"
    LIT = "lit"
    USED = "used"
    EDITED = "edited"


class GearChanged(Event[ElonaPlay], frozen=True, tag="GearChanged"):
    """`gear` is all of it, after the change."""

    combatant: Who
    change: Public[Change]
    item: Annotated[str | None, OWNERS]
    gear: Annotated[Gear, OWNERS]
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, gear=self.gear)


class ItemLanded(Event[ElonaPlay], frozen=True, tag="ItemLanded"):
    item: Public[str]
    position: Public[Cell]
    lying: Lying
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, ground=(*play.ground, self.lying))


def land(draft: ElonaDraft, lying: Lying, rule: str) -> None:
    draft.emit(ItemLanded(lying.stack.item, lying.position, lying, rule))


def with_modifiers(content: ElonaContent, sheet: ElonaSheet, gear: Gear) -> Gear:
    sources = [(piece.id, piece.modifiers) for piece in sheet.armour if piece.id in gear.worn]
    sources += [(held.item, _modifiers_of(content, gear, held)) for held in gear.hands]
    modifiers = [TimedModifier(source, each.stat, each.value) for source, given in sources for each in given]
    return replace(gear, modifiers=tuple(modifiers))


def _modifiers_of(content: ElonaContent, gear: Gear, held: Held) -> StatModifiers:
    if (weapon := gear.weapon(held.item)) is not None:
        return weapon.modifiers
    item = content.section("items").get(held.item)
    return item.held_modifiers if item is not None and (held.lit or item.kind is not ItemKind.TORCH) else ()


def regear(
    draft: ElonaDraft, fighter: Fighter, gear: Gear, change: Change, item: str | None, rule: str
) -> None:
    gear = with_modifiers(draft.play.content, fighter.sheet, gear)
    alter(draft, fighter.id, GearChanged(fighter.id, change, item, gear, rule))


def swapped(gear: Gear, old: Held | None, new: Held | None) -> Gear:
    """With one thing in hand let go of, taken up, or changed."""
    hands = list(gear.hands)
    place = len(hands) if old is None else hands.index(old)
    hands[place : place + 1] = [] if new is None else [new]
    return replace(gear, hands=tuple(hands))


def let_go(
    draft: ElonaDraft, fighter: Fighter, held: Held, position: Cell, change: Change, rule: str
) -> None:
    """From a hand to the ground."""
    weapon = fighter.gear.weapon(held.item)
    kept = tuple(each for each in fighter.gear.weapons if each is not weapon)
    regear(draft, fighter, replace(swapped(fighter.gear, held, None), weapons=kept), change, held.item, rule)
    land(draft, Lying(position, Stack(held.item, 1, held.charges), weapon, held.lit), rule)


def require_held(fighter: Fighter, item: str, rule: str) -> Held:
    if (held := fighter.gear.held(item)) is None:
        raise NOT_IN_HAND(combatant=fighter.id, item=item, rule=rule)
    return held


def require_free_hand(gear: Gear, hands: int = 1) -> None:
    if gear.free_hands < hands:
        raise HANDS_FULL()


def take_one(fighter: Fighter, item: str) -> tuple[Stack, Stacks]:
    """One of the item, which is the one in use if there is one; and the pack without it."""
    for place, stack in enumerate(fighter.pack):
        if stack.item == item:
            rest = (Stack(item, stack.count - 1),) if stack.count > 1 else ()
            return replace(stack, count=1), fighter.pack[:place] + rest + fighter.pack[place + 1 :]
    hint = did_you_mean(item, [stack.item for stack in fighter.pack])
    raise NOT_IN_PACK(combatant=fighter.id, item=item, hint=hint)


def stow(draft: ElonaDraft, combatant_id: str, added: Stack, rule: str) -> None:
    """Into the pack; what does not fit falls to the ground."""
    fighter = draft.play.combatants[combatant_id]
    if (pack := packed(fighter.pack, added)) is None:
        land(draft, Lying(fighter.position, added), rule)
    else:
        draft.emit(PackChanged(combatant_id, pack, rule))
