"""Tells tactics what a Sword World combatant can use, and how it moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace as changed
from math import ceil
from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.abilities.resources import stored_mp
from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.abilities.targeting import range_of
from ransen.domain.kernel.base.values import Cell, Side
from ransen.domain.kernel.board.footprints import Footprint, at_door
from ransen.domain.kernel.board.grid import Door, DoorState, Map
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.playbook import Gait, Playbook, Tool, Weakpoint
from ransen.domain.kernel.mechanics.conditions import can_move
from ransen.domain.kernel.mechanics.walking import Walk
from ransen.domain.kernel.model.abilities.ability import Ability, Shape, Usage, ref_of
from ransen.domain.kernel.model.abilities.effects import MakeAttack
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.rulings.map_edits import SetDoor
from ransen.domain.sword_world.actions.attacking import DeclareAttack
from ransen.domain.sword_world.actions.movement import Move, PrepareWithdrawal, paces, walk
from ransen.domain.sword_world.actions.using import CastSpell, Use, UseAbility, UseItem
from ransen.domain.sword_world.combat.shots import flight_of
from ransen.domain.sword_world.combat.weapons import weapon_tags, wielder
from ransen.domain.sword_world.model.parts import bodies_of, mp_of, parts_of
from ransen.domain.sword_world.model.reach import CELL_M, cells, in_reach, line_to
from ransen.domain.sword_world.model.sheet import WeaponKind
from ransen.domain.sword_world.model.state import Fighter, Pace, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.major_actions import free_parts, working_parts
from ransen.domain.sword_world.turns.turns import EndTurn, TurnAction, TurnStarted

AnyCommand = Command[SwordPlay]

# How many more targets to try when a feat's number is a formula, or has no real limit.
FURTHER_TARGETS = 4


class SwordPlaybook(Playbook):
    moves_and_acts = True

    def tools(self, play: SwordPlay, who: Fighter) -> Iterator[Tool]:
        """What several parts have is a tool of each, with that part's own action, MP and uses."""
        owned = [each for same in play.kit_of(who).owned.values() for each in same]
        feats = [each for each in owned if each.ability.declared_on]
        for tool in _weapons(who):
            yield tool
            yield from (_declaring(tool, each.id) for each in who.sheet.declared_feats)
            yield from _with_feats(tool, feats)
        for ref in map(ref_of, who.sheet.spells):
            if spell := play.content.section("spells").get(ref.id):
                steady = spell.fixed_total is None if spell.steady is None else spell.steady
                tool = _usable(who, CastSpell("", ref.id), spell, ref.part, steady)
                yield from tool.at_each_rank(spell.ranks)
                yield from _with_feats(tool, feats)
        for ability, part, _ in owned:
            if ability.effects and not ability.declared_on and not ability.always_on:
                tool = _usable(who, UseAbility("", ability.id), ability, part, bool(ability.steady))
                yield from tool.at_each_rank(ability.ranks)
        for item_id in dict.fromkeys(each.item for each in who.pack):
            if (item := play.content.section("items").get(item_id)) and item.effects:
                yield _usable(who, UseItem("", item_id), item, None, bool(item.steady))

    def aim(self, tool: Tool, actor: str, targets: Sequence[Target], at: Cell | None) -> AnyCommand:
        if tool.is_weapon and len(targets) == 1:
            return replace(tool.command, actor=actor, target=targets[0].id, part=targets[0].part)
        named = tuple([each if each.part else each.id for each in targets])
        command = replace(tool.command, actor=actor, targets=named)
        return command if at is None else replace(command, at=at)

    def gaits(self, draft: SwordDraft, who: Fighter) -> list[Gait]:
        turn = draft.play.turn
        if turn.pace is not None or turn.spent or (who.conditions and not can_move(draft.play, who)):
            return []
        move = Move(who.id)
        return [
            Gait(move, steps, pace is not Pace.FULL, pace is Pace.LIMITED, pace is Pace.FULL)
            for pace, steps in paces(draft, who).items()
        ]

    def walk(self, play: SwordPlay, who: Fighter, steps: int) -> Walk:
        return walk(play, who, steps)

    def end_turn(self, actor: str) -> AnyCommand:
        return EndTurn(actor)

    def ends_turn(self, command: AnyCommand) -> bool:
        return command.end_turn if isinstance(command, TurnAction) else isinstance(command, EndTurn)

    def sparring(self, play: SwordPlay) -> SwordPlay:
        return replace(play, first_side=Side.FRIENDLY, phase=Side.FRIENDLY)

    def sparring_partner(self, who: Fighter) -> Fighter:
        """Between two with fixed values, every blow would hit, or none."""
        return replace(who, sheet=replace(who.sheet, fixed=False)) if who.sheet.fixed else who

    def at_rest(self, who: Fighter) -> Fighter:
        return replace(who, part_hp={}, part_mp={}, withdrawing=False)

    def wounded_all_over(self, who: Fighter) -> Fighter:
        share = who.hp / max(who.max_hp, 1)
        return replace(who, part_hp={it.id: ceil(it.max_hp * share) for it in parts_of(who)[1:] if it.id})

    def as_turn_begins(self, play: SwordPlay, who: Fighter) -> SwordPlay:
        changes = play.holder is None and (who.stance or who.withdrawing)
        return TurnStarted(who.id).evolve(play) if changes else play

    def may_use(self, play: SwordPlay, who: Fighter, tool: Tool) -> bool:
        pace = play.turn.pace
        if tool.needs_steady and pace is not None and pace is not Pace.LIMITED:
            return False
        if tool.is_free or play.this_turn.grants:
            return True
        free = free_parts(play, who)
        return pace is not Pace.FULL and bool(free) and (tool.part is None or tool.part in free)

    def ways_to_use(self, play: SwordPlay, who: Fighter, tool: Tool) -> Sequence[Tool]:
        """A part with nothing of its own to use comes first, since its action would go to waste."""
        if tool.part is not None or not who.sheet.parts:
            return (tool,)
        parts = [] if tool.is_free else free_parts(play, who)
        if not parts:
            granted = [each.part for each in play.this_turn.grants if each.part and not tool.is_free]
            parts = [*granted] or working_parts(play, who)
        busy = {wielder(who, each) for each in who.sheet.weapons}
        busy |= {ref_of(each).part for each in (*who.sheet.spells, *who.sheet.abilities)}
        parts.sort(key=busy.__contains__)
        return [changed(tool, command=replace(tool.command, with_part=each)) for each in parts] or (tool,)

    def closing_turn(
        self, play: SwordPlay, who: Fighter, command: AnyCommand, tool: Tool | None
    ) -> AnyCommand:
        """An ability may grant another action, and each part has its own."""
        if tool is not None and (tool.is_free or who.sheet.abilities or len(free_parts(play, who)) > 1):
            return command
        return replace(command, end_turn=True)

    def reaches(self, grid: Map, user: Footprint, target: Footprint, tool: Tool) -> bool:
        is_touch = tool.range_cells == 1 and not tool.strays
        return in_reach(grid, user, target, None if is_touch else tool.range_cells * CELL_M)

    def struck(
        self, play: SwordPlay, user: Fighter, tool: Tool, target: Fighter
    ) -> list[tuple[Fighter, float]]:
        ability = play.content.any_ability(tool.id) if isinstance(tool.command, Use) else None
        if ability is None or ability.shape is not Shape.LINE:
            flight = flight_of(play, user, target)
            return [(each, flight.chance) for each in flight.candidates]
        passed = set(line(*line_to(play.map, user.footprint, target.footprint)))
        others = [each for each in play.combatants.values() if each.standing and each.id != user.id]
        return [(each, 1.0) for each in others if not passed.isdisjoint(each.footprint.cells)]

    def weakpoints(self, who: Fighter) -> list[Weakpoint]:
        if not who.sheet.parts:
            return [Weakpoint(None, who.hp, who.max_hp)]
        parts = parts_of(who)
        return [Weakpoint(it.id, it.hp, it.max_hp, 1 if it.core is True else 1 / len(parts)) for it in parts]

    def mp_for(self, who: Fighter, tool: Tool | None) -> int:
        if tool is None or not who.sheet.parts:
            return who.mp
        return mp_of(who, tool.command.with_part if isinstance(tool.command, Use) else tool.part)[0]

    def mp_stores(self, play: SwordPlay, who: Fighter) -> list[tuple[int, str]]:
        return [(mp, each.item) for each in who.pack if (mp := stored_mp(play, each))]

    def doors_opened(self, has_player: bool) -> tuple[DoorState, ...]:
        """Only the GM opens a door, so a player cannot have it done by autoplay."""
        return () if has_player else (DoorState.CLOSED,)

    def open_door(self, play: SwordPlay, who: Fighter, door: Door) -> Command[Any] | None:
        return SetDoor(door.id, DoorState.OPEN) if at_door(play.map, who.footprint, door) else None

    def melee_cells(self, play: SwordPlay) -> list[Cell]:
        return [cell for area in play.melee_areas for cell in area.cells]

    def get_free(self, play: SwordPlay, who: Fighter) -> list[AnyCommand]:
        return [PrepareWithdrawal(who.id, end_turn=True)]


