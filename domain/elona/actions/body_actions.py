"""The actions of the body (E27, E29): throwing an item, escaping, tackling, doors, lying down, speaking."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.actions.item_actions import use_up
from ransen.domain.elona.combat.attack import forecast_attack, launch
from ransen.domain.elona.combat.blows import Blow, weapon_tags
from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check
from ransen.domain.elona.combat.recovery import Occasion, Struggling, TryRecovery, curable
from ransen.domain.elona.model.content import Item, ItemKind
from ransen.domain.elona.model.reach import ADJACENT_M, require_other
from ransen.domain.elona.model.sheet import Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.turns.turns import FreeAction, NormalAction, after_action, take_turn
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.abilities.using import require_not_barred
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import Id, Name
from ransen.domain.kernel.board.footprints import at_door
from ransen.domain.kernel.board.grid import Door, DoorState
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import add_condition
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.ability import Shape
from ransen.domain.kernel.model.abilities.uses import Target, Use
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
    item: Item | None = play.content.section("items").get(item_id)
    weapon = Weapon(id=item_id, kind=WeaponKind.THROWN, range_m=THROW_M)
    if item is None or not item.effects or item.kind not in (ItemKind.POTION, ItemKind.THING):
        return Blow(actor, target, weapon, tags=weapon_tags(weapon))
    flask = replace(weapon, range_m=item.range_m or THROW_M, damage="0")
    activity = replace(item.activity, shape=Shape.POINT, radius_m=None)
    use = Use(actor, activity, "E30", tags=tags_of(activity, "item"), lasting=item.lasting)
    return Blow(actor, target, flask, on_hit=use, tags=weapon_tags(flask))


class ThrowItem(NormalAction, frozen=True, tag="ThrowItem"):
    """Throw anything from the pack, with a Shooting roll. It is used up."""

    item: Id
    target: Id

    def decide(self, draft: ElonaDraft) -> None:
        actor = take_turn(draft, self.actor)
        blow = thrown(draft.play, actor.id, self.target, self.item)
        blow = replace(blow, tags=self.spend_action(draft, blow.tags, (self.target,)))
        use_up(draft, actor, self.item, None)
        require_not_barred(Scene(draft, actor, tags=blow.tags))
        require_other(draft, actor, self.target, blow.weapon.range_m or 0, "E27")
        launch(draft, blow)
        after_action(draft, actor, blow.tags, Target(self.target))

    def forecast(self, draft: ElonaDraft) -> Forecast:
        return forecast_attack(draft, self.actor, (self.target,))


class Escape(NormalAction, frozen=True, tag="Escape"):
    """Try to get free of `entangled`, or of another `condition` that only Escape ends."""

    condition: Id | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        for bond in draft.play.afflictions(actor):
            if bond.escape_skill is not None and self.condition in (None, bond.id):
                draft.then(TryEscape(actor.id, bond.id, bond.escape_skill))
                return
        raise NOT_ENTANGLED(actor=actor.id)


class TryEscape(Struggling, frozen=True, tag="TryEscape"):
    purpose = "escape"

    skill: str

    def skill_and_rule(self) -> tuple[str, str]:
        return self.skill, "E27"


def _shut_door(play: ElonaPlay, actor: Fighter, door_id: str) -> Door:
    door = play.map.require_door(door_id)
    if not at_door(play.map, actor.footprint, door):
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


class BreakDoor(Checking, frozen=True, tag="BreakDoor"):
    combatant: str
    door: str

    def roller(self, draft: ElonaDraft) -> Roller | None:
        if (fighter := draft.play.active(self.combatant)) is None or draft.play.map.door(self.door) is None:
            return None
        return Roller(Scene(draft, fighter), "tackle")

    def prepare(self, roller: Roller) -> Check:
        return check(roller.scene, roller.purpose, "endurance")

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        if thrown.record(draft, "E27", self.door).outcome.passed:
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
