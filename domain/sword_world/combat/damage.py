"""S22: from the total that was rolled to the HP that is lost."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.harm import deal_damage
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import damage_tags
from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, Mention, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, Modifiers, Plain, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.conditions import wake_by_damage
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.uses import Cause, Target, Wound
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import Stat, on_stat, with_base
from ransen.domain.sword_world.combat.lore import found_weakness, weakness_bonus
from ransen.domain.sword_world.combat.power import RolledAmount, modified_critical, roll_amount
from ransen.domain.sword_world.model.parts import part_of, with_hp
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

# The tag of damage that an ability deals to its owner in place of healing.
HARMFUL_HEALING = "harmful_healing"
_OF_A_POWER_ROLL = (Stat.CRITICAL, Stat.POWER_ROLL, Stat.FIRST_POWER_ROLL)


class Harm(Plain, frozen=True, omit_defaults=True):
    """`pure` damage is neither physical nor magic."""

    dose: RolledAmount
    physical: bool
    element: str | None = None
    halved: bool = False
    pure: bool = False

    @property
    def kinds(self) -> tuple[str, ...]:
        return () if self.pure else ("physical",) if self.physical else ("magic",)

    def resisted(self) -> "Harm":
        """S23: halved, with no criticals."""
        return replace(self, dose=replace(self.dose, critical=NEVER_CRITICAL), halved=True)


class DamageDealt(Event[SwordPlay], frozen=True, tag="DamageDealt"):
    """`adjustments` are what abilities made of the damage that was left after `defense`."""

    actor: Mention
    target: Who
    part: Public[str | None]
    rolled: Annotated[int, ACTORS]
    halved: Public[bool]
    weakness: Annotated[int, TARGETS]
    defense: Annotated[Modifiers, TARGETS]
    amount: Annotated[int, TARGETS]
    before: Annotated[int, TARGETS]
    hp: Annotated[int, TARGETS]
    rule: Public[str] = "S22"
    adjustments: Annotated[Modifiers, TARGETS] = ()

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_hp(play, self.target, self.part, self.hp)


def half(rolled: int) -> int:
    """Rounded up."""
    return -(-rolled // 2)


def damage_of(rolled: int, halved: bool, weakness: int, defense: int) -> int:
    """Halve; add weakness; subtract defense; never below 0."""
    return max((half(rolled) if halved else rolled) + weakness - defense, 0)


class Hurt(Step[SwordPlay], frozen=True, tag="Hurt", omit_defaults=True):
    """With `weapon`, the attacker's modifiers are yet to be added; `critical` are some
    for its critical value.
    """

    cause: Cause
    target: str
    part: str | None
    harm: Harm
    weapon: bool = False
    critical: Modifiers = ()

    def run(self, draft: SwordDraft) -> None:
        cause, play = self.cause, draft.play
        actor, target = play.combatants.get(cause.actor or ""), play.combatants.get(self.target)
        if target is None or not target.present or (actor is None and cause.actor is not None):
            return
        harm, part = self.harm, part_of(target, self.part)
        tags = damage_tags(cause.tags, harm.element, *harm.kinds)
        dose = (
            harm.dose if actor is None else self._dose(Scene(draft, actor, cause.part, target, part.id, tags))
        )
        if (rolled := roll_amount(draft, "damage", cause.actor, target, dose)) is None:
            return
        if rolled.critical:
            draft.report(Result.CRITICAL, target.id, part.id)
            tags += ("critical",)
        weakness = 0 if actor is None else weakness_bonus(play, actor, target, *harm.kinds, harm.element)
        if HARMFUL_HEALING in tags:
            weakness = found_weakness(play, target, "healing")
        defense: Modifiers = ()
        # S23: defense does not reduce magic.
        if harm.physical and not harm.pure:
            defense = with_base(
                Scene(draft, target, part.id, actor, cause.part, tags), Stat.DEFENSE, part.defense
            )
        amount = damage_of(rolled.total, harm.halved, weakness, total(defense))
        struck, cause = Target(target.id, part.id), replace(cause, tags=tags)
        deal_damage(draft, Wound(cause, struck, rolled.total, amount, harm.halved, weakness, defense))

    def _dose(self, scene: Scene) -> RolledAmount:
        dose, who = self.harm.dose, scene.who
        assert isinstance(who, Fighter)
        if self.weapon and (bonus := on_stat(scene, Stat.DAMAGE, dose.bonus)) != dose.bonus:
            dose = replace(dose, bonus=bonus)
        if dose.row is None or not (self.critical or who.stance or scene.may_modify(*_OF_A_POWER_ROLL)):
            return dose
        critical = modified_critical(
            dose.critical, on_stat(scene, Stat.CRITICAL, self.critical) if self.weapon else ()
        )
        each_roll, first_roll = on_stat(scene, Stat.POWER_ROLL), on_stat(scene, Stat.FIRST_POWER_ROLL)
        return replace(dose, critical=critical, each_roll=each_roll, first_roll=first_roll)


def lose_hp(draft: SwordDraft, wound: Wound) -> None:
    target = draft.play.combatants[wound.target.id]
    part = part_of(target, wound.target.part)
    hp = max(part.hp - wound.amount, -MAX_NUMBER)
    actor = wound.cause.actor if wound.cause.actor in draft.play.combatants else None
    dealt = DamageDealt(
        actor=actor,
        target=target.id,
        part=part.id,
        rolled=wound.rolled,
        halved=wound.halved,
        weakness=wound.weakness,
        defense=wound.defense,
        amount=wound.amount,
        before=part.hp,
        hp=hp,
        adjustments=wound.adjustments,
    )
    alter(draft, target.id, dealt)
    if hp <= 0 < part.hp:
        draft.report(Result.FELL, target.id, part.id)
    if wound.amount and target.conditions:
        wake_by_damage(draft, target.id, "S22", part.id)
