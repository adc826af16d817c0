"""The effect `attack`: a blow that an ability makes with something in hand."""

from msgspec.structs import replace

from ransen.domain.elona.actions.attacking import as_gripped, bare_hands, reach_m, use_weapon
from ransen.domain.elona.combat.attack import launch
from ransen.domain.elona.combat.blows import blow_with, weapon_tags
from ransen.domain.elona.combat.harm import element_of
from ransen.domain.elona.items.gear import take_one
from ransen.domain.elona.model.reach import require_other
from ransen.domain.elona.model.sheet import Held, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.model.abilities.ability import MAX_METRES
from ransen.domain.kernel.model.abilities.effects import MakeAttack, Rolled
from ransen.domain.kernel.model.abilities.uses import Use

NO_WEAPON = Refusal.declare(
    "no_weapon",
    "{actor:who} has no readied weapon in hand for {ability:name}.",
    "{actor:who}は{ability:name}に使える武器を構えていません。",
    rule="E29",
)


def weapon_for(draft: ElonaDraft, use: Use, effect: MakeAttack, target_id: str) -> tuple[Held | None, Weapon]:
    """Of those that the effect names, the first that reaches. A `ranged` one goes as far as its ability."""
    actor, named = draft.play.combatants[use.actor], effect.weapon
    in_hand: list[tuple[Held | None, Weapon]] = [
        (held, as_gripped(held, weapon))
        for held, weapon in actor.gear.wielded()
        if (named in (weapon.id, "shield") if weapon.kind is WeaponKind.SHIELD else held.ready)
    ]
    in_hand.append((None, bare_hands(actor)))
    refusal = NO_WEAPON(actor=actor.id, ability=use.activity.id)
    for held, weapon in in_hand:
        if named in (None, weapon.id, *weapon_tags(weapon)):
            try:
                require_other(
                    draft, actor, target_id, MAX_METRES if effect.ranged else reach_m(weapon), "E16"
                )
                if weapon.ammunition is not None:
                    take_one(actor, weapon.ammunition)
            except Refusal as unfit:
                refusal = unfit
            else:
                return held, weapon
    raise refusal


def make_attack(scene: Scene, use: Use, effect: MakeAttack, target_id: str) -> None:
    draft = scene.draft
    try:
        held, weapon = weapon_for(draft, use, effect, target_id)
    except Refusal:
        # It was possible when it was used, and something has come between.
        return
    swung = replace(weapon, kind=WeaponKind.RANGED) if effect.ranged else weapon
    if effect.damage is not None:
        swung = replace(
            swung, damage=str(formula_for(scene, effect.damage)), element=element_of(effect.damage)
        )
    blow = blow_with(draft, use.actor, target_id, swung, tuple(dict.fromkeys(weapon_tags(swung) + use.tags)))
    launch(draft, replace(blow, chain=use.chain, sure_hit=effect.sure_hit))
    if held is not None:
        use_weapon(draft, use.actor, held, weapon, (target_id,))


def formula_for(scene: Scene, effect: Rolled) -> Formula:
    formula = scene.formula(effect.formula or 0)
    return Formula(formula.dice, formula.bonus + scene.number(effect.bonus))
