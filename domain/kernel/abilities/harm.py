"""Damage and healing, from the amount that a ruleset has rolled to the HP that it records."""

from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from ransen.domain.kernel.abilities.listeners import listening, listening_to_any
from ransen.domain.kernel.abilities.moments import Interruptible, announce, interrupt
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.base.values import Modifier, total
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.abilities.uses import Cause, Moment, Target, Wound
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.kernel.model.state import Play

_BEFORE_HP_IS_LOST = (On.BEFORE_DAMAGE, On.WOULD_FALL)
_OF_A_WOUND = (*_BEFORE_HP_IS_LOST, On.DAMAGED)


class TakeDamage(Interruptible[Play], frozen=True, tag="TakeDamage"):
    """`passed` counts the moments before the loss of HP that are over."""

    wound: Wound
    passed: int = 0

    def after(self, moment: Moment) -> "TakeDamage | None":
        adjustments = self.wound.adjustments + moment.changes
        wound = replace(self.wound, amount=max(moment.amount, 0), adjustments=adjustments)
        return None if moment.cancelled else TakeDamage(wound, self.passed)

    def result(self, draft: Draft[Play]) -> Hashable:
        return self.wound.amount

    def run(self, draft: Draft[Play]) -> None:
        wound, cause, rules = self.wound, self.wound.cause, draft.ruleset.ability_rules
        who = draft.play.combatants.get(wound.target.id)
        if who is None or not rules.present(who):
            return
        actor = draft.play.combatants.get(cause.actor or "")
        other = None if actor is None else Target(actor.id, cause.part)
        reacts = bool(wound.amount) and listening_to_any(draft.play, who, _OF_A_WOUND)
        if reacts and self._interrupted(draft, who, other):
            return
        draft.report(Result.DAMAGE, who.id, wound.target.part, wound.amount)
        rules.lose_hp(draft, wound)
        after = (cause.tags, cause.chain, wound.amount)
        if reacts:
            announce(draft, On.DAMAGED, draft.play.combatants[who.id], wound.target.part, other, *after)
        if wound.amount and actor is not None and actor is not who:
            announce(draft, On.DEALT_DAMAGE, actor, cause.part, wound.target, *after)

    def _interrupted(self, draft: Draft[Play], who: Combatant, other: Target | None) -> bool:
        wound, is_fatal = self.wound, draft.ruleset.ability_rules.is_fatal
        for passed, on in enumerate(_BEFORE_HP_IS_LOST[self.passed :], self.passed + 1):
            if listening(draft.play, who, on) and (
                on is On.BEFORE_DAMAGE or is_fatal(who, wound.target.part, wound.amount)
            ):
                moment = Moment(on, wound.target, other, wound.cause.tags, wound.cause.chain, wound.amount)
                if interrupt(draft, moment, TakeDamage(wound, passed)):
                    return True
        return False


class TakeHealing(Interruptible[Play], frozen=True, tag="TakeHealing"):
    target: Target
    amount: int
    rule: str

    def after(self, moment: Moment) -> "TakeHealing | None":
        return None if moment.cancelled else replace(self, amount=max(moment.amount, 0))

    def run(self, draft: Draft[Play]) -> None:
        who, rules = draft.play.combatants.get(self.target.id), draft.ruleset.ability_rules
        if who is not None and rules.present(who):
            rules.gain_hp(draft, self.target, self.amount, self.rule)


def _scene(draft: Draft[Any], target: Target, cause: Cause, amount: int) -> Scene:
    combatants = draft.play.combatants
    actor = combatants.get(cause.actor or "")
    return Scene(draft, combatants[target.id], target.part, actor, cause.part, cause.tags, amount=amount)


def with_damage_taken(draft: Draft[Any], wound: Wound) -> Wound:
    """`wound.amount` is what is left after the ruleset's armour, and `damage_taken` changes it."""
    scene = _scene(draft, wound.target, wound.cause, wound.amount)
    if not scene.may_modify(AbilityStat.DAMAGE_TAKEN):
        return wound
    terms = scene.stat(AbilityStat.DAMAGE_TAKEN, (Modifier("base", wound.amount),))
    return replace(wound, amount=max(total(terms), 0), adjustments=terms[1:]) if len(terms) > 1 else wound


def deal_damage(draft: Draft[Any], wound: Wound) -> None:
    """For a step."""
    TakeDamage(with_damage_taken(draft, wound)).run(draft)


def heal(draft: Draft[Any], target: Target, amount: int, cause: Cause) -> None:
    """For a step. `healing_taken` changes the amount."""
    scene = _scene(draft, target, cause, amount)
    healing = TakeHealing(target, max(scene.adjusted(AbilityStat.HEALING_TAKEN, amount), 0), cause.rule)
    other = None if scene.other is None else Target(scene.other.id, cause.part)
    moment = Moment(On.BEFORE_HEAL, target, other, cause.tags, cause.chain, healing.amount)
    if not (listening(draft.play, scene.who, On.BEFORE_HEAL) and interrupt(draft, moment, healing)):
        healing.run(draft)
