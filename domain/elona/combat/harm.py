"""Damage (E19), healing, and death (E20), which Lay on Hands may forestall (E28)."""

from typing import Annotated

from ransen.domain.elona.model.content import PHYSICAL
from ransen.domain.elona.model.sheet import Feat
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter
from ransen.domain.elona.model.stats import pv_terms, tenth
from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, MaybeWho, Mention, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, CombatantState, Modifiers, total
from ransen.domain.kernel.dice.formula import Formula
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act, wake_by_damage
from ransen.domain.kernel.mechanics.vitals import HpChanged, StateChanged, alter
from ransen.domain.kernel.model.abilities.uses import Cause
from ransen.domain.kernel.model.forecast import Result


class DamageRolled(Event[ElonaPlay], frozen=True, tag="DamageRolled"):
    """`damage` is `rolled` (the formula and `modifiers`) less `absorbed`, a tenth of the sum of `pv`."""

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


class HealingRolled(Event[ElonaPlay], frozen=True, tag="HealingRolled"):
    actor: MaybeWho
    target: Who
    source: Public[str]
    formula: Annotated[str, ACTORS]
    faces: Annotated[tuple[int, ...], ACTORS]
    rolled: Annotated[int, ACTORS]
    rule: Public[str]


def armour_against(draft: ElonaDraft, target: Fighter, element: str) -> Modifiers:
    """E19: only physical damage is reduced."""
    return pv_terms(draft, target) if element == PHYSICAL else ()


def net_damage(rolled: int, absorbed: int) -> int:
    """E19: never below 0."""
    return max(rolled - absorbed, 0)


def is_fatal(hp: int) -> bool:
    """E20: at 0 one fights on."""
    return hp < 0


def deal_damage(
    draft: ElonaDraft, target: Fighter, formula: Formula, element: str, modifiers: Modifiers, cause: Cause
) -> None:
    faces, rolled = _roll(draft, "damage", target, formula, cause)
    rolled += total(modifiers)
    pv = armour_against(draft, target, element)
    absorbed = tenth(pv)
    damage = net_damage(rolled, absorbed)
    draft.emit(
        DamageRolled(
            actor=cause.actor,
            target=target.id,
            source=cause.source,
            element=element,
            formula=str(formula),
            faces=faces,
            modifiers=modifiers,
            rolled=rolled,
            pv=pv,
            absorbed=absorbed,
            damage=damage,
            rule=cause.rule,
        )
    )
    draft.report(Result.DAMAGE, target.id, amount=damage)
    pets = defenders(draft.play, target) if is_fatal(target.hp - damage) else ()
    _wound(draft, target.id, damage, pets, cause.rule)


def heal(draft: ElonaDraft, target: Fighter, formula: Formula, cause: Cause) -> None:
    faces, rolled = _roll(draft, "healing", target, formula, cause)
    draft.emit(HealingRolled(cause.actor, target.id, cause.source, str(formula), faces, rolled, cause.rule))
    if (hp := min(target.hp + rolled, target.max_hp)) > target.hp:
        draft.emit(HpChanged(target.id, target.hp, hp, cause.rule))


def _roll(
    draft: ElonaDraft, purpose: str, target: Fighter, formula: Formula, cause: Cause
) -> tuple[tuple[int, ...], int]:
    # One more roll asked of a player, or shown to the table, would tell of a hidden target.
    roller = target.id if cause.actor is None or target.hidden else cause.actor
    return draft.roll_formula(purpose, roller, formula)


def _wound(draft: ElonaDraft, target_id: str, damage: int, pets: tuple[str, ...], rule: str) -> None:
    """HP waits until each of the pets has had its say."""
    target = draft.play.active(target_id)
    if target is None or not damage:
        return
    hp = max(target.hp - damage, -MAX_NUMBER)
    if pets and is_fatal(hp):
        draft.then(OfferLayOnHands(pets[0], target_id, damage, pets[1:], rule))
        return
    draft.emit(HpChanged(target_id, target.hp, hp, rule))
    if is_fatal(hp):
        draft.report(Result.FELL, target_id)
        die(draft, target_id)
    elif target.conditions:
        wake_by_damage(draft, target_id, "E21")


def die(draft: ElonaDraft, combatant_id: str) -> None:
    alter(draft, combatant_id, StateChanged(combatant_id, CombatantState.DEAD, "E20"))


def defenders(play: ElonaPlay, owner: Fighter) -> tuple[str, ...]:
    pets = [each for each in play.combatants.values() if each.sheet.owner == owner.id and each is not owner]
    return tuple(pet.id for pet in pets if Feat.LAY_HANDS in pet.sheet.feats)


def lay_hands_bar(play: ElonaPlay, pet: Fighter) -> str | None:
    if not can_act(play, pet):
        return "cannot_act"
    return "used_this_fight" if pet.laid_hands else None


class HandsLaid(Event[ElonaPlay], frozen=True, tag="HandsLaid"):
    combatant: Who
    owner: Mention
    rule: Public[str] = "E28"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, laid_hands=True)


class OfferLayOnHands(Question[ElonaPlay], frozen=True, tag="OfferLayOnHands"):
    """`source` is the owner, whom `damage` would kill."""

    kind = "lay_hands"
    rule = "E28"

    source: str
    damage: int
    other_pets: tuple[str, ...]
    damage_rule: str

    def barred(self, draft: ElonaDraft) -> str | None:
        owner = draft.play.active(self.source)
        if owner is None or not is_fatal(owner.hp - self.damage):
            return "no_longer_needed"
        return lay_hands_bar(draft.play, draft.play.combatants[self.combatant])

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (LayOnHands(self.combatant, prompt_id),)

    def decline(self, draft: ElonaDraft) -> None:
        _wound(draft, self.source, self.damage, self.other_pets, self.damage_rule)


class LayOnHands(Answer[ElonaPlay], frozen=True, tag="LayOnHands"):
    """Once a fight, a Defender pet gives its owner full HP in place of death."""

    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        draft.emit(HandsLaid(self.actor, question.source))
        if (owner := draft.play.active(question.source)) is not None:
            draft.emit(HpChanged(owner.id, owner.hp, owner.max_hp, "E28"))
