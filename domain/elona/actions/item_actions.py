"""Drinking a potion, waving a wand and reading a scroll (E27)."""

from typing import ClassVar

from msgspec.structs import replace

from ransen.domain.elona.actions.casting import Using
from ransen.domain.elona.items.gear import Change, regear, swapped, take_one
from ransen.domain.elona.model.content import ItemKind
from ransen.domain.elona.model.state import ElonaDraft, Fighter
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id, Stack
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.abilities.kit import Owned

WRONG_KIND_OF_ITEM = Refusal.declare(
    "wrong_item",
    "{item:name} is a {kind:term}, and not a {wanted:term}.",
    "{item:name}は「{kind:term}」で、「{wanted:term}」ではありません。",
    rule="E27",
)
NO_CHARGES = Refusal.declare(
    "no_charges", "{item:name} has no charge left.", "{item:name}の使用回数が残っていません。", rule="E27"
)


class UsingItem(Using, frozen=True):
    action_tag = "item"
    kind: ClassVar[ItemKind]

    item: Id

    def owned(self, draft: ElonaDraft, actor: Fighter) -> Owned:
        if actor.gear.held(self.item) is None:
            take_one(actor, self.item)
        item = draft.play.content.require("items", self.item, "item")
        if item.kind is not self.kind:
            raise WRONG_KIND_OF_ITEM(item=item.id, kind=item.kind, wanted=self.kind)
        # A potion's range is how far it can be thrown.
        return Owned(
            replace(item, shape=None, range_m=None, max_targets=1) if item.kind is ItemKind.POTION else item,
            None,
            1,
        )

    def consume(self, draft: ElonaDraft) -> None:
        charges = draft.play.content.section("items")[self.item].charges
        use_up(draft, draft.play.combatants[self.actor], self.item, charges)


def use_up(draft: ElonaDraft, actor: Fighter, item: str, full_charges: int | None) -> None:
    """E27: from a hand or straight from the pack. It loses a charge, and is gone with its last."""

    def after(charges: int | None) -> int:
        if full_charges is not None and charges == 0:
            raise NO_CHARGES(item=item)
        return 0 if full_charges is None else (charges or full_charges) - 1

    if (held := actor.gear.held(item)) is not None and actor.gear.weapon(item) is None:
        left = after(held.charges)
        gear = swapped(actor.gear, held, replace(held, charges=left) if left else None)
        regear(draft, actor, gear, Change.USED, item, "E27")
        return
    one, pack = take_one(actor, item)
    if left := after(one.charges):
        stack = next(each for each in actor.pack if each.item == item)
        place = actor.pack.index(stack)
        pack = (*actor.pack[:place], Stack(item, stack.count, left), *actor.pack[place + 1 :])
    draft.emit(PackChanged(actor.id, pack, "E27"))


class DrinkPotion(UsingItem, frozen=True, tag="DrinkPotion"):
    """Drink a potion from the pack."""

    kind = ItemKind.POTION


class WaveWand(UsingItem, frozen=True, tag="WaveWand"):
    """Wave a wand from the pack. It loses a charge."""

    kind = ItemKind.WAND


class ReadScroll(UsingItem, frozen=True, tag="ReadScroll"):
    """Read a scroll from the pack."""

    kind = ItemKind.SCROLL
