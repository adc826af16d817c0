"""Things on the ground: picking one up (E27), and the GM putting one there."""

from itertools import count

from msgspec.structs import replace

from ransen.domain.elona.items.gear import Change, land, regear, stow, swapped
from ransen.domain.elona.model.reach import ADJACENT_M
from ransen.domain.elona.model.sheet import HANDS, MAX_WEAPONS, UNARMED, Held, Weapon
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Lying
from ransen.domain.elona.turns.turns import NormalAction
from ransen.domain.kernel.abilities.checking import check_references
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Mention, Public
from ransen.domain.kernel.base.values import Cell, Id, Stack
from ransen.domain.kernel.board.footprints import Footprint, reaches
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, RulingOf

NOTHING_THERE = Refusal.declare(
    "nothing_there",
    "No {item:name} lies on or next to the cell of {actor:who}.",
    "{actor:who}の手の届くところに{item:name}は落ちていません。",
    rule="E27",
)
TOO_MANY_WEAPONS = Refusal.declare(
    "too_many_weapons",
    "One carries at most {limit} weapons. Drop one first.",
    "持てる武器は {limit} 個までです。先にどれかを捨ててください。",
)
WHICH_ITEM = Refusal.declare(
    "which_item", "Give either `stack` or `weapon`.", "アイテムか武器の、どちらか一方を指定してください。"
)


class ItemPickedUp(Event[ElonaPlay], frozen=True, tag="ItemPickedUp"):
    """`place` is where it was in the view's `ground`."""

    combatant: Mention
    item: Public[str]
    position: Public[Cell]
    place: Public[int]
    rule: Public[str] = "E27"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, ground=play.ground[: self.place] + play.ground[self.place + 1 :])


def at_hand(play: ElonaPlay, fighter: Fighter) -> list[tuple[int, Lying]]:
    """What lies on its own cell or an adjacent one, with its place in `ground`."""
    return [
        (place, each)
        for place, each in enumerate(play.ground)
        if reaches(play.map, fighter.footprint, Footprint(each.position), ADJACENT_M)
    ]


class PickUp(NormalAction, frozen=True, tag="PickUp"):
    """Pick up an `item` from one's own or an adjacent cell; `at` says which, if several lie there.

    A weapon or a lit torch goes into a hand if there is room, and anything else into the pack.
    """

    item: Id
    at: Cell | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        for place, lying in at_hand(draft.play, actor):
            if lying.stack.item == self.item and self.at in (None, lying.position):
                draft.emit(ItemPickedUp(actor.id, self.item, lying.position, place))
                return _keep(draft, actor, lying)
        raise NOTHING_THERE(item=self.item, actor=actor.id)


def _keep(draft: ElonaDraft, actor: Fighter, lying: Lying) -> None:
    gear, item = actor.gear, lying.stack.item
    if lying.weapon is not None:
        if len(gear.weapons) >= MAX_WEAPONS:
            raise TOO_MANY_WEAPONS(limit=MAX_WEAPONS)
        weapon = replace(lying.weapon, id=_unused_id(actor, item))
        gear = replace(gear, weapons=(*gear.weapons, weapon))
        if gear.free_hands >= (HANDS if weapon.two_handed else 1):
            gear = swapped(gear, None, Held(weapon.id, weapon.two_handed, ready=False))
        regear(draft, actor, gear, Change.PICKED_UP, weapon.id, "E27")
    elif lying.lit and gear.free_hands and gear.weapon(item) is None:
        regear(draft, actor, swapped(gear, None, Held(item, lit=True)), Change.PICKED_UP, item, "E27")
    else:
        stow(draft, actor.id, lying.stack, "E27")


def _unused_id(fighter: Fighter, wanted: str) -> str:
    """A second `sword` becomes `sword-2`."""
    taken = {
        UNARMED,
        *(each.id for each in fighter.gear.weapons),
        *(each.id for each in fighter.sheet.armour),
    }
    taken.update(held.item for held in fighter.gear.hands)
    numbered = (f"{wanted[:60]}-{number}" for number in count(2))
    return next(each for each in numbered if each not in taken) if wanted in taken else wanted


class PlaceItem(RulingOf[ElonaPlay], frozen=True, tag="PlaceItem"):
    """Put on the ground a `stack` of some item, or a `weapon`."""

    position: Cell
    stack: Stack | None = None
    weapon: Weapon | None = None

    def enact(self, draft: ElonaDraft) -> None:
        stack = self.stack if self.weapon is None else Stack(self.weapon.id)
        if stack is None or (self.stack and self.weapon):
            raise WHICH_ITEM()
        draft.play.map.require_cell(self.position)
        check_references(draft.ruleset, draft.play.content, "weapon", self.weapon)
        land(draft, Lying(self.position, stack, self.weapon), BY_GM)
