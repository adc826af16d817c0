"""The actions of the hands (E27, E29): changing equipment, taking out, picking up, dropping, readying."""

from msgspec.structs import replace

from ransen.domain.elona.items.gear import (
    Change,
    let_go,
    regear,
    require_free_hand,
    require_held,
    stow,
    swapped,
    take_one,
)
from ransen.domain.elona.model.content import ItemKind
from ransen.domain.elona.model.sheet import HANDS, Armour, Held, Slot, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Gear
from ransen.domain.elona.turns.turns import FreeAction, NormalAction
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id, Stack
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.content import lookup

WHICH_PIECE = Refusal.declare(
    "which_piece",
    "Give `equip`, `remove` or both.",
    "装備するものか、外すものを指定してください。",
    rule="E27",
)
SAME_EQUIPMENT = Refusal.declare(
    "no_change",
    "That would leave the equipment of {actor:who} as it is.",
    "それでは{actor:who}の装備は何も変わりません。",
    rule="E27",
)
BODY_ARMOUR = Refusal.declare(
    "body_armour",
    "Body armour cannot be changed in a fight.",
    "戦闘中は胴体の防具を着替えられません。",
    rule="E27",
)
ONE_SLOT = Refusal.declare(
    "one_piece",
    "Only one piece changes, so both must be of one slot.",
    "一度に変えられる装備は一か所だけです。同じ部位のものを選んでください。",
    rule="E27",
)
NO_SUCH_EQUIPMENT = Refusal.declare(
    "unknown_weapon",
    "{actor:who} carries no equipment '{equip}'. {hint}",
    "{actor:who}は装備「{equip}」を持っていません。{hint}",
    rule="E27",
)
GRIP_ALONE = Refusal.declare(
    "one_piece",
    "A change of grip is a change by itself.",
    "握り方の変更は、ほかの装備の変更と同時には行えません。",
    rule="E27",
)
IS_A_WEAPON = Refusal.declare(
    "wrong_item",
    "{item:name} is a weapon, which ChangeEquipment takes up.",
    "{item:name}は武器です。「装備の持ち替え」で手に取ってください。",
    rule="E27",
)
NOT_A_TORCH = Refusal.declare(
    "wrong_item", "{item:name} is not a torch.", "{item:name}は松明ではありません。", rule="E27"
)
NOTHING_TO_READY = Refusal.declare(
    "no_change",
    "{actor:who} holds no weapon that is not ready.",
    "{actor:who}は、まだ構えていない武器を持っていません。",
    rule="E29",
)
NOTHING_TO_LOAD = Refusal.declare(
    "no_change",
    "{actor:who} holds no weapon that waits for ammunition.",
    "{actor:who}は、矢弾の準備が必要な武器を持っていません。",
    rule="E29",
)


class ChangeEquipment(NormalAction, frozen=True, tag="ChangeEquipment"):
    """Change one piece: `equip` a weapon, shield or armour, `remove` one, or put the one for the other.

    To change the grip on a weapon, equip it again with or without `two_handed`.
    """

    equip: Id | None = None
    remove: Id | None = None
    two_handed: bool = False

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        if (named := self.equip or self.remove) is None:
            raise WHICH_PIECE()
        piece = next((each for each in actor.sheet.armour if each.id == named), None)
        gear = self._in_hands(draft, actor) if piece is None else self._on_body(actor, piece)
        if gear == actor.gear:
            raise SAME_EQUIPMENT(actor=actor.id)
        regear(draft, actor, gear, Change.EQUIPPED if self.equip else Change.PUT_AWAY, named, "E27")

    def _on_body(self, actor: Fighter, piece: Armour) -> Gear:
        if piece.slot is Slot.BODY:
            raise BODY_ARMOUR()
        in_slot = {each.id for each in actor.sheet.armour if each.slot is piece.slot}
        if self.remove is not None and self.remove not in in_slot:
            raise ONE_SLOT()
        worn = actor.gear.worn
        if self.equip is None or piece.id in worn:
            return replace(actor.gear, worn=tuple(each for each in worn if each != self.remove))
        return replace(actor.gear, worn=(*(each for each in worn if each not in in_slot), piece.id))

    def _in_hands(self, draft: ElonaDraft, actor: Fighter) -> Gear:
        gear = actor.gear
        old = None if self.remove is None else require_held(actor, self.remove, "E27")
        new = None
        if self.equip is not None:
            if (weapon := gear.weapon(self.equip)) is None:
                carried = [each.id for each in gear.weapons] + [each.id for each in actor.sheet.armour]
                raise NO_SUCH_EQUIPMENT(
                    actor=actor.id, equip=self.equip, hint=did_you_mean(self.equip, carried)
                )
            both = self.two_handed or weapon.two_handed
            if (gripped := gear.held(weapon.id)) is not None:
                if old is not None:
                    raise GRIP_ALONE()
                old, new = gripped, replace(gripped, two_handed=both)
            else:
                new = Held(weapon.id, both, ready=False)
                old = old or _in_the_way(gear, weapon, both)
            require_free_hand(swapped(gear, old, None), HANDS if both else 1)
        if old is not None and gear.weapon(old.item) is None:
            stow(draft, actor.id, Stack(old.item, 1, old.charges), "E27")
        return swapped(gear, old, new)


