"""S21: accuracy against evasion. Only the higher total hits. One accuracy check may meet several targets."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.listeners import listening, listening_to_any
from ransen.domain.kernel.abilities.moments import announce, interrupt
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.secrecy import ACTORS, OWNERS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifier, Modifiers, Plain, total
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.abilities.uses import Cause, Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import (
    Check,
    Contest,
    Roller,
    Rolling,
    Stat,
    may_change_checks,
    on_stat,
    roll_check,
    with_base,
)
from ransen.domain.sword_world.combat.damage import Harm, Hurt
from ransen.domain.sword_world.combat.lore import weakness_bonus
from ransen.domain.sword_world.model.parts import part_of
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

EVADE = "evade"
_OF_A_TARGET = (On.WAS_HIT, On.EVADED, On.ATTACKED)


class Blow(Plain, frozen=True, omit_defaults=True):
    """What the weapon brings. The attacker's other modifiers are read at each roll."""

    cause: Cause
    accuracy: Modifiers
    harm: Harm
    critical: Modifiers = ()

    @property
    def attacker(self) -> Target:
        return Target(self.cause.actor or "", self.cause.part)


class Struck(Plain, frozen=True, omit_defaults=True):
    """A `sure_hit` cannot be evaded.

    `accuracy` is what modifiers give against it, beyond the first target.
    """

    id: str
    part: str | None = None
    sure_hit: bool = False
    accuracy: int = 0

    @property
    def target(self) -> Target:
        return Target(self.id, self.part)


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


class Strike(Rolling, frozen=True, tag="Strike"):
    """`warned` counts the targets whose `targeted` triggers have had their turn."""

    blow: Blow
    targets: tuple[Struck, ...]
    warned: int = 0

    def roller(self) -> Roller:
        cause = self.blow.cause
        return Roller(self.blow.attacker, "hit", self.targets[0].target, cause.tags, cause.chain)

    def after(self, moment: Moment) -> "Strike | None":
        if moment.on is not On.TARGETED:
            return self
        before, (struck, *rest) = self.targets[: self.warned - 1], self.targets[self.warned - 1 :]
        if moment.cancelled:
            return Strike(self.blow, (*before, *rest), self.warned - 1) if before or rest else None
        if (to := moment.redirected) is not None:
            struck = Struck(to.id, to.part, moment.sure_hit or struck.sure_hit)
        return replace(self, targets=(*before, struck, *rest))

    def run(self, draft: SwordDraft) -> None:
        play, blow = draft.play, self.blow
        actor = play.combatants.get(blow.cause.actor or "")
        if actor is None or not actor.standing:
            return
        for place in range(self.warned, len(self.targets)):
            who = play.combatants.get(self.targets[place].id)
            if who is not None and who.present and listening(play, who, On.TARGETED):
                aimed = self.targets[place].target
                moment = Moment(On.TARGETED, aimed, blow.attacker, blow.cause.tags, blow.cause.chain)
                if interrupt(draft, moment, replace(self, warned=place + 1)):
                    return
        left = [(each, who) for each in self.targets if (who := play.combatants.get(each.id)) and who.present]
        if left and not replace(self, warned=len(self.targets)).waits_to_roll(draft, actor):
            self._roll(draft, actor, left)

    def _roll(self, draft: SwordDraft, actor: Fighter, left: list[tuple[Struck, Fighter]]) -> None:
        first, target = left[0]
        # Read before the first target's, which may use an effect up.
        others = (
            [(each, total(self._accuracy(draft, actor, each, who, spends=False))) for each, who in left[1:]]
            if left[1:]
            else ()
        )
        terms = self._accuracy(draft, actor, first, target)
        accuracy, added = roll_check(draft, "hit", actor, terms)
        draft.emit(AccuracyChecked(actor.id, target.id, accuracy.faces, added, accuracy.total))
        rest = [replace(each, accuracy=own - total(terms)) for each, own in others] if others else ()
        if accuracy.fumbled:
            JudgeAttack(Strike(self.blow, (first, *rest)), early=True, active=accuracy).run(draft)
        else:
            Meet(Strike(self.blow, (first, *rest)), accuracy).run(draft)

    def _accuracy(
        self, draft: SwordDraft, actor: Fighter, struck: Struck, target: Fighter, spends: bool = True
    ) -> Modifiers:
        cause = self.blow.cause
        tags = (*cause.tags, "roll:hit")
        scene = Scene(draft, actor, cause.part, target, struck.part, tags, len(self.targets), spends=spends)
        added = on_stat(scene, Stat.ACCURACY, self.blow.accuracy)
        if weakness := weakness_bonus(draft.play, actor, target, Stat.ACCURACY):
            added += (Modifier("weakness", weakness),)
        return added

    def lapsed(self, draft: SwordDraft) -> bool:
        """The GM may have taken the attacker or the first target away while someone was being asked."""
        combatants = draft.play.combatants
        actor, target = combatants.get(self.blow.cause.actor or ""), combatants.get(self.targets[0].id)
        return actor is None or target is None or not (actor.standing and target.present)

    def against_first(self, accuracy: Check) -> Check:
        more = self.targets[0].accuracy
        return Check(accuracy.faces, accuracy.total + more) if more else accuracy

    def go_on(self, draft: SwordDraft, accuracy: Check) -> None:
        if self.targets[1:]:
            draft.then(Meet(Strike(self.blow, self.targets[1:]), accuracy))

    def resolve(self, draft: SwordDraft, hit: bool, automatic: bool) -> None:
        """Against the first target."""
        blow, cause, combatants = self.blow, self.blow.cause, draft.play.combatants
        actor, target = combatants[cause.actor or ""], combatants[self.targets[0].id]
        part = part_of(target, self.targets[0].part).id
        draft.emit(AttackResolved(actor.id, target.id, part, hit, automatic, "S1" if automatic else "S21"))
        about, reacts = (cause.tags, cause.chain), listening_to_any(draft.play, target, _OF_A_TARGET)
        announce(draft, On.HIT if hit else On.MISSED, actor, cause.part, Target(target.id, part), *about)
        if reacts:
            announce(draft, On.WAS_HIT if hit else On.EVADED, target, part, blow.attacker, *about)
        if hit:
            draft.report(Result.HIT, target.id, part)
            draft.then(Hurt(cause, target.id, part, blow.harm, True, blow.critical))
        if reacts:
            announce(draft, On.ATTACKED, target, part, blow.attacker, *about)


