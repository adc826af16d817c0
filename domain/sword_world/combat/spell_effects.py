"""The effects that Sword World carries out in its own way: those that roll power, waking, and attacks."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.harm import heal
from ransen.domain.kernel.abilities.resources import change_resource
from ransen.domain.kernel.abilities.scene import Scene, scene_of
from ransen.domain.kernel.abilities.skipping import AbilitySkipped
from ransen.domain.kernel.abilities.tags import damage_tags
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import TARGETS, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, term, total
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import (
    Damage,
    Effect,
    Heal,
    MakeAttack,
    RestoreMp,
    Rolled,
    Wake,
)
from ransen.domain.kernel.model.abilities.uses import Cause, Target, Use
from ransen.domain.sword_world.combat.checks import Stat, on_stat, with_base
from ransen.domain.sword_world.combat.damage import Harm, Hurt
from ransen.domain.sword_world.combat.falling import wake
from ransen.domain.sword_world.combat.power import RolledAmount, has_row, roll_amount, row_of
from ransen.domain.sword_world.combat.strike import Struck
from ransen.domain.sword_world.combat.weapons import (
    NO_WEAPON,
    NOT_ON_ITSELF,
    Attack,
    blow_of,
    require_ammunition,
    spend_ammunition,
    weapon_tags,
    wielder,
)
from ransen.domain.sword_world.model.content import MAGIC_POWER
from ransen.domain.sword_world.model.parts import part_of, with_hp
from ransen.domain.sword_world.model.reach import in_reach, require_reach
from ransen.domain.sword_world.model.sheet import Weapon
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay


class Healed(Event[SwordPlay], frozen=True, tag="Healed"):
    target: Who
    part: Public[str | None]
    amount: Annotated[int, TARGETS]
    before: Annotated[int, TARGETS]
    hp: Annotated[int, TARGETS]
    rule: Public[str] = "S23"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_hp(play, self.target, self.part, self.hp)


def gain_hp(draft: SwordDraft, target: Target, amount: int, rule: str) -> None:
    part = part_of(draft.play.combatants[target.id], target.part)
    hp = min(part.hp + amount, part.max_hp)
    alter(draft, target.id, Healed(target.id, part.id, hp - part.hp, part.hp, hp, rule))


def base_of(who: Fighter, part: str | None, name: str, school: str | None = None) -> int:
    """A number of the sheet. `accuracy` is that of the part's first weapon."""
    sheet = who.sheet
    if name == Stat.MAGIC_POWER:
        return sheet.magic_power_by_school.get(school or "", sheet.magic_power)
    if name == Stat.ACCURACY:
        return next((each.accuracy for each in sheet.weapons if part in (None, wielder(who, each))), 0)
    if name in (Stat.EVASION, Stat.DEFENSE):
        return int(getattr(part_of(who, part), name))
    return getattr(sheet, name, None) or 0


def check_terms(scene: Scene, activity: Activity) -> Modifiers:
    """What is added to the user's 2D6."""
    scene = replace(scene, tags=(*scene.tags, "roll:casting"))
    assert activity.check is not None and isinstance(scene.who, Fighter)
    added = with_base(scene, activity.check, base_of(scene.who, scene.part, activity.check, activity.school))
    return added + term(activity.id, scene.number(activity.check_modifier))


def apply(draft: SwordDraft, use: Use, effect: Effect, target: Target, cause: Cause, halved: bool) -> None:
    scene, who = scene_of(draft, use, target), draft.play.combatants[target.id]
    rolled_effect = effect.damage if isinstance(effect, MakeAttack) else effect
    if isinstance(rolled_effect, Rolled) and not has_row(
        draft.play, draft.play.combatants[use.actor], rolled_effect
    ):
        # The content has changed since its owner joined.
        draft.emit(AbilitySkipped(use.actor, use.activity.id, "missing_power_row", "S22"))
        return
    match effect:
        case Damage():
            harm = _harm(scene, use, effect)
            Hurt(cause, target.id, target.part, harm.resisted() if halved else harm).run(draft)
        case Heal() | RestoreMp():
            purpose = "healing" if isinstance(effect, Heal) else "restore_mp"
            # Healing never crits.
            rolled = roll_amount(draft, purpose, cause.actor, who, _amount(scene, use, effect))
            amount = max(rolled.total, 0) if rolled else 0
            if isinstance(effect, Heal):
                heal(draft, target, amount, cause)
            else:
                change_resource(draft, target, "mp", amount, cause.rule)
        case Wake():
            wake(draft, target.id)
        case MakeAttack():
            _attack(draft, scene, use, effect, target)


