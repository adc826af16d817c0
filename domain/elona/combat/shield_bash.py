"""Shield Bash (E28): an attack in answer to a melee attack, hit or miss."""

from ransen.domain.elona.combat.attack import Blow, blow_with, launch, shield_of
from ransen.domain.elona.combat.forecasts import forecast_blow
from ransen.domain.elona.combat.powers import ReactionSpent
from ransen.domain.elona.model.reach import MELEE_M
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Spent
from ransen.domain.kernel.board.footprints import reaches
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.forecast import Forecast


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
        if attacker is None or not reaches(play.map, basher.footprint, attacker.footprint, MELEE_M):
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
        launch(draft, self.blow(draft, question.source))
        draft.emit(ReactionSpent(self.actor, Spent.SHIELD_BASH, "E28"))

    def forecast(self, draft: ElonaDraft) -> Forecast | None:
        attacker = draft.play.active(draft.play.prompts[-1].source)
        return None if attacker is None else forecast_blow(draft, self.blow(draft, attacker.id))
