"""Applying the effects that content is built from (E30), each as a step, since any may meet a prompt."""

from ransen.domain.elona.combat.harm import deal_damage, heal
from ransen.domain.elona.combat.recovery import Occasion, TryRecovery, curable
from ransen.domain.elona.model.content import AnyEffect, Damage, Effects, GrantRecovery, Heal
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay
from ransen.domain.kernel.dice.formula import parse
from ransen.domain.kernel.engine.messages import Step
from ransen.domain.kernel.mechanics.effects import Cause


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
        match self.effect:
            case Damage(formula, element):
                deal_damage(draft, target, parse(formula), element, (), cause)
            case Heal(formula):
                heal(draft, target, parse(formula), cause)
            case GrantRecovery(only):
                conditions = [each for each in curable(draft.play, target) if only in (None, each)]
                draft.then(*(TryRecovery(target.id, each, Occasion.GRANTED) for each in conditions))
            case shared:
                shared.apply(draft, target.id, cause)


def affect(
    draft: ElonaDraft, effects: Effects, target: str, source: str, actor: str | None, rule: str
) -> None:
    cause = Cause(source, actor, rule)
    draft.then(*(Affect(target, effect, cause) for effect in effects))
