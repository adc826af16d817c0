"""The prompts and answers of Shield Bash, Shaman and Lay on Hands (E28).

What each does is data, in `model/feats.json`. Here it only gets a kind of prompt, a command and an event.
"""

from collections.abc import Mapping
from typing import ClassVar

from ransen.domain.elona.combat.attack import forecast_attack
from ransen.domain.elona.combat.evasion import ReactionSpent, with_feat_used
from ransen.domain.elona.combat.powers import users_check
from ransen.domain.elona.model.content import FEAT_ABILITIES
from ransen.domain.elona.model.sheet import Feat
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Spent
from ransen.domain.kernel.abilities.firing import firing_of
from ransen.domain.kernel.abilities.moments import FireTrigger, NextTrigger
from ransen.domain.kernel.abilities.scene import scene_of
from ransen.domain.kernel.base.secrecy import Mention, Public, Who
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.model.abilities.uses import Moment, Use
from ransen.domain.kernel.model.forecast import Forecast, Result


class HandsLaid(Event[ElonaPlay], frozen=True, tag="HandsLaid"):
    """`counts_use` is set in the logs of release 1, which have no `UseCounted`."""

    combatant: Who
    owner: Mention
    rule: Public[str] = "E28"
    counts_use: Public[bool] = False

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        play = play.change(self.combatant, laid_hands=True)
        return with_feat_used(play, self.combatant, Feat.LAY_HANDS.value) if self.counts_use else play


class CurseCancelled(Event[ElonaPlay], frozen=True, tag="CurseCancelled"):
    target: Who
    shaman: Mention
    power: Public[str]
    rule: Public[str] = "E28"


class OfferFeat(Question[ElonaPlay], frozen=True):
    """The first trigger of `turn` is the feat's. `reasons` has the feat's word for each refusal's code."""

    rule = "E28"
    reasons: ClassVar[Mapping[str, str]]

    turn: NextTrigger

    def barred(self, draft: ElonaDraft) -> str | None:
        firing = firing_of(draft, self.turn.waiting[0], self.turn.moment)
        why = "no_longer_needed" if firing is None else self.turn.barred(draft, firing)
        return why and self.reasons.get(why, why)

    def decline(self, draft: ElonaDraft) -> None:
        self.turn.go_on(draft, self.turn.moment)


class OfferShieldBash(OfferFeat, frozen=True, tag="OfferShieldBash"):
    kind = Feat.SHIELD_BASH.value
    reasons: ClassVar = {
        "used_up": "used_this_round",
        "no_weapon": "no_shield",
        "out_of_range": "out_of_reach",
        "blocked": "out_of_reach",
    }

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (ShieldBash(self.combatant, prompt_id),)


class OfferShaman(OfferFeat, frozen=True, tag="OfferShaman"):
    kind = Feat.SHAMAN.value
    reasons: ClassVar = {"used_up": "used_this_round"}

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (Shaman(self.combatant, prompt_id),)


class OfferLayOnHands(OfferFeat, frozen=True, tag="OfferLayOnHands"):
    """`source` is the owner, who would die."""

    kind = Feat.LAY_HANDS.value
    reasons: ClassVar = {"used_up": "used_this_fight"}

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (LayOnHands(self.combatant, prompt_id),)


class FeatAnswer(Answer[ElonaPlay], frozen=True):
    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        assert isinstance(question, OfferFeat)
        if isinstance(question, OfferLayOnHands):
            draft.emit(HandsLaid(self.actor, question.source))
            # A preview counts the damage that was rolled, as the statistics do.
            draft.report(Result.DAMAGE, question.turn.moment.subject.id, amount=question.turn.moment.amount)
        else:
            draft.emit(ReactionSpent(self.actor, Spent(question.kind), "E28"))
        draft.then(FireTrigger(question.turn))


class ShieldBash(FeatAnswer, frozen=True, tag="ShieldBash"):
    """Once a round, strike back with the shield. It can be evaded, but not bashed back."""

    def forecast(self, draft: ElonaDraft) -> Forecast | None:
        attacker = draft.play.active(draft.play.prompts[-1].source)
        return None if attacker is None else forecast_attack(draft, self.actor, (attacker.id,))


class Shaman(FeatAnswer, frozen=True, tag="Shaman"):
    """Once a round, a Casting check cancels a curse aimed at oneself or an ally."""


class LayOnHands(FeatAnswer, frozen=True, tag="LayOnHands"):
    """Once a fight, a Defender pet gives its owner full HP in place of death."""


_QUESTIONS = {each.kind: each for each in (OfferShieldBash, OfferShaman, OfferLayOnHands)}


def feat_question(turn: NextTrigger) -> OfferFeat | None:
    listener, moment = turn.waiting[0], turn.moment
    if (question := _QUESTIONS.get(listener.ability)) is None:
        return None
    if listener.trigger not in FEAT_ABILITIES[listener.ability].triggers:
        return None
    source = moment.subject if question is OfferLayOnHands else moment.other
    return question(listener.owner, None if source is None else source.id, turn)


def oppose_curse(draft: ElonaDraft, use: Use, moment: Moment) -> bool:
    """Shaman's check has a purpose of its own, for which a table may give a fumble."""
    curse = next((tag.removeprefix("ability:") for tag in moment.tags if tag.startswith("ability:")), "")
    rolled = users_check(scene_of(draft, use, moment.other), use.activity, "shaman").roll(draft, "E28", curse)
    if rolled.outcome.passed:
        draft.emit(CurseCancelled(moment.subject.id, use.actor, curse))
    return rolled.outcome.passed
