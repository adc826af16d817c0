"""The actions of the body (E27, E29): throwing an item, escaping, tackling, doors, lying down, speaking."""

from typing import Annotated

from msgspec import Meta

from ransen.domain.elona.actions.casting import use_up
from ransen.domain.elona.combat.attack import Blow, launch
from ransen.domain.elona.combat.checks import check
from ransen.domain.elona.combat.forecasts import forecast_blow
from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, curable, struggle
from ransen.domain.elona.model.content import ItemKind
from ransen.domain.elona.model.reach import ADJACENT_M, require_other
from ransen.domain.elona.model.sheet import Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.turns.turns import FreeAction, NormalAction
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Id, Name
from ransen.domain.kernel.board.footprints import Footprint, gap, reaches
from ransen.domain.kernel.board.grid import Door, DoorState
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.conditions import add_condition
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.content import lookup
from ransen.domain.kernel.model.forecast import Forecast
from ransen.domain.kernel.rulings.map_edits import DoorChanged

THROW_M = 10
PRONE = "prone"

NOT_ENTANGLED = Refusal.declare(
    "not_entangled",
    "{actor:who} has nothing to escape from.",
    "{actor:who}は、抜け出すべき拘束を受けていません。",
    rule="E27",
)
NOT_AT_DOOR = Refusal.declare(
    "out_of_range",
    "{actor:who} does not stand at door '{door}'.",
    "{actor:who}は扉「{door}」の前にいません。",
    rule="E27",
)
DOOR_UNCHANGED = Refusal.declare(
    "no_change",
    "Door {door:number} is already {state:term}.",
    "扉「{door:number}」はすでに「{state:term}」の状態です。",
)
DOOR_LOCKED = Refusal.declare(
    "door_locked",
    "Door '{door}' is locked. A Tackle may break it.",
    "扉「{door}」には鍵がかかっています。体当たりで壊せるかもしれません。",
    rule="E27",
)
NOTHING_TO_CURE = Refusal.declare(
    "nothing_to_cure",
    "{target:who} has no condition that allows a check.",
    "{target:who}には、判定で治せる状態異常がありません。",
    rule="E24",
)
TARGET_OR_DOOR = Refusal.declare(
    "bad_target",
    "Give either `target` or `door`.",
    "対象か扉の、どちらか一方を指定してください。",
    rule="E27",
)
ALREADY_PRONE = Refusal.declare(
    "no_change", "{actor:who} is already prone.", "{actor:who}はすでに伏せています。", rule="E29"
)


def thrown(play: ElonaPlay, actor: str, target: str, item_id: str) -> Blow:
    """A potion, or a thing with effects, bursts on whom it hits. Anything else does 1D3."""
    item = lookup(play.content.items, item_id)
    if item is None or not item.effects or item.kind not in (ItemKind.POTION, ItemKind.THING):
        return Blow(actor, target, Weapon(id=item_id, kind=WeaponKind.THROWN, range_m=THROW_M))
    flask = Weapon(id=item_id, kind=WeaponKind.THROWN, range_m=item.range_m or THROW_M, damage="0")
    return Blow(actor, target, flask, power=item.power())


class ThrowItem(NormalAction, frozen=True, tag="ThrowItem"):
    """Throw anything from the pack, with a Shooting roll. It is used up."""

    item: Id
    target: Id

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        use_up(draft, actor, self.item, None)
        blow = thrown(draft.play, actor.id, self.target, self.item)
        require_other(draft, actor, self.target, blow.weapon.range_m or 0, "E27")
        launch(draft, blow)

    def forecast(self, draft: ElonaDraft) -> Forecast:
        return forecast_blow(draft, thrown(draft.play, self.actor, self.target, self.item))


class Escape(NormalAction, frozen=True, tag="Escape"):
    """Try to get free of `entangled`, or of another `condition` that only Escape ends."""

    condition: Id | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        for bond in draft.play.afflictions(actor):
            if bond.escape_skill is not None and self.condition in (None, bond.id):
                draft.then(TryEscape(actor.id, bond.id, bond.escape_skill))
                return
        raise NOT_ENTANGLED(actor=actor.id)


class TryEscape(Step[ElonaPlay], frozen=True, tag="TryEscape"):
    combatant: str
    condition: str
    skill: str

    def run(self, draft: ElonaDraft) -> None:
        if (fighter := draft.play.active(self.combatant)) is not None:
            struggle(draft, fighter, self.condition, "escape", self.skill, "E27")


def at_door(play: ElonaPlay, fighter: Fighter, door: Door) -> bool:
    """On either side of it, or one cell along the wall."""
    body, sides = fighter.footprint, [Footprint(cell) for cell in door.between]
    near = all(gap(body, side) <= ADJACENT_M for side in sides)
    return near and any(reaches(play.map, body, side, ADJACENT_M) for side in sides)


def _shut_door(play: ElonaPlay, actor: Fighter, door_id: str) -> Door:
    door = play.map.require_door(door_id)
    if not at_door(play, actor, door):
        raise NOT_AT_DOOR(actor=actor.id, door=door_id)
    if not door.shut:
        raise DOOR_UNCHANGED(door=door_id, state=door.state)
    return door


class OpenDoor(NormalAction, frozen=True, tag="OpenDoor"):
    """Open an unlocked door at which one stands."""

    door: Id

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        if _shut_door(draft.play, actor, self.door).state is DoorState.LOCKED:
            raise DOOR_LOCKED(door=self.door)
        draft.emit(DoorChanged(self.door, DoorState.OPEN, "E27"))


class Tackle(NormalAction, frozen=True, tag="Tackle"):
    """Give an adjacent `target` a recovery check for each condition, or try to break a `door`."""

    target: Id | None = None
    door: Id | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        if self.door is not None and self.target is None:
            draft.then(BreakDoor(actor.id, _shut_door(draft.play, actor, self.door).id))
        elif self.target is not None and self.door is None:
            target = require_other(draft, actor, self.target, ADJACENT_M, "E27")
            if not (conditions := curable(draft.play, target)):
                raise NOTHING_TO_CURE(target=target.id)
            if not target.hidden:
                reveal(draft, actor.id, "E27")
            draft.then(*(TryRecovery(target.id, each, Occasion.GRANTED) for each in conditions))
        else:
            raise TARGET_OR_DOOR()


class BreakDoor(Step[ElonaPlay], frozen=True, tag="BreakDoor"):
    combatant: str
    door: str

    def run(self, draft: ElonaDraft) -> None:
        if (fighter := draft.play.active(self.combatant)) is None or draft.play.map.door(self.door) is None:
            return
        if check(draft, fighter, "tackle", "endurance").roll(draft, "E27", self.door).outcome.passed:
            draft.emit(DoorChanged(self.door, DoorState.BROKEN, "E27"))


class GoProne(FreeAction, frozen=True, tag="GoProne"):
    """Lie flat, until one next moves."""

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        if actor.condition(PRONE) is not None:
            raise ALREADY_PRONE(actor=actor.id)
        add_condition(draft, actor.id, PRONE, None, "E29")


class Spoke(Event[ElonaPlay], frozen=True, tag="Spoke"):
    combatant: Who
    words: Public[str]
    rule: Public[str] = "E29"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        # What was said in hiding was not heard, so a later reveal must not show it.
        return (
            play if play.combatants[self.combatant].hidden else play.change(self.combatant, said=self.words)
        )


class Say(FreeAction, frozen=True, tag="Say"):
    """Say a few words. To persuade takes UseSkill with `negotiation`."""

    words: Annotated[Name, Meta(min_length=1)]

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        draft.emit(Spoke(actor.id, self.words))