class Meet(Step[SwordPlay], frozen=True, tag="Meet"):
    """The accuracy check meets each target in turn."""

    strike: Strike
    accuracy: Check

    def run(self, draft: SwordDraft) -> None:
        strike, accuracy, first = self.strike, self.accuracy, self.strike.targets[0]
        actor = draft.play.combatants.get(strike.blow.cause.actor or "")
        if strike.targets[1:] and not (actor and listening(draft.play, actor, On.AFTER_ROLL)):
            # Nothing can change the check, so no target needs to know of the others.
            draft.then(*[Meet(Strike(strike.blow, (each,)), accuracy) for each in strike.targets])
        elif accuracy.fumbled or first.sure_hit:
            asked = (True,) if accuracy.fumbled else ()
            JudgeAttack(strike, active=strike.against_first(accuracy), asked=asked).run(draft)
        else:
            draft.then(OfferEvasion(first.id, strike.blow.cause.actor, strike, accuracy))


class OfferEvasion(Question[SwordPlay], frozen=True, tag="OfferEvasion"):
    kind = EVADE
    rule = "S21"

    strike: Strike
    accuracy: Check

    def barred(self, draft: SwordDraft) -> str | None:
        if self.strike.lapsed(draft):
            return "attack_lapsed"
        who = draft.play.combatants[self.combatant]
        part = part_of(who, self.strike.targets[0].part).id if who.conditions else None
        return None if can_act(draft.play, who, part) else "cannot_act"

    def answers(self, draft: SwordDraft, prompt_id: str) -> "tuple[Evade]":
        return (Evade(self.combatant, prompt_id),)

    def decline(self, draft: SwordDraft) -> None:
        JudgeAttack(self.strike, active=self.strike.against_first(self.accuracy)).run(draft)


class Evade(Answer[SwordPlay], frozen=True, tag="Evade"):
    """Make the evasion check. Declining it lets the attack hit."""

    def accept(self, draft: SwordDraft, question: Question[SwordPlay]) -> None:
        assert isinstance(question, OfferEvasion)
        draft.then(RollEvasion(question.strike, question.accuracy))


def _evader(strike: Strike) -> Roller:
    cause = strike.blow.cause
    return Roller(strike.targets[0].target, EVADE, strike.blow.attacker, cause.tags, cause.chain)


class RollEvasion(Rolling, frozen=True, tag="RollEvasion"):
    strike: Strike
    accuracy: Check

    def roller(self) -> Roller:
        return _evader(self.strike)

    def run(self, draft: SwordDraft) -> None:
        strike, cause, combatants = self.strike, self.strike.blow.cause, draft.play.combatants
        if strike.lapsed(draft):
            strike.go_on(draft, self.accuracy)
        elif not self.waits_to_roll(draft, target := combatants[strike.targets[0].id]):
            part = part_of(target, strike.targets[0].part)
            tags = (*cause.tags, "roll:evade")
            scene = Scene(draft, target, part.id, combatants[cause.actor or ""], cause.part, tags)
            added, active = with_base(scene, Stat.EVASION, part.evasion), strike.against_first(self.accuracy)
            is_open = may_change_checks(draft.play, cause.actor or "", target.id)
            evasion, added = roll_check(draft, EVADE, target, added, None if is_open else active)
            JudgeAttack(strike, active=active, passive=evasion, added=added).run(draft)


class JudgeAttack(Contest, frozen=True, tag="JudgeAttack"):
    """It is `early` after double ones, before anyone has been asked to evade."""

    strike: Strike
    early: bool = False

    def roller(self, active: bool) -> Roller:
        return self.strike.roller() if active else _evader(self.strike)

    def may_change(self, play: SwordPlay) -> bool:
        return may_change_checks(play, self.strike.blow.cause.actor or "", self.strike.targets[0].id)

    def finish(self, draft: SwordDraft) -> None:
        strike, active, evasion, first = self.strike, self.active, self.passive, self.strike.targets[0]
        if self.early:
            return Meet(strike, active).run(draft)
        if not strike.lapsed(draft):
            if evasion is not None:
                rolled = (evasion.faces, self.added, evasion.total)
                draft.emit(
                    EvasionChecked(first.id, strike.blow.cause.actor, *rolled, active.total, not self.won)
                )
            strike.resolve(draft, self.won, self.automatic)
        return strike.go_on(
            draft, Check(active.faces, active.total - first.accuracy) if first.accuracy else active
        )
