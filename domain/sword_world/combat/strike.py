"""S21: accuracy against evasion. Only the higher total hits."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import ACTORS, OWNERS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import Check, Stat, on_stat, roll_check, with_base
from ransen.domain.sword_world.combat.damage import Harm, Hurt
from ransen.domain.sword_world.combat.lore import weakness_bonus
from ransen.domain.sword_world.model.parts import part_of
from ransen.domain.sword_world.model.sheet import LOWEST_CRITICAL, NEVER_CRITICAL
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

EVADE = "evade"


class Blow(Plain, frozen=True):
    """What the weapon and the declared feats bring. The attacker's other modifiers are read at each roll."""

    actor: str
    accuracy: Modifiers
    harm: Harm


class AccuracyChecked(Event[SwordPlay], frozen=True, tag="AccuracyChecked"):
    actor: Who
    target: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    rule: Public[str] = "S21"


class EvasionChecked(Event[SwordPlay], frozen=True, tag="EvasionChecked"):
    """`target_number` is the attacker's accuracy total."""

    combatant: Who
    actor: Mention
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    target_number: Annotated[int, ACTORS]
    evaded: Public[bool]
    rule: Public[str] = "S21"


class AttackResolved(Event[SwordPlay], frozen=True, tag="AttackResolved"):
    """`automatic` is set where double ones or double sixes decided it, whatever the totals (S1)."""

    actor: Mention
    target: Who
    part: Public[str | None]
    hit: Public[bool]
    automatic: Public[bool]
    rule: Public[str]


def accuracy_of(draft: SwordDraft, blow: Blow, target: Fighter) -> Modifiers:
    actor = draft.play.combatants[blow.actor]
    added = blow.accuracy + on_stat(draft, actor, Stat.ACCURACY)
    if weakness := weakness_bonus(draft.play, actor, target, Stat.ACCURACY):
        added += (Modifier("weakness", weakness),)
    return added


def evasion_of(draft: SwordDraft, target: Fighter, part: str | None) -> Modifiers:
    return with_base(draft, target, Stat.EVASION, part_of(target, part).evasion)


def harm_of(draft: SwordDraft, blow: Blow) -> Harm:
    actor, dose = draft.play.combatants[blow.actor], blow.harm.dose
    more, sharper = on_stat(draft, actor, Stat.DAMAGE), on_stat(draft, actor, Stat.CRITICAL)
    if not (more or sharper):
        return blow.harm
    critical = shifted(dose.critical, sharper)
    return replace(blow.harm, dose=replace(dose, bonus=dose.bonus + more, critical=critical))


def shifted(critical: int, by: Modifiers) -> int:
    """What never crits stays so."""
    return critical if critical >= NEVER_CRITICAL else max(critical + total(by), LOWEST_CRITICAL)


class Strike(Step[SwordPlay], frozen=True, tag="Strike"):
    blow: Blow
    target: str
    part: str | None

    def run(self, draft: SwordDraft) -> None:
        actor, target = draft.play.combatants.get(self.blow.actor), draft.play.combatants.get(self.target)
        if actor is None or not actor.standing or target is None or not target.present:
            return
        accuracy, added = roll_check(draft, "hit", actor, accuracy_of(draft, self.blow, target))
        draft.emit(AccuracyChecked(actor.id, target.id, accuracy.faces, added, accuracy.total))
        if accuracy.fumbled:
            self.resolve(draft, hit=False, automatic=True)
        else:
            draft.then(OfferEvasion(target.id, actor.id, self, accuracy))

    def lapsed(self, draft: SwordDraft) -> bool:
        """The GM may have taken either away while the target was being asked."""
        combatants = draft.play.combatants
        both_here = self.blow.actor in combatants and self.target in combatants
        return not (both_here and combatants[self.blow.actor].standing and combatants[self.target].present)

    def resolve(self, draft: SwordDraft, hit: bool, automatic: bool) -> None:
        part = part_of(draft.play.combatants[self.target], self.part).id
        rule = "S1" if automatic else "S21"
        draft.emit(AttackResolved(self.blow.actor, self.target, part, hit, automatic, rule))
        if hit:
            draft.report(Result.HIT, self.target, part)
            draft.then(Hurt(self.blow.actor, self.target, part, harm_of(draft, self.blow)))


class OfferEvasion(Question[SwordPlay], frozen=True, tag="OfferEvasion"):
    kind = EVADE
    rule = "S21"

    strike: Strike
    accuracy: Check

    def barred(self, draft: SwordDraft) -> str | None:
        if self.strike.lapsed(draft):
            return "attack_lapsed"
        return None if can_act(draft.play, draft.play.combatants[self.combatant]) else "cannot_act"

    def answers(self, draft: SwordDraft, prompt_id: str) -> "tuple[Evade]":
        return (Evade(self.combatant, prompt_id),)

    def decline(self, draft: SwordDraft) -> None:
        if not self.strike.lapsed(draft):
            self.strike.resolve(draft, hit=True, automatic=False)


class Evade(Answer[SwordPlay], frozen=True, tag="Evade"):
    """Make the evasion check. Declining it lets the attack hit."""

    def accept(self, draft: SwordDraft, question: Question[SwordPlay]) -> None:
        assert isinstance(question, OfferEvasion)
        draft.then(RollEvasion(question.strike, question.accuracy))


class RollEvasion(Step[SwordPlay], frozen=True, tag="RollEvasion"):
    strike: Strike
    accuracy: Check

    def run(self, draft: SwordDraft) -> None:
        strike, accuracy = self.strike, self.accuracy
        if strike.lapsed(draft):
            return
        target = draft.play.combatants[strike.target]
        evasion, added = roll_check(draft, EVADE, target, evasion_of(draft, target, strike.part))
        hit = accuracy.beats(evasion)
        draft.emit(
            EvasionChecked(
                combatant=target.id,
                actor=strike.blow.actor,
                faces=evasion.faces,
                modifiers=added,
                total=evasion.total,
                target_number=accuracy.total,
                evaded=not hit,
            )
        )
        strike.resolve(draft, hit, accuracy.automatic or evasion.automatic)
