"""An attack, in the order of the page: the hit roll (命中判定), evasion (回避), and damage (ダメージ)."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import SIDES, Check, check, fumble, judge
from ransen.domain.elona.combat.harm import deal_damage
from ransen.domain.elona.combat.powers import ReactionSpent, strike
from ransen.domain.elona.model.content import Power
from ransen.domain.elona.model.sheet import Feat, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Outcome, Spent
from ransen.domain.elona.model.stats import dv_terms, tenth, terms
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, Known, Public, Who
from ransen.domain.kernel.base.values import Modifiers, Plain, term
from ransen.domain.kernel.dice.formula import Formula, parse
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.uses import Cause
from ransen.domain.kernel.model.forecast import Affected, Forecast, Odds, Result

CANNOT_EVADE = Refusal.declare(
    "cannot_evade",
    "{actor:who} cannot evade that way ({why:term}). Leave `shield` out.",
    "{actor:who}はその方法では回避できません（{why:term}）。盾の指定を外してください。",
    rule="E18",
)


class Blow(Plain, frozen=True):
    """An attack under way. `critical_die` is the attacker's choice (E17), and `power` comes with a hit."""

    actor: str
    target: str
    weapon: Weapon
    critical_die: int | None = None
    power: Power | None = None

    @property
    def melee(self) -> bool:
        return self.weapon.kind is WeaponKind.MELEE or self.weapon.kind is WeaponKind.SHIELD


def blow_with(actor: str, target: str, weapon: Weapon, critical_die: int | None = None) -> Blow:
    power = Power(id=weapon.id, effects=weapon.effects) if weapon.effects else None
    return Blow(actor, target, weapon, critical_die, power)


def launch(draft: ElonaDraft, blow: Blow) -> None:
    """Neither the one who strikes nor the one struck at stays hidden."""
    for combatant_id in (blow.actor, blow.target):
        if combatant_id in draft.play.combatants:
            reveal(draft, combatant_id, "E16")
    draft.then(RollToHit(blow))


# The hit roll


def hit_check(draft: ElonaDraft, blow: Blow, dv: Modifiers) -> Check:
    """E16: it hits if D100 ≤ (Tactics or Shooting) − DV / 10 ± modifiers."""
    skill = "tactics" if blow.melee else "shooting"
    extra = term("dv", -tenth(dv)) + term(blow.weapon.id, blow.weapon.hit)
    return check(draft, draft.play.combatants[blow.actor], "hit", skill, extra)


class AttackRolled(Event[ElonaPlay], frozen=True, tag="AttackRolled"):
    """`modifiers` add up to `target_number`. One of them is a tenth of the sum of `dv`.

    `own_modifiers` are all but that one, so a player sees them even against a concealed target.
    """

    actor: Who
    target: Who
    weapon: Annotated[str, ACTORS]
    weapon_name: Annotated[str, ACTORS]
    roll: Public[int]
    dv: Annotated[Modifiers, TARGETS]
    modifiers: Annotated[Modifiers, Known("actor", "target")]
    target_number: Annotated[int, Known("actor", "target")]
    outcome: Public[Outcome]
    hit: Public[bool]
    rule: Public[str]
    own_modifiers: Annotated[Modifiers, ACTORS] = ()


class RollToHit(Step[ElonaPlay], frozen=True, tag="RollToHit"):
    blow: Blow

    def run(self, draft: ElonaDraft) -> None:
        blow = self.blow
        if (target := draft.play.active(blow.target)) is None or draft.play.active(blow.actor) is None:
            return
        dv = dv_terms(draft, target)
        to_hit = hit_check(draft, blow, dv)
        (face,) = draft.roll("hit", blow.actor, 1, SIDES)
        target_number = to_hit.target_number
        outcome = judge(face, target_number)
        critical = outcome is Outcome.CRITICAL
        draft.emit(
            AttackRolled(
                actor=blow.actor,
                target=blow.target,
                weapon=blow.weapon.id,
                weapon_name=blow.weapon.name,
                roll=face,
                dv=dv,
                modifiers=to_hit.modifiers,
                own_modifiers=tuple([each for each in to_hit.modifiers if each.source != "dv"]),
                target_number=target_number,
                outcome=outcome,
                hit=outcome.passed,
                rule="E17" if critical else "E16",
            )
        )
        if critical:
            draft.report(Result.CRITICAL, blow.target)
        if outcome.passed:
            draft.then(OfferEvade(blow.target, blow.actor, blow, critical))
        elif outcome is Outcome.FUMBLE:
            fumble(draft, blow.actor, "hit")


# Evasion


def shield_of(fighter: Fighter) -> Weapon | None:
    return next((weapon for _, weapon in fighter.gear.wielded() if weapon.kind is WeaponKind.SHIELD), None)


