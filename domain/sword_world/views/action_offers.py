"""The attacks, spells, items and abilities that a combatant might use now, with their targets and feats."""

from collections.abc import Iterator
from functools import cache, partial

from msgspec.structs import replace

from ransen.domain.kernel.abilities.offers import feat_offers
from ransen.domain.kernel.abilities.resources import stored_mp
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.targeting import aims_at_a_cell, range_of
from ransen.domain.kernel.abilities.using import extended
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Cell, FightStatus
from ransen.domain.kernel.board.footprints import Footprint, around
from ransen.domain.kernel.engine.offers import Choice, FeatOffer, Offer, OfferOf
from ransen.domain.kernel.model.abilities.ability import MAX_METRES, Ability, Affects, Shape, Usage, ref_of
from ransen.domain.kernel.model.abilities.kit import Owned
from ransen.domain.kernel.model.abilities.uses import Cause, Target
from ransen.domain.sword_world.actions.attacking import DeclareAttack
from ransen.domain.sword_world.actions.starting import AbilityUsed, ItemUsed, SpellCast, Used, action_tags
from ransen.domain.sword_world.actions.using import CastSpell, Use, UseAbility, UseItem
from ransen.domain.sword_world.combat.weapons import foreseen, knows, weapon_tags, wielder
from ransen.domain.sword_world.model.parts import parts_of
from ransen.domain.sword_world.model.reach import cells, in_reach
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.major_actions import free_parts

# An area can be centred further off, but listing every cell of a large map would take seconds.
MAX_LISTED_RANGE_M = 60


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


def _parts(scene: Scene, targets: list[str], hostile: bool = True) -> dict[str, list[str]]:
    """S25: the parts in reach, the default one first. Only what is not hostile goes to those out of HP."""
    draft, cause = scene.draft, Cause("", scene.who.id, "", scene.part, scene.tags)
    return {
        who.id: [
            part.id
            for part in sorted(parts_of(who), key=lambda each: each.hp <= 0)
            if part.id
            and (part.hp > 0 or not hostile)
            and foreseen(draft, cause, who, part.id) == Target(who.id, part.id)
        ]
        for who in map(draft.play.combatants.__getitem__, targets)
        if who.sheet.parts
    }


def _may_act(play: SwordPlay, actor: Fighter) -> bool:
    return bool(free_parts(play, actor) or play.this_turn.grants)


