"""What a combatant might do now. The kernel keeps only what the commands themselves accept."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ransen.domain.elona.actions import body_actions, casting
from ransen.domain.elona.actions.attacking import DeclareAttack, bare_hands, reach_m
from ransen.domain.elona.actions.item_actions import DrinkPotion, ReadScroll, WaveWand
from ransen.domain.elona.actions.movement import Move, Run, Surrender
from ransen.domain.elona.actions.starting import action_tags
from ransen.domain.elona.aftermath.loot import Loot, can_be_looted
from ransen.domain.elona.combat.blows import weapon_tags
from ransen.domain.elona.combat.recovery import curable
from ransen.domain.elona.items import equipment
from ransen.domain.elona.items.ground import PickUp, at_hand
from ransen.domain.elona.model.content import ItemKind, Power, harmful, is_area
from ransen.domain.elona.model.reach import ADJACENT_M, range_in_m, within
from ransen.domain.elona.model.sheet import RULE_SKILLS, UNARMED, Held, Slot
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Stage
from ransen.domain.elona.turns.long_actions import CancelAction
from ransen.domain.elona.turns.rest import Recover
from ransen.domain.elona.turns.turns import BeginTurn, EndTurn, Wait
from ransen.domain.kernel.abilities.offers import feat_offers
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.targeting import aims_at_a_cell
from ransen.domain.kernel.abilities.using import extended
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.board.footprints import Footprint, around, at_door, best_line, reaches
from ransen.domain.kernel.engine.offers import Choice, Offer, OfferOf
from ransen.domain.kernel.mechanics.walking import Walk, leaves_map
from ransen.domain.kernel.model.abilities.ability import Shape

# The rules roll these by themselves, so using one as an action is left unlisted, though it is allowed.
PASSIVE_SKILLS = RULE_SKILLS - {"perception", "stealth"}

# A power can be aimed further off, but listing every cell of a large map would take seconds.
MAX_LISTED_RANGE_M = 20
ITEM_ACTIONS = {
    ItemKind.POTION: DrinkPotion,
    ItemKind.WAND: WaveWand,
    ItemKind.SCROLL: ReadScroll,
}


def offers(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    play = draft.play
    if play.status is not FightStatus.RUNNING:
        yield from _out_of_combat(draft, actor)
        return
    if actor.long_action is not None:
        yield OfferOf(CancelAction(actor.id), actor.long_action.use.activity.id)
    if actor.id in play.offered:
        yield OfferOf(BeginTurn(actor.id))
        if actor.conditions or actor.long_action:
            return
    elif actor.id != play.holder:
        return
    if play.holder is None or play.stage is Stage.OPEN or play.this_turn.grants:
        yield from _attacks(draft, actor)
        yield from _moves(draft, actor)
        yield from _powers(draft, actor)
        yield from _items(draft, actor)
        yield from _changes(actor)
        yield from _exertions(play, actor)
        yield from (OfferOf(Wait(actor.id, amount), str(amount)) for amount in range(1, 10))
    else:
        # A move may go on, and some powers take no normal action.
        yield from _moves(draft, actor) if play.moved_m else ()
        yield from _powers(draft, actor)
    yield from _free(actor)
    yield OfferOf(EndTurn(actor.id))


def _others(play: ElonaPlay, actor: Fighter, range_m: int) -> list[str]:
    """Foes first."""
    near = [each for each in within(play, actor.footprint, range_m) if each is not actor]
    return [each.id for each in sorted(near, key=lambda each: each.side is actor.side)]


def _attacks(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    """Each weapon plainly, and then with each feat. One that is not ready is readied by the same command."""
    for held, weapon in (*actor.gear.arms, (Held(UNARMED), bare_hands(actor))):
        scene = Scene(draft, actor, tags=weapon_tags(weapon), spends=False)
        unready = not held.ready or (weapon.ammunition is not None and not held.loaded)
        attack, label = DeclareAttack(actor.id, "", weapon.id, ready=unready), weapon.name or weapon.id
        targets = _others(draft.play, actor, max(scene.peek(AbilityStat.RANGE, reach_m(weapon)), 0))
        most = max(scene.peek(AbilityStat.MAX_TARGETS, 1), 1)
        feats = feat_offers(scene, most)
        yield OfferOf(attack, label, Choice.TARGET, targets, max_targets=most, feats=feats)
        for feat in feats:
            declared, both = replace(attack, feats=(feat.id,)), f"{label} + {feat.label}"
            yield OfferOf(declared, both, Choice.TARGET, targets, max_targets=feat.max_targets)


def _moves(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    walk = Walk(draft.play, actor, diagonal=True)
    for pace in (Move, Run):
        cells = walk.stops(pace.left_m(draft, actor))
        # The listed command takes the first, which must not be flight.
        on_the_map_first = sorted(cells, key=partial(leaves_map, draft.play, actor))
        yield OfferOf(pace(actor.id), None, Choice.TO, cells=on_the_map_first)


def _aim(draft: ElonaDraft, actor: Fighter, command: casting.Using, power: Power) -> Offer:
    """Harm is listed for foes first, and help for oneself and allies.

    An area is offered on the cells where they stand, though `at` takes any cell in range.
    """
    play = draft.play
    scene = Scene(draft, actor, tags=action_tags(power, command.action_tag), spends=False)
    activity = extended(scene, power.activity)
    offer: Offer = OfferOf(
        command, power.title, feats=feat_offers(scene, activity.max_targets), ranks=power.ranks
    )
    if activity.form is Shape.SELF or isinstance(command, DrinkPotion):
        return offer
    range_m = range_in_m(activity)
    near = _others(play, actor, range_m)
    if not harmful(activity):
        near = [actor.id, *reversed(near)]
    if is_area(activity):
        cells = [best_line(play.map, actor.footprint, play.combatants[each].footprint).end for each in near]
        return replace(offer, choose=Choice.AT, cells=cells)
    if aims_at_a_cell(activity) and not harmful(activity):
        listed_m = min(range_m, MAX_LISTED_RANGE_M)
        places = map(Footprint, around(play.map, actor.footprint, listed_m))
        free = [
            it.position
            for it in places
            if reaches(play.map, actor.footprint, it, listed_m) and not play.occupants(it)
        ]
        return replace(offer, choose=Choice.AT, cells=free)
    return replace(offer, choose=Choice.TARGETS, targets=near, max_targets=activity.max_targets)


def _powers(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    sheet, content = actor.sheet, draft.play.content
    for spell in filter(None, map(content.section("spells").get, sheet.spells)):
        yield _aim(draft, actor, casting.CastSpell(actor.id, spell.id), spell)
    for (ability, _, _), *_ in draft.play.kit_of(actor).owned.values():
        if isinstance(ability, Power) and not (ability.always_on or ability.declared_on):
            yield _aim(draft, actor, casting.UseAbility(actor.id, ability.id), ability)
    for skill in sheet.skills:
        if (power := content.section("skills").get(skill)) is not None:
            yield _aim(draft, actor, casting.UseSkill(actor.id, skill), power)
        elif skill not in PASSIVE_SKILLS:
            yield OfferOf(casting.UseSkill(actor.id, skill), skill)


def _items(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    play = draft.play
    in_hand = [held.item for held in actor.gear.hands if actor.gear.weapon(held.item) is None]
    for item_id in dict.fromkeys([*in_hand, *(stack.item for stack in actor.pack)]):
        item = play.content.section("items").get(item_id)
        label = item.name if item and item.name else item_id
        if item is not None and item.kind in ITEM_ACTIONS:
            yield _aim(draft, actor, ITEM_ACTIONS[item.kind](actor.id, item_id), item)
        if item is not None and item.kind is ItemKind.TORCH:
            yield OfferOf(equipment.LightTorch(actor.id, item_id), label)
        range_m = reach_m(body_actions.thrown(play, actor.id, "", item_id).weapon)
        yield OfferOf(
            body_actions.ThrowItem(actor.id, item_id, ""), label, Choice.TARGET, _others(play, actor, range_m)
        )
        yield OfferOf(equipment.TakeOutItem(actor.id, item_id), label)
    for item_id, cell in dict.fromkeys((each.stack.item, each.position) for _, each in at_hand(play, actor)):
        yield OfferOf(PickUp(actor.id, item_id, cell), item_id)


def _changes(actor: Fighter) -> Iterator[Offer]:
    change, gear = equipment.ChangeEquipment, actor.gear
    for weapon in gear.weapons:
        label, held = weapon.name or weapon.id, gear.held(weapon.id)
        if held is None:
            yield OfferOf(change(actor.id, weapon.id), label)
        elif weapon.two_handed_damage is not None:
            yield OfferOf(change(actor.id, weapon.id, two_handed=not held.two_handed), label)
    for item in dict.fromkeys(held.item for held in gear.hands):
        yield OfferOf(change(actor.id, remove=item), item)
    for piece in actor.sheet.armour:
        if piece.slot is not Slot.BODY:
            command = (
                change(actor.id, remove=piece.id) if piece.id in gear.worn else change(actor.id, piece.id)
            )
            yield OfferOf(command, piece.name or piece.id)


def _exertions(play: ElonaPlay, actor: Fighter) -> Iterator[Offer]:
    for bond in play.afflictions(actor):
        if bond.escape_skill is not None:
            yield OfferOf(body_actions.Escape(actor.id, bond.id), bond.name or bond.id)
    ailing = [each for each in _others(play, actor, ADJACENT_M) if play.combatants[each].conditions]
    yield OfferOf(body_actions.Tackle(actor.id), None, Choice.TARGET, ailing)
    for door in play.map.doors:
        if at_door(play.map, actor.footprint, door):
            yield OfferOf(body_actions.OpenDoor(actor.id, door.id), door.id)
            yield OfferOf(body_actions.Tackle(actor.id, door=door.id), door.id)


def _free(actor: Fighter) -> Iterator[Offer]:
    for held, weapon in actor.gear.arms:
        if not held.ready:
            yield OfferOf(equipment.ReadyWeapon(actor.id, weapon.id), weapon.name or weapon.id)
        if weapon.ammunition is not None:
            yield OfferOf(equipment.ReadyAmmunition(actor.id, weapon.id), weapon.name or weapon.id)
    for item in dict.fromkeys(held.item for held in actor.gear.hands):
        yield OfferOf(equipment.Drop(actor.id, item), item)
    yield OfferOf(body_actions.GoProne(actor.id))
    yield OfferOf(body_actions.Say(actor.id, "…"))
    yield OfferOf(Surrender(actor.id))


def _out_of_combat(draft: ElonaDraft, actor: Fighter) -> Iterator[Offer]:
    play = draft.play
    if play.status is FightStatus.SETUP:
        yield from _powers(draft, actor)
    for condition in curable(play, actor):
        yield OfferOf(Recover(actor.id, condition), condition)
    beaten = [each for each in play.combatants.values() if can_be_looted(play, each)]
    yield OfferOf(Loot(actor.id, ()), None, Choice.TARGETS, [each.id for each in beaten])
    # Those whose kind is concealed are offered together, and go by the first one's name.
    by_kind: dict[str | None, list[str]] = {}
    for monster in beaten:
        known = draft.context.sender.is_gm or draft.known(monster.id)
        by_kind.setdefault(monster.sheet.kind if known else None, []).append(monster.id)
    for kind, pooled in by_kind.items():
        if len(pooled) > 1:
            title = f"{play.combatants[pooled[0]].name}…" if kind is None else kind
            yield OfferOf(Loot(actor.id, tuple(pooled)), f"{title} × {len(pooled)}")