def evasion_bar(play: ElonaPlay, target: Fighter, *, shield: bool) -> str | None:
    """E18: with the feat, once a round, which Evade and Shield Evade share."""
    if (Feat.SHIELD_EVADE if shield else Feat.EVADE) not in target.sheet.feats:
        return "no_feat"
    if not can_act(play, target):
        return "cannot_act"
    if play.has_spent(target.id, Spent.EVADE):
        return "used_this_round"
    if shield:
        return "no_shield" if shield_of(target) is None else None
    # E27: running bars Evade, and not Shield Evade.
    return "ran" if play.has_spent(target.id, Spent.RUN) else None


def evasion_check(draft: ElonaDraft, target: Fighter, *, shield: bool) -> Check:
    return check(draft, target, "evade", "shield" if shield else "evasion")


def ways_to_evade(draft: ElonaDraft, target: Fighter) -> list[bool]:
    """Without the shield and with it, as far as each is open; the likelier first."""
    ways = [shield for shield in (False, True) if evasion_bar(draft.play, target, shield=shield) is None]
    if len(ways) > 1:
        ways.sort(key=lambda shield: -evasion_check(draft, target, shield=shield).target_number)
    return ways


class OfferEvade(Question[ElonaPlay], frozen=True, tag="OfferEvade"):
    kind = "evade"
    rule = "E18"

    blow: Blow
    critical: bool

    def barred(self, draft: ElonaDraft) -> str | None:
        if self.blow.actor not in draft.play.combatants:
            return "no_longer_needed"
        if self.critical:
            return "critical_hit"  # E17: with or without a shield.
        target = draft.play.combatants[self.combatant]
        bare = evasion_bar(draft.play, target, shield=False)
        shielded = evasion_bar(draft.play, target, shield=True)
        return shielded if shielded is None or bare == "no_feat" else bare

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        ways = ways_to_evade(draft, draft.play.combatants[self.combatant])
        return tuple(Evade(self.combatant, prompt_id, shield) for shield in ways)

    def decline(self, draft: ElonaDraft) -> None:
        draft.then(RollDamage(self.blow, self.critical))


class Evade(Answer[ElonaPlay], frozen=True, tag="Evade"):
    """Try to avoid a hit; with `shield`, by Shield Evade. Left out, it is whichever is likelier."""

    shield: bool | None = None

    def with_shield(self, draft: ElonaDraft) -> bool:
        target = draft.play.combatants[self.actor]
        return ways_to_evade(draft, target)[0] if self.shield is None else self.shield

    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        assert isinstance(question, OfferEvade)
        shield = self.with_shield(draft)
        if why := evasion_bar(draft.play, draft.play.combatants[self.actor], shield=shield):
            raise CANNOT_EVADE(actor=self.actor, why=why)
        draft.emit(ReactionSpent(self.actor, Spent.EVADE, "E18"))
        draft.then(RollToEvade(question.blow, shield))

    def forecast(self, draft: ElonaDraft) -> Forecast:
        """Only the chance of being hit all the same, which owes nothing to the attacker's sheet."""
        evades = evasion_check(draft, draft.play.combatants[self.actor], shield=self.with_shield(draft))
        odds = Odds(hit=float(1 - evades.chance), critical=0, fell=None, expected_damage=None)
        return Forecast(targets=(Affected(self.actor, None, odds=odds),))


class RollToEvade(Step[ElonaPlay], frozen=True, tag="RollToEvade"):
    blow: Blow
    shield: bool

    def run(self, draft: ElonaDraft) -> None:
        target = draft.play.active(self.blow.target)
        if target and not evasion_check(draft, target, shield=self.shield).roll(draft, "E18").outcome.passed:
            draft.then(RollDamage(self.blow, critical=False))


# Damage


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


def damage_terms(draft: ElonaDraft, blow: Blow) -> Modifiers:
    """A flask that merely bursts, with damage 0, gains nothing from a strong arm."""
    return () if blow.weapon.damage == "0" else terms(draft, draft.play.combatants[blow.actor], "damage")


class RollDamage(Step[ElonaPlay], frozen=True, tag="RollDamage"):
    """E19: the weapon's dice ± modifiers, less PV / 10 if it is physical."""

    blow: Blow
    critical: bool

    def run(self, draft: ElonaDraft) -> None:
        blow, weapon = self.blow, self.blow.weapon
        if (target := draft.play.active(blow.target)) is None or blow.actor not in draft.play.combatants:
            return
        draft.report(Result.HIT, target.id)
        if weapon.damage != "0":
            dice, cause = damage_dice(blow, self.critical), Cause(weapon.id, blow.actor, "E19")
            deal_damage(draft, target, dice, weapon.element, damage_terms(draft, blow), cause)
        if blow.power is not None:
            # A weapon's effects go by its id, which their victim's events would show.
            concealed = weapon.effects and not draft.known(blow.actor)
            strike(draft, blow.actor, target, replace(blow.power, id="weapon") if concealed else blow.power)