def attack_offers(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    """Each weapon plainly, then at each part that is not the default, and then with each feat."""
    for weapon in actor.sheet.weapons if _may_act(draft.play, actor) else ():
        scene = Scene(draft, actor, wielder(actor, weapon), tags=weapon_tags(weapon), spends=False)
        range_m = weapon.range_m and max(scene.peek(AbilityStat.RANGE, weapon.range_m), 1)
        if not (targets := _within(draft.play, actor, range_m, True)):
            continue
        attack, label = DeclareAttack(actor.id, "", weapon.id), weapon.name or weapon.id
        most, parts = max(scene.peek(AbilityStat.MAX_TARGETS, 1), 1), _parts(scene, targets)
        feats = [FeatOffer(each.id, each.name or each.id, most) for each in actor.sheet.declared_feats]
        feats += feat_offers(scene, most)
        yield OfferOf(attack, label, Choice.TARGET, targets, max_targets=most, parts=parts, feats=feats)
        for (part, name), owners in _owners_of_parts(draft, parts).items():
            yield OfferOf(replace(attack, part=part), f"{label} → {name or part}", Choice.TARGET, owners)
        for feat in feats:
            declared, both = replace(attack, feats=(feat.id,)), f"{label} + {feat.label}"
            yield OfferOf(declared, both, Choice.TARGET, targets, max_targets=feat.max_targets, parts=parts)


def _owners_of_parts(draft: SwordDraft, parts: dict[str, list[str]]) -> dict[tuple[str, str], list[str]]:
    owners: dict[tuple[str, str], list[str]] = {}
    for target, listed in parts.items():
        who = draft.play.combatants[target]
        names = {each.id: each.name for each in parts_of(who)} if knows(draft, who) else {}
        for part in listed[1:]:
            owners.setdefault((part, names.get(part, "")), []).append(target)
    return owners


def _usable(play: SwordPlay, actor: Fighter) -> Iterator[tuple[Use, Owned, type[Used]]]:
    for ref in map(ref_of, actor.sheet.spells):
        if (spell := play.content.section("spells").get(ref.id)) is not None:
            yield CastSpell(actor.id, ref.id, with_part=ref.part), Owned(spell, ref.part, ref.rank), SpellCast
    for item_id in dict.fromkeys(each.item for each in actor.pack):
        if (item := play.content.section("items").get(item_id)) is not None:
            yield UseItem(actor.id, item_id), Owned(item, None, 1), ItemUsed
    for owned in (each for same in play.kit_of(actor).owned.values() for each in same):
        yield UseAbility(actor.id, owned.ability.id, with_part=owned.part), owned, AbilityUsed


def use_offers(draft: SwordDraft, actor: Fighter) -> Iterator[Offer]:
    play = draft.play
    has_major = _may_act(play, actor) or play.status is not FightStatus.RUNNING
    centres = cache(partial(_centres, play, actor.footprint))
    stores = list(dict.fromkeys(stack.item for stack in actor.pack if stored_mp(play, stack)))
    for command, owned, kind in _usable(play, actor):
        ability = owned.ability
        if ability.always_on or ability.declared_on or not (has_major or ability.usage is not Usage.MAJOR):
            continue
        try:
            scene = Scene(draft, actor, owned.part, tags=action_tags(play, actor, owned, kind), spends=False)
        except Refusal:
            continue
        activity = extended(scene, ability.activity)
        pay_from = stores if ability.cost_mp else []
        if pay_from and scene.number(ability.cost_mp) > scene.own_number("mp"):
            command = replace(command, pay_from=pay_from[0])
        feats = feat_offers(scene, activity.max_targets)
        offer = OfferOf(command, ability.title, feats=feats, ranks=ability.ranks, pay_from=pay_from)
        if activity.form is Shape.SELF:
            yield offer
        elif aims_at_a_cell(activity) and (activity.spreads or not activity.hostile):
            yield replace(offer, choose=Choice.AT, cells=centres(range_of(activity)))
        else:
            hostile = _for_opponents(ability)
            targets = _within(play, actor, range_of(activity), hostile)
            if not targets and (longer := _lengthening(play, feats)):
                # The kernel keeps those whom the feat brings into range.
                offer = replace(offer, command=replace(command, feats=(longer,)))
                targets = _within(play, actor, MAX_METRES, hostile)
            parts = {} if activity.spreads else _parts(scene, targets, hostile)
            yield replace(
                offer, choose=Choice.TARGETS, targets=targets, max_targets=activity.max_targets, parts=parts
            )


def _lengthening(play: SwordPlay, feats: list[FeatOffer]) -> str | None:
    """The first of the feats that changes a range."""
    declared = (play.content.section("abilities")[each.id] for each in feats)
    return next(
        (it.id for it in declared if any(each.stat == AbilityStat.RANGE for each in it.modifiers)), None
    )


def _for_opponents(ability: Ability) -> bool:
    return ability.affects is Affects.OPPONENTS or (
        ability.hostile and ability.affects in (Affects.ALL, Affects.OTHERS)
    )


def _centres(play: SwordPlay, here: Footprint, range_m: int | None) -> list[Cell]:
    if range_m is not None:
        range_m = min(range_m, MAX_LISTED_RANGE_M)
    near = around(play.map, here, 1 if range_m is None else cells(range_m))
    return [cell for cell in near if in_reach(play.map, here, Footprint(cell), range_m)]
