"""Applying the effects that content is built from (E30), each as a step, since any may meet a prompt."""

from ransen.domain.elona.combat.harm import deal_damage, heal
from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, curable
from ransen.domain.elona.model.content import PHYSICAL, AnyEffect, Effects
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.engine.messages import Step
from ransen.domain.kernel.mechanics.conditions import add_condition, end_condition
from ransen.domain.kernel.mechanics.modifiers import add_modifier
from ransen.domain.kernel.model.abilities.active import Span
from ransen.domain.kernel.model.abilities.effects import (
    AddCondition,
    AddModifier,
    CureCondition,
    Damage,
    GrantRecovery,
    Heal,
    Timed,
)
from ransen.domain.kernel.model.abilities.uses import Cause


class Affect(Step[ElonaPlay], frozen=True, tag="Affect"):
    target: str
    effect: AnyEffect
    cause: Cause

    def run(self, draft: ElonaDraft) -> None:
        if (target := draft.play.active(self.target)) is None:
            return
        cause = self.cause
        if cause.actor is not None and cause.actor not in draft.play.combatants:
            cause = Cause(cause.source, None, cause.rule)
        match effect := self.effect:
            case Damage():
                deal_damage(draft, target, parse(str(effect.formula)), effect.element or PHYSICAL, (), cause)
            case Heal():
                heal(draft, target, parse(str(effect.formula)), cause)
            case GrantRecovery():
                conditions = [
                    each for each in curable(draft.play, target) if effect.condition in (None, each)
                ]
                draft.then(*(TryRecovery(target.id, each, Occasion.GRANTED) for each in conditions))
            case AddCondition():
                add_condition(draft, target.id, effect.condition, _span(draft, effect), cause.rule)
            case CureCondition():
                end_condition(draft, target.id, effect.condition, "cured", cause.rule)
            case AddModifier():
                add_modifier(
                    draft,
                    target.id,
                    cause.source,
                    effect.stat,
                    int(effect.value),
                    _span(draft, effect),
                    cause.rule,
                )


def _span(draft: ElonaDraft, effect: Timed) -> Span:
    return draft.play.span(None if effect.rounds is None else int(effect.rounds))


def affect(
    draft: ElonaDraft, effects: Effects, target: str, source: str, actor: str | None, rule: str
) -> None:
    cause = Cause(source, actor, rule)
    draft.then(*(Affect(target, effect, cause) for effect in effects))
