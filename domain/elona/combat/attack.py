"""The hit roll (命中判定). Evasion and then damage follow a hit, in the order of the page."""

from collections.abc import Hashable
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.combat.blows import MELEE_KINDS, Blow, may_answer_attack
from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check, fumble, judge
from ransen.domain.elona.combat.evasion import OfferEvade
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Outcome
from ransen.domain.elona.model.stats import dv_terms, tenth
from ransen.domain.kernel.abilities.moments import interrupt
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.secrecy import ACTORS, TARGETS, Known, Public, Who
from ransen.domain.kernel.base.values import Modifiers, term
from ransen.domain.kernel.board.footprints import best_line
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.uses import Moment
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Affected, Forecast, Result


class AttackRolled(Event[ElonaPlay], frozen=True, tag="AttackRolled"):
    """`modifiers` add up to `target_number`. One of them is a tenth of the sum of `dv`.

    `own_modifiers` are all but that one, so a player sees them even against a concealed target.
    """

    actor: Who
    target: Who
    weapon: Annotated[str, ACTORS]
    weapon_name: Annotated[str, ACTORS]
    roll: Public[int]
    dv: Annotated[Modifiers, TARGETS]
    modifiers: Annotated[Modifiers, Known("actor", "target")]
    target_number: Annotated[int, Known("actor", "target")]
    outcome: Public[Outcome]
    hit: Public[bool]
    rule: Public[str]
    own_modifiers: Annotated[Modifiers, ACTORS] = ()


def launch(draft: ElonaDraft, *blows: Blow) -> None:
    """Neither the one who strikes nor those struck at stay hidden."""
    for combatant_id in (blows[0].actor, *(each.target for each in blows)):
        reveal(draft, combatant_id, "E16")
    draft.then(RollToHit(blows[0], blows[1:]))


def forecast_attack(draft: ElonaDraft, actor_id: str, targets: tuple[str, ...]) -> Forecast:
    actor, first = draft.play.combatants[actor_id], draft.play.combatants[targets[0]]
    cells = line(*best_line(draft.play.map, actor.footprint, first.footprint))
    return Forecast(line=tuple(cells), targets=tuple([Affected(each, actor_id) for each in targets]))


def hit_check(scene: Scene, blow: Blow) -> Check:
    """E16: it hits if D100 ≤ (Tactics or Shooting) − DV / 10 ± modifiers."""
    skill = "tactics" if blow.weapon.kind in MELEE_KINDS else "shooting"
    defender = scene.reversed()
    defender.spends = False
    dv = dv_terms(defender)
    return check(scene, "hit", skill, term("dv", -tenth(dv)) + term(blow.weapon.id, blow.weapon.hit))


def _both_fight_on(play: ElonaPlay, blow: Blow) -> bool:
    return play.active(blow.target) is not None and play.active(blow.actor) is not None


class RollToHit(Checking, frozen=True, tag="RollToHit"):
    """One roll meets the target of `blow`, and then those of the `others`.

    `warned` counts the targets whose `targeted` triggers have had their turn.
    """

    blow: Blow
    others: tuple[Blow, ...] = ()
    warned: int = 0

    def after(self, moment: Moment) -> "RollToHit | None":
        if moment.on is not On.TARGETED:
            return super().after(moment)
        blows, place = [self.blow, *self.others], self.warned - 1
        if moment.cancelled:
            del blows[place]
            return RollToHit(blows[0], tuple(blows[1:]), place) if blows else None
        if moment.redirected is not None:
            sure_hit = moment.sure_hit or blows[place].sure_hit
            blows[place] = replace(blows[place], target=moment.redirected.id, sure_hit=sure_hit)
        return RollToHit(blows[0], tuple(blows[1:]), self.warned)

    def run(self, draft: ElonaDraft) -> None:
        blows = (self.blow, *self.others)
        for place, blow in enumerate(blows[self.warned :], self.warned):
            if may_answer_attack(draft.play, blow.target, On.TARGETED) and draft.play.active(blow.actor):
                moment = blow.moment(On.TARGETED, blow.target, blow.actor)
                if interrupt(draft, moment, replace(self, warned=place + 1)):
                    return
        if left := [each for each in blows if _both_fight_on(draft.play, each)]:
            # A roll that was made against someone who has since gone is made again.
            thrown = self.thrown if left[0] is self.blow else None
            Checking.run(
                RollToHit(left[0], tuple(left[1:]), len(left), primed=self.primed, thrown=thrown), draft
            )

    def roller(self, draft: ElonaDraft) -> Roller:
        return Roller(self.blow.scene(draft), "hit", self.blow.chain)

    def prepare(self, roller: Roller) -> Check:
        # The roll spends the attacker's effects, so with several targets it waits until all are reckoned.
        return hit_check(replace(roller.scene, spends=not self.others), self.blow)

    def verdict(self, target_number: int, face: int) -> Hashable:
        """Each further target has a number of its own."""
        return face if self.others else judge(face, target_number)

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        if judge(thrown.face, thrown.final.target_number) is Outcome.FUMBLE:
            fumble(draft, self.blow.actor, "hit")
        if not self.others:
            return MeetTarget(self.blow, thrown).run(draft)
        rest = [
            replace(thrown, check=hit_check(replace(it.scene(draft), spends=False), it)) for it in self.others
        ]
        # Now the attacker's effects are spent.
        hit_check(self.blow.scene(draft), self.blow)
        MeetTarget(self.blow, thrown).run(draft)
        return draft.then(*map(MeetTarget, self.others, rest))


class MeetTarget(Step[ElonaPlay], frozen=True, tag="MeetTarget"):
    """The hit roll is judged against one target."""

    blow: Blow
    thrown: Thrown

    def run(self, draft: ElonaDraft) -> None:
        blow, to_hit = self.blow, self.thrown.final
        if not _both_fight_on(draft.play, blow):
            return
        outcome = judge(self.thrown.face, to_hit.target_number)
        critical = outcome is Outcome.CRITICAL
        draft.emit(
            AttackRolled(
                actor=blow.actor,
                target=blow.target,
                weapon=blow.weapon.id,
                weapon_name=blow.weapon.name,
                roll=self.thrown.face,
                dv=dv_terms(blow.scene(draft).reversed()),
                modifiers=to_hit.modifiers,
                own_modifiers=_own_terms(draft.play, blow, to_hit),
                target_number=to_hit.target_number,
                outcome=outcome,
                hit=outcome.passed,
                rule="E17" if critical else "E16",
            )
        )
        if critical:
            draft.report(Result.CRITICAL, blow.target)
        if outcome.passed:
            draft.then(OfferEvade(blow.target, blow.actor, blow, critical))
        else:
            blow.miss(draft)


def _own_terms(play: ElonaPlay, blow: Blow, to_hit: Check) -> Modifiers:
    """Without what the target's sheet adds: its DV, and its abilities."""
    theirs = play.kit_of(play.combatants[blow.target]).owned
    return tuple([each for each in to_hit.modifiers if each.source != "dv" and each.source not in theirs])
