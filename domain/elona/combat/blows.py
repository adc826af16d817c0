"""An attack that is under way, and how it ends: a miss, or a hit and its damage (ダメージ)."""

from msgspec.structs import replace

from ransen.domain.elona.combat.harm import Harm, roll_damage
from ransen.domain.elona.combat.powers import Reach
from ransen.domain.elona.model.content import CURSE, PHYSICAL
from ransen.domain.elona.model.sheet import UNARMED, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay
from ransen.domain.elona.model.stats import terms
from ransen.domain.kernel.abilities.effects import apply_own_effects
from ransen.domain.kernel.abilities.moments import interrupt
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.base.values import Plain
from ransen.domain.kernel.dice.formula import Formula, parse
from ransen.domain.kernel.engine.messages import Step
from ransen.domain.kernel.model.abilities.ability import Activity, Shape
from ransen.domain.kernel.model.abilities.uses import Cause, Moment, Target, Use
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Result

MELEE_KINDS = (WeaponKind.MELEE, WeaponKind.SHIELD)


class Blow(Plain, frozen=True, omit_defaults=True):
    """An attack on one target. `critical_die` is the attacker's choice (E17), and `on_hit` comes with a hit.

    A `sure_hit` cannot be evaded.
    """

    actor: str
    target: str
    weapon: Weapon
    critical_die: int | None = None
    on_hit: Use | None = None
    tags: tuple[str, ...] = ()
    chain: tuple[str, ...] = ()
    sure_hit: bool = False
    targets: int = 1

    def scene(self, draft: ElonaDraft, tags: tuple[str, ...] = ()) -> Scene:
        """The attacker's."""
        actor, target = draft.play.combatants[self.actor], draft.play.combatants[self.target]
        return Scene(draft, actor, other=target, tags=tags or self.tags, targets=self.targets)

    def announce(self, draft: ElonaDraft, to_attacker: On | None, to_target: On) -> None:
        if to_attacker is not None and may_answer_attack(draft.play, self.actor, to_attacker):
            interrupt(draft, self.moment(to_attacker, self.actor, self.target))
        if may_answer_attack(draft.play, self.target, to_target):
            interrupt(draft, self.moment(to_target, self.target, self.actor))

    def moment(self, on: On, subject: str, other: str) -> Moment:
        return Moment(on, Target(subject), Target(other), self.tags, self.chain)

    def miss(self, draft: ElonaDraft) -> None:
        self.announce(draft, On.MISSED, On.EVADED)
        self.announce(draft, None, On.ATTACKED)


def may_answer_attack(play: ElonaPlay, combatant_id: str, on: On) -> bool:
    """A quick test, which is false where no trigger could fire. No feat watches the attacks on others."""
    who = play.combatants.get(combatant_id)
    if who is None or not (who.effects or on in play.content.heard) or not who.standing:
        return False
    if who.effects or who.conditions or on in play.content.watched_by_abilities:
        return True
    return bool(who.sheet.abilities or who.sheet.feats) and on in play.kit_of(who).triggers


def weapon_tags(weapon: Weapon) -> tuple[str, ...]:
    tags = ["attack", "hostile", "melee" if weapon.kind in MELEE_KINDS else "ranged", f"weapon:{weapon.id}"]
    if weapon.kind in (WeaponKind.THROWN, WeaponKind.SHIELD):
        tags.append(weapon.kind.value)
    if weapon.id == UNARMED:
        tags.append(UNARMED)
    return (*tags, f"element:{weapon.element}", *weapon.tags)


def blow_with(draft: ElonaDraft, actor: str, target: str, weapon: Weapon, tags: tuple[str, ...]) -> Blow:
    if not weapon.effects:
        return Blow(actor, target, weapon, tags=tags)
    # A weapon's effects go by its id, which their victim's events would show.
    source = weapon.id if draft.known(actor) else "weapon"
    activity = Activity(id=source, shape=Shape.POINT, effects=weapon.effects)
    return Blow(actor, target, weapon, on_hit=Use(actor, activity, "E30", tags=tags_of(activity)), tags=tags)


def damage_dice(blow: Blow, critical: bool) -> Formula:
    """E17: a critical adds one of the weapon's dice; by default the largest, and with 0 none."""
    formula = parse(blow.weapon.damage)
    if not critical:
        return formula
    sides = max(critical_dice(blow.weapon), default=0) if blow.critical_die is None else blow.critical_die
    dice = list(formula.dice)
    for place, each in enumerate(dice):
        if each.sides == sides and each.sign > 0:
            dice[place] = replace(each, count=each.count + 1)
            break
    return Formula(tuple(dice), formula.bonus)


def critical_dice(weapon: Weapon) -> set[int]:
    return {each.sides for each in parse(weapon.damage).dice if each.sign > 0}


class RollDamage(Step[ElonaPlay], frozen=True, tag="RollDamage", omit_defaults=True):
    """E19: the weapon's dice ± modifiers. It is `announced` once the triggers of the hit have fired."""

    blow: Blow
    critical: bool
    announced: bool = False

    def run(self, draft: ElonaDraft) -> None:
        blow = replace(self.blow, tags=(*self.blow.tags, "critical")) if self.critical else self.blow
        if (target := draft.play.active(blow.target)) is None or blow.actor not in draft.play.combatants:
            return
        if not self.announced:
            draft.report(Result.HIT, target.id)
            blow.announce(draft, On.HIT, On.WAS_HIT)
            if draft.queued:
                draft.then(replace(self, announced=True))
                return
        weapon = blow.weapon
        # A flask that merely bursts, with damage 0, gains nothing from a strong arm.
        if weapon.damage != "0":
            harm = Harm(damage_dice(blow, self.critical), weapon.element, weapon.element == PHYSICAL)
            tags = harm.tags(blow.tags)
            if added := terms(blow.scene(draft, tags), "damage"):
                harm = replace(harm, modifiers=added)
            roll_damage(draft, target, harm, Cause(weapon.id, blow.actor, "E19", None, tags, blow.chain))
        if blow.on_hit is not None:
            use = replace(blow.on_hit, chain=blow.chain, context=blow.tags)
            draft.then(Reach(use, target.id, warned=CURSE not in use.tags))
            apply_own_effects(draft, use, Target(target.id))
        blow.announce(draft, None, On.ATTACKED)
