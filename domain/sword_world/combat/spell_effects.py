"""S23: what a spell does to each who is in its way, after their resistance. Items go the same way."""

from typing import Annotated

from ransen.domain.kernel.base.secrecy import ACTORS, OWNERS, TARGETS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, term, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.effects import Cause, Effect
from ransen.domain.kernel.mechanics.vitals import MpChanged, alter
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import Check, Stat, on_stat, roll_check, with_base
from ransen.domain.sword_world.combat.damage import Harm, Hurt
from ransen.domain.sword_world.combat.falling import wake
from ransen.domain.sword_world.combat.power import RolledAmount, roll_dose
from ransen.domain.sword_world.model.content import (
    Damage,
    Heal,
    Resistance,
    Resisted,
    RestoreMp,
    Rolled,
    Spell,
    Wake,
)
from ransen.domain.sword_world.model.parts import BodyPart, part_of, parts_of, with_hp
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay


class Casting(Plain, frozen=True):
    """`row` is the power row of the spell's first effect, if it has one."""

    actor: str
    spell: Spell
    row: tuple[int, ...] | None


class ResistanceChecked(Event[SwordPlay], frozen=True, tag="ResistanceChecked"):
    """`target_number` is the caster's total."""

    combatant: Who
    actor: Mention
    stat: Public[Resistance]
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    target_number: Annotated[int, ACTORS]
    resisted: Public[bool]
    automatic: Public[bool]
    rule: Public[str] = "S23"


class Healed(Event[SwordPlay], frozen=True, tag="Healed"):
    target: Who
    part: Public[str | None]
    amount: Annotated[int, TARGETS]
    before: Annotated[int, TARGETS]
    hp: Annotated[int, TARGETS]
    rule: Public[str] = "S23"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_hp(play, self.target, self.part, self.hp)


def magic_power_of(draft: SwordDraft, casting: Casting) -> Modifiers:
    actor = draft.play.combatants[casting.actor]
    base = actor.sheet.magic_power_by_school.get(casting.spell.school or "", actor.sheet.magic_power)
    return with_base(draft, actor, Stat.MAGIC_POWER, base)


def resistance_of(draft: SwordDraft, target: Fighter, stat: Resistance) -> Modifiers:
    base = target.sheet.willpower if stat is Resistance.WILLPOWER else target.sheet.fortitude
    return with_base(draft, target, stat, base)


def _bonus(draft: SwordDraft, casting: Casting, effect: Rolled) -> Modifiers:
    bonus = term("bonus", effect.bonus)
    if casting.row is not None and casting.spell.fixed_total is None:
        bonus += (Modifier("magic_power", total(magic_power_of(draft, casting))),)
    return bonus


def harm_of_spell(draft: SwordDraft, casting: Casting, resisted: bool) -> Harm | None:
    """None if it deals no damage, or if resistance negates it."""
    effect = casting.spell.effects[0]
    if not isinstance(effect, Damage) or (resisted and casting.spell.resisted is Resisted.NEGATED):
        return None
    more = on_stat(draft, draft.play.combatants[casting.actor], Stat.SPELL_DAMAGE)
    dose = RolledAmount(casting.row, effect.formula, _bonus(draft, casting, effect) + more, effect.critical)
    harm = Harm(dose, effect.physical, effect.element)
    return harm.resisted() if resisted else harm


def parts_reached(spell: Spell, target: Fighter, part: str | None) -> list[BodyPart]:
    """S25: an area hits each part."""
    return parts_of(target) if spell.radius_m else [part_of(target, part)]


def _both(draft: SwordDraft, casting: Casting, target_id: str) -> Fighter | None:
    """The target, unless it or the caster has gone."""
    target = draft.play.combatants.get(target_id)
    return target if target and target.present and casting.actor in draft.play.combatants else None


class Reach(Step[SwordPlay], frozen=True, tag="Reach"):
    casting: Casting
    check: Check
    target: str
    part: str | None

    def run(self, draft: SwordDraft) -> None:
        if (target := _both(draft, self.casting, self.target)) is None:
            return
        casting, resisted = self.casting, self._resists(draft, target)
        parts = parts_reached(casting.spell, target, self.part)
        if (harm := harm_of_spell(draft, casting, resisted)) is not None:
            draft.then(*(Hurt(casting.actor, target.id, part.id, harm) for part in parts))
        if resisted:
            return
        draft.report(Result.HIT, target.id)
        for place, effect in enumerate(casting.spell.effects):
            if isinstance(effect, Heal):
                draft.then(*(TakeEffect(casting, place, target.id, part.id) for part in parts))
            elif not isinstance(effect, Damage):
                draft.then(TakeEffect(casting, place, target.id, None))

    def _resists(self, draft: SwordDraft, target: Fighter) -> bool:
        if (stat := self.casting.spell.resist) is None:
            return False
        check, added = roll_check(draft, "resist", target, resistance_of(draft, target, stat))
        resisted = not self.check.beats(check)
        draft.emit(
            ResistanceChecked(
                combatant=target.id,
                actor=self.casting.actor,
                stat=stat,
                faces=check.faces,
                modifiers=added,
                total=check.total,
                target_number=self.check.total,
                resisted=resisted,
                automatic=check.automatic or self.check.automatic,
            )
        )
        return resisted


class TakeEffect(Step[SwordPlay], frozen=True, tag="TakeEffect"):
    """`place` is the effect's among the spell's."""

    casting: Casting
    place: int
    target: str
    part: str | None

    def run(self, draft: SwordDraft) -> None:
        if (target := _both(draft, self.casting, self.target)) is None:
            return
        match effect := self.casting.spell.effects[self.place]:
            case Heal():
                part = part_of(target, self.part)
                hp = min(part.hp + self._amount(draft, "healing", target, effect), part.max_hp)
                alter(draft, target.id, Healed(target.id, part.id, hp - part.hp, part.hp, hp))
            case RestoreMp():
                mp = min(target.mp + self._amount(draft, "restore_mp", target, effect), target.max_mp)
                draft.emit(MpChanged(target.id, target.mp, mp, "S23"))
            case Wake():
                wake(draft, target.id)
            case Effect():
                effect.apply(draft, target.id, Cause(self.casting.spell.id, self.casting.actor, "S23"))

    def _amount(self, draft: SwordDraft, purpose: str, target: Fighter, effect: Rolled) -> int:
        """Healing never crits."""
        dose = RolledAmount(self.casting.row, effect.formula, _bonus(draft, self.casting, effect))
        return max(roll_dose(draft, purpose, self.casting.actor, target, dose) or 0, 0)