def _amount(scene: Scene, use: Use, effect: Rolled) -> RolledAmount:
    """A spell adds its caster's magic power to a power roll, but not to a formula."""
    bonus = term("bonus", scene.number(effect.bonus))
    if effect.formula is not None:
        return RolledAmount(None, str(scene.formula(effect.formula)), bonus)
    assert isinstance(scene.who, Fighter)
    if use.activity.check == MAGIC_POWER:
        base = base_of(scene.who, scene.part, MAGIC_POWER, use.activity.school)
        bonus += (Modifier(MAGIC_POWER, total(with_base(scene, MAGIC_POWER, base))),)
    return RolledAmount(row_of(scene.draft.play, scene.who, effect, use.activity.id), None, bonus)


def _harm(scene: Scene, use: Use, effect: Damage) -> Harm:
    dose = _amount(scene, use, effect)
    bonus = dose.bonus
    if "spell" in use.tags or "item" in use.tags:
        bonus = on_stat(replace(scene, tags=damage_tags(use.tags, effect.element)), Stat.SPELL_DAMAGE, bonus)
    dose = replace(dose, bonus=bonus, critical=effect.critical)
    return Harm(dose, effect.physical, effect.element, pure=effect.pure)


def weapon_for(
    play: SwordPlay, actor: Fighter, part: str | None, effect: MakeAttack, target: Fighter | None
) -> Weapon:
    """Of those that the effect names, one of the acting part that is in reach, if there is such."""
    named = [
        each
        for each in actor.sheet.weapons
        if effect.weapon in (None, each.id, *weapon_tags(each))
        and part_of(actor, wielder(actor, each)).hp > 0
    ]
    if not named:
        raise NO_WEAPON(actor=actor.id, hint=None)

    def unfit(weapon: Weapon) -> tuple[bool, bool]:
        far = target is not None and not in_reach(play.map, actor.footprint, target.footprint, weapon.range_m)
        return far and not effect.ranged, part not in (None, wielder(actor, weapon))

    return min(named, key=unfit)


def require_attack(draft: SwordDraft, use: Use, effect: MakeAttack, target: Target, shots: int) -> Weapon:
    """A `ranged` effect goes as far as its ability does, and any other as far as its weapon."""
    actor, who = draft.play.combatants[use.actor], draft.play.combatants[target.id]
    if who is actor:
        raise NOT_ON_ITSELF()
    weapon = weapon_for(draft.play, actor, use.part, effect, who)
    if not effect.ranged:
        require_reach(draft.play.map, actor.footprint, who.footprint, weapon.range_m)
    require_ammunition(draft, actor, weapon, shots)
    return weapon


def _attack(draft: SwordDraft, scene: Scene, use: Use, effect: MakeAttack, target: Target) -> None:
    try:
        weapon = require_attack(draft, use, effect, target, 1)
    except Refusal:
        # It was possible when it was used, and something has come between.
        return
    actor, own = draft.play.combatants[use.actor], weapon_tags(weapon, effect.ranged)
    cause = Cause(
        weapon.id, actor.id, "S22", wielder(actor, weapon), tuple(dict.fromkeys(own + use.tags)), use.chain
    )
    blow = blow_of(draft.play, actor, weapon, cause)
    if effect.damage is not None:
        blow = replace(blow, harm=_harm(scene, use, effect.damage))
    for each in (actor.id, target.id):
        reveal(draft, each, use.rule)
    spend_ammunition(draft, actor, weapon, 1)
    draft.then(Attack(blow, (Struck(target.id, target.part, effect.sure_hit),), "ranged" in own))
