"""Shield Bash (E28): an attack in answer to a melee attack, hit or miss."""

from domain.elona.attack import Blow, RollToHit, shield_of
from domain.elona.content import Power
from domain.elona.powers import ReactionSpent
from domain.elona.reach import MELEE_M, reaches
from domain.elona.sheet import Weapon
from domain.elona.state import ElonaDraft, ElonaPlay, Spent
from domain.kernel.conditions import can_act
from domain.kernel.hiding import reveal
from domain.kernel.prompts import Answer, Question


def blow_with(actor: str, target: str, weapon: Weapon, critical_die: int | None = None) -> Blow:
    power = Power(id=weapon.id, effects=weapon.effects) if weapon.effects else None
    return Blow(actor, target, weapon, critical_die, power)


class OfferShieldBash(Question[ElonaPlay], frozen=True, tag="OfferShieldBash"):
    kind = "shield_bash"
    rule = "E28"

    def barred(self, draft: ElonaDraft) -> str | None:
        play = draft.play
        basher, attacker = play.combatants[self.combatant], play.active(self.source)
        if not can_act(play, basher):
            return "cannot_act"
        if shield_of(basher) is None:
            return "no_shield"
        if play.has_spent(basher.id, Spent.SHIELD_BASH):
            return "used_this_round"
        if attacker is None or not reaches(play, basher.position, attacker.position, MELEE_M):
            return "out_of_reach"
        return None

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (ShieldBash(self.combatant, prompt_id),)


class ShieldBash(Answer[ElonaPlay], frozen=True, tag="ShieldBash"):
    """Once a round, strike back with the shield. It can be evaded, but not bashed back."""

    def blow(self, draft: ElonaDraft, attacker: str | None) -> Blow:
        shield = shield_of(draft.play.combatants[self.actor])
        assert shield is not None and attacker is not None
        return blow_with(self.actor, attacker, shield)

    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        reveal(draft, self.actor, "E28")
        draft.emit(ReactionSpent(self.actor, Spent.SHIELD_BASH, "E28"))
        draft.then(RollToHit(self.blow(draft, question.source)))