def _in_the_way(gear: Gear, weapon: Weapon, both: bool) -> Held | None:
    """With no room for it, a weapon takes the place of a weapon, and a shield that of a shield."""
    if gear.free_hands >= (HANDS if both else 1):
        return None
    is_shield = weapon.kind is WeaponKind.SHIELD
    return next(
        (held for held, other in gear.wielded() if (other.kind is WeaponKind.SHIELD) == is_shield), None
    )


def _take_out(draft: ElonaDraft, actor: Fighter, item: str, change: Change) -> None:
    one, pack = take_one(actor, item)
    if actor.gear.weapon(item) is not None:
        raise IS_A_WEAPON(item=item)
    require_free_hand(actor.gear)
    draft.emit(PackChanged(actor.id, pack, "E27"))
    held = Held(item, lit=change is Change.LIT, charges=one.charges)
    regear(draft, actor, swapped(actor.gear, None, held), change, item, "E27")


class TakeOutItem(NormalAction, frozen=True, tag="TakeOutItem"):
    """Take an item from the pack into a free hand."""

    item: Id

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        _take_out(draft, actor, self.item, Change.TAKEN_OUT)


def is_torch(play: ElonaPlay, item_id: str) -> bool:
    item = lookup(play.content.items, item_id)
    return item is not None and item.kind is ItemKind.TORCH


class LightTorch(NormalAction, frozen=True, tag="LightTorch"):
    """Light a torch that is in a hand, or one from the pack if a hand is free to hold it."""

    item: Id = "torch"

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        if not is_torch(draft.play, self.item):
            raise NOT_A_TORCH(item=self.item)
        unlit = next((held for held in actor.gear.hands if held.item == self.item and not held.lit), None)
        if unlit is None:
            _take_out(draft, actor, self.item, Change.LIT)
        else:
            gear = swapped(actor.gear, unlit, replace(unlit, lit=True))
            regear(draft, actor, gear, Change.LIT, self.item, "E27")


class Drop(FreeAction, frozen=True, tag="Drop"):
    """Drop something that is in a hand."""

    item: Id

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        held = require_held(actor, self.item, "E29")
        # Everyone sees the ground.
        reveal(draft, actor.id, "E29")
        let_go(draft, actor, held, actor.position, Change.DROPPED, "E29")


def _wielded(actor: Fighter, weapon_id: str | None) -> list[tuple[Held, Weapon]]:
    if weapon_id is not None:
        require_held(actor, weapon_id, "E29")
    return [(held, weapon) for held, weapon in actor.gear.wielded() if weapon_id in (None, weapon.id)]


class ReadyWeapon(FreeAction, frozen=True, tag="ReadyWeapon"):
    """Ready a weapon that is in a hand, so that it can attack."""

    weapon: Id | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        for held, weapon in _wielded(actor, self.weapon):
            if not held.ready and weapon.kind is not WeaponKind.SHIELD:
                gear = swapped(actor.gear, held, replace(held, ready=True))
                return regear(draft, actor, gear, Change.READIED, weapon.id, "E29")
        raise NOTHING_TO_READY(actor=actor.id)


class ReadyAmmunition(FreeAction, frozen=True, tag="ReadyAmmunition"):
    """Ready the next arrow or bullet for a weapon in hand whose ammunition is counted."""

    weapon: Id | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        for held, weapon in _wielded(actor, self.weapon):
            if weapon.ammunition is not None and not held.loaded:
                take_one(actor, weapon.ammunition)
                gear = swapped(actor.gear, held, replace(held, loaded=True))
                return regear(draft, actor, gear, Change.LOADED, weapon.ammunition, "E29")
        raise NOTHING_TO_LOAD(actor=actor.id)
