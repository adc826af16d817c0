"""Rolling damage (E19) and healing, and death (E20). The kernel takes each from the roll to the HP."""

from typing import Annotated

from msgspec import Struct

from ransen.domain.elona.model.content import IRREDUCIBLE, PHYSICAL
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.model.stats import pv_terms, tenth
from ransen.domain.kernel.abilities.harm import TakeDamage, heal, with_damage_taken
from ransen.domain.kernel.abilities.resources import change_resource
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import damage_tags
from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, MaybeWho, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, CombatantState, Modifiers, total
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import wake_by_damage
from ransen.domain.kernel.mechanics.vitals import HpChanged, StateChanged, alter
from ransen.domain.kernel.model.abilities.effects import Damage
from ransen.domain.kernel.model.abilities.uses import Cause, Target, Wound
from ransen.domain.kernel.model.forecast import Result


class DamageRolled(Event[ElonaPlay], frozen=True, tag="DamageRolled"):
    """`damage` is `rolled` (the formula and `modifiers`) less `absorbed`, a tenth of the sum of `pv`.

    It is `halved` before that if it was resisted, and the `adjustments` of abilities come last.
    """

    actor: MaybeWho
    target: Who
    source: Annotated[str, ACTORS]
    element: Public[str]
    formula: Annotated[str, ACTORS]
    faces: Annotated[tuple[int, ...], ACTORS]
    modifiers: Annotated[Modifiers, ACTORS]
    rolled: Annotated[int, ACTORS]
    pv: Annotated[Modifiers, TARGETS]
    absorbed: Annotated[int, TARGETS]
    damage: Annotated[int, TARGETS]
    rule: Public[str]
    halved: Public[bool] = False
    adjustments: Annotated[Modifiers, TARGETS] = ()


class HealingRolled(Event[ElonaPlay], frozen=True, tag="HealingRolled"):
    actor: MaybeWho
    target: Who
    source: Public[str]
    formula: Annotated[str, ACTORS]
    faces: Annotated[tuple[int, ...], ACTORS]
    rolled: Annotated[int, ACTORS]
    rule: Public[str]


class DamageChanged(Event[ElonaPlay], frozen=True, tag="DamageChanged"):
    """After the roll, triggers changed the damage `by` so much, to `damage`."""

    actor: MaybeWho
    target: Who
    adjustments: Annotated[Modifiers, TARGETS]
    by: Annotated[int, TARGETS]
    damage: Annotated[int, TARGETS]
    rule: Public[str] = "E30"


class Harm(Struct, frozen=True, gc=False):
    """Damage that is ready to roll. PV reduces it if it is `physical`."""

    formula: Formula
    element: str
    physical: bool
    modifiers: Modifiers = ()
    halved: bool = False

    def tags(self, action_tags: tuple[str, ...]) -> tuple[str, ...]:
        kind = ("physical",) if self.physical else () if self.element == IRREDUCIBLE else ("magic",)
        return damage_tags(action_tags, self.element, *kind)


def element_of(effect: Damage) -> str:
    return effect.element or (IRREDUCIBLE if effect.pure else PHYSICAL)


def is_fatal(hp: int) -> bool:
    """E20: at 0 one fights on."""
    return hp < 0


def roll_damage(draft: ElonaDraft, target: Fighter, harm: Harm, cause: Cause) -> None:
    """E19: only physical damage is reduced, and none goes below 0. E1: a half is rounded down."""
    faces, rolled = _roll(draft, "damage", target, harm.formula, cause)
    rolled += total(harm.modifiers)
    actor = draft.play.combatants.get(cause.actor or "")
    pv = pv_terms(Scene(draft, target, other=actor, tags=cause.tags)) if harm.physical else ()
    left = max((rolled // 2 if harm.halved else rolled) - tenth(pv), 0)
    wound = with_damage_taken(draft, Wound(cause, Target(target.id), rolled, left))
    draft.emit(
        DamageRolled(
            actor=cause.actor,
            target=target.id,
            source=cause.source,
            element=harm.element,
            formula=str(harm.formula),
            faces=faces,
            modifiers=harm.modifiers,
            rolled=rolled,
            pv=pv,
            absorbed=tenth(pv),
            damage=wound.amount,
            rule=cause.rule,
            halved=harm.halved,
            adjustments=wound.adjustments,
        )
    )
    # All so far is in the event, so the wound starts afresh.
    TakeDamage(Wound(cause, wound.target, wound.amount, wound.amount)).run(draft)


def roll_healing(draft: ElonaDraft, target: Fighter, formula: Formula, cause: Cause) -> None:
    faces, rolled = _roll(draft, "healing", target, formula, cause)
    draft.emit(HealingRolled(cause.actor, target.id, cause.source, str(formula), faces, rolled, cause.rule))
    heal(draft, Target(target.id), rolled, cause)


def roll_mp(draft: ElonaDraft, target: Fighter, formula: Formula, cause: Cause) -> None:
    _, rolled = _roll(draft, "restore_mp", target, formula, cause)
    change_resource(draft, Target(target.id), "mp", max(rolled, 0), cause.rule)


def _roll(
    draft: ElonaDraft, purpose: str, target: Fighter, formula: Formula, cause: Cause
) -> tuple[tuple[int, ...], int]:
    # One more roll asked of a player, or shown to the table, would tell of a hidden target.
    roller = target.id if cause.actor is None or target.hidden else cause.actor
    return draft.roll_formula(purpose, roller, formula)


def lose_hp(draft: ElonaDraft, wound: Wound) -> None:
    target, cause = draft.play.combatants[wound.target.id], wound.cause
    if wound.adjustments:
        actor = cause.actor if cause.actor in draft.play.combatants else None
        draft.emit(
            DamageChanged(actor, target.id, wound.adjustments, wound.amount - wound.rolled, wound.amount)
        )
    if wound.amount:
        set_hp(draft, target, max(target.hp - wound.amount, -MAX_NUMBER), cause.rule)
        if target.conditions and draft.play.active(target.id):
            wake_by_damage(draft, target.id, "E21")


def set_hp(draft: ElonaDraft, who: Fighter, hp: int, rule: str) -> None:
    changed = HpChanged(who.id, who.hp, hp, rule)
    if is_fatal(hp):
        draft.report(Result.FELL, who.id)
    # Death follows from the change, and so may a change of count, where speed depends on HP.
    bonuses = draft.play.kit_of(who).bonuses
    if is_fatal(hp) or who.effects or "speed" in bonuses or "initiative" in bonuses:
        alter(draft, who.id, changed)
    else:
        draft.emit(changed)


def die(draft: ElonaDraft, combatant_id: str) -> None:
    alter(draft, combatant_id, StateChanged(combatant_id, CombatantState.DEAD, "E20"))
