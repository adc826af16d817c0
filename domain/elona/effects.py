"""Applying the effects that content is built from (E30), each as a step, since any may meet a prompt."""

from domain.elona.content import AnyEffect, Damage, Effects, GrantRecovery, Heal
from domain.elona.harm import deal_damage, heal
from domain.elona.recovery import Occasion, TryRecovery, curable
from domain.elona.state import ElonaDraft, ElonaPlay
from domain.kernel.effects import Cause
from domain.kernel.formula import parse
from domain.kernel.messages import Step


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
