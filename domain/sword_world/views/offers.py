"""What a combatant might do now. The kernel keeps those that the commands themselves accept."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, FightStatus
from ransen.domain.kernel.board.footprints import (
    Footprint,
    around,
)
from ransen.domain.kernel.engine.offers import Choice, Offer, OfferOf
from ransen.domain.kernel.mechanics.walking import leaves_map
from ransen.domain.kernel.model.content import lookup
from ransen.domain.sword_world.actions.aiming import range_of
from ransen.domain.sword_world.actions.attacking import DeclareAttack, wielder
from ransen.domain.sword_world.actions.movement import Move, PrepareWithdrawal, paces, require_move, walk
from ransen.domain.sword_world.actions.using import CastSpell, Use, UseItem
from ransen.domain.sword_world.aftermath.loot import Loot, lootable
from ransen.domain.sword_world.melee.melee_areas import areas_holding
from ransen.domain.sword_world.model.content import Shape, Usable
from ransen.domain.sword_world.model.parts import parts_of
from ransen.domain.sword_world.model.reach import cells, in_reach
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.turns import EndSideTurn, EndTurn, Surrender, free_parts, take_turn

# An area can be centred further off, but listing every cell of a large map would take seconds.
MAX_LISTED_RANGE_M = 60


def offers(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    if draft.play.status is FightStatus.ENDED:
        beaten = [each.id for each in draft.play.combatants.values() if lootable(each)]
        yield OfferOf(Loot(actor.id), choose=Choice.TARGETS, targets=beaten)
        yield from _uses(draft.play, actor)
        return
    try:
        take_turn(draft, actor.id)
    except Refusal:
        return
    play, actor = draft.play, draft.play.combatants[actor.id]
    yield from _attacks(draft, actor)
    yield from _uses(play, actor)
    yield from _moves(play, actor)
    if areas_holding(play, actor):
        yield OfferOf(PrepareWithdrawal(actor.id))
    yield OfferOf(EndTurn(actor.id))
    if play.offered:
        yield OfferOf(EndSideTurn(side=play.phase))
    yield OfferOf(Surrender(actor.id))


def _within(play: SwordPlay, actor: Fighter, range_m: int | None, opponents: bool) -> list[str]:
    """The commands take others too, such as an ally to strike. Opponents who are down come last."""
    near = [
        each
        for each in play.combatants.values()
        if (each.side is not actor.side) is opponents
        and in_reach(play.map, actor.footprint, each.footprint, range_m)
        and each.present
    ]
    return [each.id for each in sorted(near, key=lambda each: opponents and not each.standing)]


def _attacks(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    play = draft.play
    free = free_parts(play.turn, actor)
    for weapon in actor.sheet.weapons:
        if wielder(actor, weapon) in free and (targets := _within(play, actor, weapon.range_m, True)):
            label = weapon.name or weapon.id
            yield OfferOf(DeclareAttack(actor.id, "", weapon.id), label, Choice.TARGET, targets)
            yield from _at_parts(draft, DeclareAttack(actor.id, "", weapon.id), label, targets)
            for feat in actor.sheet.declared_feats:
                attack = DeclareAttack(actor.id, "", weapon.id, feats=(feat.id,))
                yield OfferOf(attack, f"{label} + {feat.name or feat.id}", Choice.TARGET, targets)


def _at_parts(draft: SwordDraft, attack: DeclareAttack, label: str, targets: list[str]) -> Iterator[Offer]:
    """S25: each part that is not the default one, with all the targets that have such a part."""
    owners: dict[tuple[str | None, str], list[str]] = {}
    for target in targets:
        if (who := draft.play.combatants[target]).sheet.parts:
            named = draft.context.sender.is_gm or draft.known(target)
            for part in [each for each in parts_of(who) if each.hp > 0][1:]:
                owners.setdefault((part.id, part.name if named else ""), []).append(target)
    for (part_id, name), theirs in owners.items():
        yield OfferOf(replace(attack, part=part_id), f"{label} → {name or part_id}", Choice.TARGET, theirs)


def _uses(play: SwordPlay, actor: Fighter) -> Iterator[Offer]:
    usable: list[tuple[Use, Usable | None]] = [
        *((CastSpell(actor.id, each), lookup(play.content.spells, each)) for each in actor.sheet.spells),
        *((UseItem(actor.id, each.item), lookup(play.content.items, each.item)) for each in actor.pack),
    ]
    has_major = bool(free_parts(play.turn, actor)) or play.status is FightStatus.ENDED
    centres = cache(partial(_centres, play, actor.footprint))
    for command, entry in dict(usable).items():
        if entry is None or not (has_major or entry.minor):
            continue
        label, range_m = entry.name or entry.name_ja or entry.id, range_of(entry)
        if entry.shape is Shape.SELF:
            yield OfferOf(command, label)
        elif entry.radius_m and entry.shape is not Shape.SHOT:
            yield OfferOf(command, label, Choice.AT, cells=centres(range_m))
        else:
            yield OfferOf(command, label, Choice.TARGETS, _within(play, actor, range_m, entry.hostile))


def _centres(play: SwordPlay, here: Footprint, range_m: int | None) -> list[Cell]:
    if range_m is not None:
        range_m = min(range_m, MAX_LISTED_RANGE_M)
    near = around(play.map, here, 1 if range_m is None else cells(range_m))
    return [cell for cell in near if in_reach(play.map, here, Footprint(cell), range_m)]


def _moves(play: SwordPlay, actor: Fighter) -> Iterator[Offer]:
    """Each pace lists the cells that no slower one reaches."""
    try:
        require_move(play, actor)
    except Refusal:
        return
    allowed = paces(play, actor)
    ways, listed = walk(play, actor, max(allowed.values())), set()
    for pace, steps in allowed.items():
        if stops := [cell for cell in ways.stops(steps) if cell not in listed]:
            listed.update(stops)
            # The offer's own command goes to the first cell, which should not be a flight by accident.
            stops.sort(key=partial(leaves_map, play, actor))
            yield OfferOf(Move(actor.id, pace=pace), choose=Choice.TO, cells=stops)
