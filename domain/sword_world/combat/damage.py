"""S22: from the total that was rolled to the HP that is lost."""

from typing import Annotated, NamedTuple

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, Mention, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, Modifiers, Plain, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.conditions import wake_by_damage
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import Stat, with_base
from ransen.domain.sword_world.combat.lore import weakness_bonus
from ransen.domain.sword_world.combat.power import RolledAmount, roll_dose
from ransen.domain.sword_world.model.parts import BodyPart, part_of, with_hp
from ransen.domain.sword_world.model.sheet import NEVER_CRITICAL
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay


class Harm(Plain, frozen=True, omit_defaults=True):
    dose: RolledAmount
    physical: bool
    element: str | None = None
    halved: bool = False

    def resisted(self) -> "Harm":
        """S23: halved, with no criticals."""
        return replace(self, dose=replace(self.dose, critical=NEVER_CRITICAL), halved=True)


class Guard(NamedTuple):
    """What the target adds to a harm and takes from it."""

    weakness: int
    defense: Modifiers


class DamageDealt(Event[SwordPlay], frozen=True, tag="DamageDealt"):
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

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_hp(play, self.target, self.part, self.hp)


def half(rolled: int) -> int:
    """Rounded up."""
    return -(-rolled // 2)


def damage_of(rolled: int, halved: bool, weakness: int, defense: int) -> int:
    """Halve; add weakness; subtract defense; never below 0."""
    return max((half(rolled) if halved else rolled) + weakness - defense, 0)


def guard_of(draft: SwordDraft, actor: Fighter, target: Fighter, part: BodyPart, harm: Harm) -> Guard:
    """S23: defense does not reduce magic."""
    weakness = weakness_bonus(
        draft.play, actor, target, "physical" if harm.physical else "magic", harm.element
    )
    return Guard(weakness, with_base(draft, target, Stat.DEFENSE, part.defense) if harm.physical else ())


class Hurt(Step[SwordPlay], frozen=True, tag="Hurt"):
    actor: str
    target: str
    part: str | None
    harm: Harm

    def run(self, draft: SwordDraft) -> None:
        actor, target = draft.play.combatants.get(self.actor), draft.play.combatants.get(self.target)
        if actor is None or target is None or not target.present:
            return
        rolled = roll_dose(draft, "damage", actor.id, target, self.harm.dose, part_of(target, self.part).id)
        if rolled is None:
            return
        part = part_of(target, self.part)
        weakness, defense = guard_of(draft, actor, target, part, self.harm)
        amount = damage_of(rolled, self.harm.halved, weakness, total(defense))
        hp = max(part.hp - amount, -MAX_NUMBER)
        dealt = DamageDealt(
            actor=actor.id,
            target=target.id,
            part=part.id,
            rolled=rolled,
            halved=self.harm.halved,
            weakness=weakness,
            defense=defense,
            amount=amount,
            before=part.hp,
            hp=hp,
        )
        alter(draft, target.id, dealt)
        draft.report(Result.DAMAGE, target.id, part.id, amount)
        if hp <= 0 < part.hp:
            draft.report(Result.FELL, target.id, part.id)
        if amount:
            wake_by_damage(draft, target.id, "S22")
