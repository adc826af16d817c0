"""Tells tactics what an Elona combatant can use, and how it moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed

from msgspec.structs import replace

from ransen.domain.elona.actions import body_actions, casting
from ransen.domain.elona.actions.attacking import DeclareAttack, reach_m
from ransen.domain.elona.actions.movement import Move, Run
from ransen.domain.elona.items import equipment
from ransen.domain.elona.model.content import ItemKind, Power, harmful
from ransen.domain.elona.model.reach import ADJACENT_M, MELEE_M, range_in_m
from ransen.domain.elona.model.sheet import UNARMED, WeaponKind
from ransen.domain.elona.model.state import TURN_COST, ElonaDraft, ElonaPlay, Fighter, Stage
from ransen.domain.elona.model.stats import speed
from ransen.domain.elona.turns.turns import BeginTurn, EndTurn, NormalAction, has_granted_action
from ransen.domain.elona.views.offers import ITEM_ACTIONS
from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.base.values import Cell, total
from ransen.domain.kernel.board.footprints import at_door
from ransen.domain.kernel.board.grid import Door, DoorState
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.playbook import Gait, Playbook, Tool, Weakpoint
from ransen.domain.kernel.mechanics.conditions import can_move
from ransen.domain.kernel.mechanics.modifiers import lasting_modifiers
from ransen.domain.kernel.mechanics.walking import Walk
from ransen.domain.kernel.model.abilities.ability import Shape, Usage
from ransen.domain.kernel.model.abilities.uses import Target

AnyCommand = Command[ElonaPlay]

# The mean of 2D10 (E7), and half a turn for the count that is left over.
MEAN_COUNT = 11 + TURN_COST / 2
# How many targets tactics try for a feat that adds some.
TARGETS_OF_A_SWEEP = 3


class ElonaPlaybook(Playbook):
    def tools(self, play: ElonaPlay, who: Fighter) -> Iterator[Tool]:
        weapons = [(weapon.id, reach_m(weapon)) for _, weapon in who.gear.arms]
        for weapon_id, range_m in (*weapons, (UNARMED, MELEE_M)):
            attack = DeclareAttack("", "", weapon_id)
            tool = Tool(id=weapon_id, command=attack, range_cells=range_m, hostile=True, is_weapon=True)
            yield tool
            yield from _with_feats(play, who, tool)
        sheet, content = who.sheet, play.content
        for learnt, section, using in (
            (sheet.spells, "spells", casting.CastSpell),
            (play.kit_of(who).owned, "abilities", casting.UseAbility),
            (sheet.skills, "skills", casting.UseSkill),
        ):
            for power in filter(None, map(content.section(section).get, learnt)):
                if not (power.always_on or power.declared_on or power.usage is Usage.OPENING):
                    yield from _power(using("", power.id), power).at_each_rank(power.ranks)
        yield from _items(play, who)
        tackle = body_actions.Tackle("")
        yield Tool(id=tackle.tag(), command=tackle, range_cells=ADJACENT_M, hostile=False)

    def aim(self, tool: Tool, actor: str, targets: Sequence[Target], at: Cell | None) -> AnyCommand:
        if isinstance(tool.command, casting.Using):
            return replace(tool.command, actor=actor, targets=tuple([each.id for each in targets]), at=at)
        if targets[1:]:
            return replace(
                tool.command, actor=actor, target=None, targets=tuple([each.id for each in targets])
            )
        return replace(tool.command, actor=actor, target=targets[0].id)

    def gaits(self, draft: ElonaDraft, who: Fighter) -> list[Gait]:
        if _has_acted(draft.play) or (who.conditions and not can_move(draft.play, who)):
            return []
        now = speed(draft, who)
        return [Gait(going(who.id), going.allowance_m(now)) for going in (Move, Run)]

    def walk(self, play: ElonaPlay, who: Fighter, steps: int) -> Walk:
        return Walk(play, who, diagonal=True)

    def end_turn(self, actor: str) -> AnyCommand:
        return EndTurn(actor)

    def ends_turn(self, command: AnyCommand) -> bool:
        return isinstance(command, (NormalAction, EndTurn))

    def sparring(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, counts=dict.fromkeys(play.combatants, TURN_COST), between_rounds=False)

    def at_rest(self, who: Fighter) -> Fighter:
        hands = tuple([replace(each, ready=True, loaded=True) for each in who.gear.hands])
        return replace(who, gear=replace(who.gear, hands=hands), long_action=None, last_check=None, said=None)

    def is_busy(self, who: Fighter) -> bool:
        return who.long_action is not None

    def preparations(self, play: ElonaPlay, who: Fighter) -> Iterator[AnyCommand]:
        if play.holder is None and (who.conditions or who.long_action):
            yield BeginTurn(who.id)
        wielded = who.gear.arms
        for held, weapon in wielded:
            if not held.ready:
                yield equipment.ReadyWeapon(who.id, weapon.id)
            if weapon.ammunition is not None and not held.loaded:
                yield equipment.ReadyAmmunition(who.id, weapon.id)
        if not wielded:
            carried = (each for each in who.gear.weapons if each.kind is not WeaponKind.SHIELD)
            yield from (equipment.ChangeEquipment(who.id, each.id) for each in carried)

    def may_use(self, play: ElonaPlay, who: Fighter, tool: Tool) -> bool:
        return tool.is_free or not _has_acted(play) or has_granted_action(play, who.id)

    def weakpoints(self, who: Fighter) -> list[Weakpoint]:
        """E20: it dies only below 0."""
        return [Weakpoint(None, who.hp + 1, who.max_hp + 1)]

    def turns_per_round(self, play: ElonaPlay, who: Fighter) -> float:
        """An estimate, which leaves out equipment and passives."""
        speed_now = who.sheet.speed + total(lasting_modifiers(play, who, "speed"))
        return (max(speed_now, 0) + MEAN_COUNT) / TURN_COST

    def doors_opened(self, has_player: bool) -> tuple[DoorState, ...]:
        return DoorState.CLOSED, DoorState.LOCKED

    def open_door(self, play: ElonaPlay, who: Fighter, door: Door) -> AnyCommand | None:
        if not at_door(play.map, who.footprint, door):
            return None
        if door.state is DoorState.LOCKED:
            return body_actions.Tackle(who.id, door=door.id)
        return body_actions.OpenDoor(who.id, door.id)

    def get_free(self, play: ElonaPlay, who: Fighter) -> list[AnyCommand]:
        return [body_actions.Escape(who.id)] if who.conditions else []


def _has_acted(play: ElonaPlay) -> bool:
    return play.holder is not None and play.stage is not Stage.OPEN


def _power(command: casting.Using, power: Power, on_oneself: bool = False) -> Tool:
    range_m = 0 if on_oneself or power.form is Shape.SELF else range_in_m(power.activity)
    return Tool(
        id=power.id,
        command=command,
        range_cells=range_m,
        hostile=harmful(power.activity),
        radius_cells=power.radius_m,
        aims_at_cell=power.radius_m is not None and range_m > 0,
        max_targets=power.max_targets,
        strays=power.shape is Shape.LINE,
        is_free=power.usage is not Usage.MAJOR,
    )


def _with_feats(play: ElonaPlay, who: Fighter, attack: Tool) -> Iterator[Tool]:
    """A feat that does not suit the weapon is refused when tactics try it, and so is never chosen."""
    for (feat, _, _), *_ in play.kit_of(who).owned.values():
        if feat.declared_on:
            sweeps = any(each.stat == AbilityStat.MAX_TARGETS for each in feat.modifiers)
            command = replace(attack.command, feats=(feat.id,))
            yield changed(
                attack, command=command, max_targets=TARGETS_OF_A_SWEEP if sweeps else 1, plain=attack
            )


def _items(play: ElonaPlay, who: Fighter) -> Iterator[Tool]:
    for item_id in dict.fromkeys([*(it.item for it in who.gear.hands), *(it.item for it in who.pack)]):
        if (item := play.content.section("items").get(item_id)) is None or not item.effects:
            continue
        if item.kind in (ItemKind.POTION, ItemKind.THING) and harmful(item.activity):
            range_m = reach_m(body_actions.thrown(play, "", "", item_id).weapon)
            throw = body_actions.ThrowItem("", item_id, "")
            yield Tool(id=item_id, command=throw, range_cells=range_m, hostile=True)
        elif item.kind in ITEM_ACTIONS:
            yield _power(ITEM_ACTIONS[item.kind]("", item_id), item, item.kind is ItemKind.POTION)