def _weapons(who: Fighter) -> Iterator[Tool]:
    for weapon in who.sheet.weapons:
        ranged = weapon.kind is WeaponKind.RANGED
        yield Tool(
            id=weapon.id,
            command=DeclareAttack("", weapon=weapon.id),
            range_cells=cells(weapon.range_m or CELL_M),
            hostile=True,
            is_weapon=True,
            strays=ranged,
            needs_steady=ranged,
            part=wielder(who, weapon),
        )


def _usable(who: Fighter, command: Use, ability: Ability, part: str | None, steady: bool) -> Tool:
    strays = ability.form in (Shape.SHOT, Shape.LINE)
    range_cells = 0 if ability.form is Shape.SELF else cells(range_of(ability) or CELL_M)
    for attack in (each for each in ability.effects if isinstance(each, MakeAttack)):
        # It strays as any shot does, and goes no further than its weapon unless it throws it.
        weapons = [it for it in who.sheet.weapons if attack.weapon in (None, it.id, *weapon_tags(it))]
        reach_m = max((each.range_m or 0 for each in weapons), default=0)
        strays = strays or (ability.radius_m is None and (attack.ranged or reach_m > 0))
        range_cells = range_cells if attack.ranged else min(range_cells, cells(reach_m or CELL_M))
    return Tool(
        id=ability.id,
        command=replace(command, with_part=part or _part_with_most_mp(who)),
        range_cells=range_cells,
        hostile=ability.hostile,
        radius_cells=cells(ability.radius_m) if ability.radius_m else None,
        aims_at_cell=bool(ability.radius_m and range_cells) and not strays,
        max_targets=FURTHER_TARGETS if ability.shape is Shape.LINE else ability.max_targets,
        strays=strays,
        is_free=ability.usage is not Usage.MAJOR,
        needs_steady=steady,
        part=part,
    )


def _part_with_most_mp(who: Fighter) -> str | None:
    """The part that tries out what belongs to the whole body. In a fight, `ways_to_use` picks one."""
    return max(bodies_of(who), key=lambda each: each.mp).id


def _with_feats(tool: Tool, feats: list[Owned]) -> Iterator[Tool]:
    usable = [each.ability for each in feats if tool.part is None or each.part in (None, tool.part)]
    return (_with_feat(tool, feat) for feat in {each.id: each for each in usable}.values())


def _with_feat(tool: Tool, feat: Ability) -> Tool:
    values = [each.value for each in feat.modifiers if each.stat == AbilityStat.MAX_TARGETS]
    further = sum(min(each, FURTHER_TARGETS) if isinstance(each, int) else FURTHER_TARGETS for each in values)
    spares = tool.radius_cells is not None and any(it.stat == AbilityStat.SPARED for it in feat.modifiers)
    return changed(_declaring(tool, feat.id), max_targets=tool.max_targets + further, spares=spares)


def _declaring(tool: Tool, feat: str) -> Tool:
    """A feat that does not suit the tool is refused when tactics try it, and so is never chosen."""
    return changed(tool, command=replace(tool.command, feats=(feat,)), plain=tool)
