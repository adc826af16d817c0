"""How a spell, ability, skill or item takes effect (E30): its user's check, then each target's resistance."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check
from ransen.domain.elona.model.content import CURSE, is_area
from ransen.domain.elona.model.reach import range_in_m
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Outcome, SkillResult
from ransen.domain.kernel.abilities.effects import apply_effects, apply_own_effects
from ransen.domain.kernel.abilities.moments import interrupt
from ransen.domain.kernel.abilities.scene import Scene, scene_of
from ransen.domain.kernel.abilities.targeting import aimed_at, cells_of, covered
from ransen.domain.kernel.base.secrecy import OWNERS, Who
from ransen.domain.kernel.base.values import term
from ransen.domain.kernel.board.footprints import Footprint, reaches
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.uses import Aim, Moment, Target, Use
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Affected, Forecast, Result


class SkillUsed(Event[ElonaPlay], frozen=True, tag="SkillUsed"):
    """The result stays on its user, for the GM to act on."""

    combatant: Who
    result: Annotated[SkillResult, OWNERS]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, last_check=self.result)


def users_check(scene: Scene, activity: Activity, purpose: str) -> Check:
    assert activity.check is not None
    return check(scene, purpose, activity.check, term(activity.id, scene.number(activity.check_modifier)))


class Release(Checking, frozen=True, tag="Release"):
    """With `anywhere`, range and walls are not judged again: the GM has done so, or a trigger has."""

    use: Use
    aim: Aim
    anywhere: bool = False

    def roller(self, draft: ElonaDraft) -> Roller | None:
        if self.use.actor not in draft.play.combatants:
            return None
        return Roller(scene_of(draft, self.use, next(iter(self.aim.targets), None)), "skill", self.use.chain)

    def prepare(self, roller: Roller) -> Check:
        return users_check(roller.scene, self.use.activity, roller.purpose)

    def run(self, draft: ElonaDraft) -> None:
        if self.use.activity.check is not None:
            super().run(draft)
        elif self.use.actor in draft.play.combatants:
            self._let_go(draft, critical=False)

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        activity = self.use.activity
        rolled = thrown.record(draft, "E27", None if activity.id == activity.check else activity.id)
        draft.emit(SkillUsed(self.use.actor, SkillResult(rolled.skill, rolled.outcome, rolled.degree)))
        if rolled.outcome.passed:
            self._let_go(draft, rolled.outcome is Outcome.CRITICAL)

    def _let_go(self, draft: ElonaDraft, critical: bool) -> None:
        use, struck = self.use, self.struck(draft)
        if is_area(use.activity):
            use = replace(use, targets=max(len(struck), 1))
        for target in struck:
            if critical:
                draft.report(Result.CRITICAL, target)
            # An attack opens its own moment, and only a curse is aimed at its own user.
            unseen = use.activity.attacks or (target == use.actor and CURSE not in use.tags)
            draft.then(Reach(use, target, warned=unseen))
        apply_own_effects(draft, use, Target(struck[0]) if struck else None)

    def struck(self, draft: ElonaDraft) -> list[str]:
        """Whom it reaches as things stand now, which may be rounds after it was aimed."""
        play, activity, aim = draft.play, self.use.activity, self.aim
        user = play.combatants[self.use.actor]

        def in_reach(place: Footprint) -> bool:
            return self.anywhere or reaches(play.map, user.footprint, place, range_in_m(activity))

        if is_area(activity):
            places = filter(in_reach, aimed_at(draft, aim))
            return [each.id for place in places for each in covered(draft, user, activity, place, aim.spare)]
        if aim.at is not None:
            # Aimed at a bare cell, it moves its user there or summons there.
            return [user.id] if in_reach(Footprint(aim.at)) else []
        return [each for each in aim.ids if (who := play.active(each)) and in_reach(who.footprint)]

    def forecast(self, draft: ElonaDraft) -> Forecast:
        activity, user = self.use.activity, draft.play.combatants[self.use.actor]
        cells = cells_of(draft, user, activity, aimed_at(draft, self.aim)[0]) if is_area(activity) else ()
        return Forecast(
            cells=tuple(cells), targets=tuple([Affected(it, user.id) for it in self.struck(draft)])
        )


class Reach(Checking, frozen=True, tag="Reach"):
    """It comes to one target, which is `warned` once the `targeted` triggers have had their turn."""

    use: Use
    target: str
    warned: bool = False

    def after(self, moment: Moment) -> "Reach | None":
        if moment.on is not On.TARGETED:
            return super().after(moment)
        return None if moment.cancelled else replace(self, target=(moment.redirected or moment.subject).id)

    def targeted(self) -> Moment:
        return Moment(On.TARGETED, Target(self.target), Target(self.use.actor), self.use.tags, self.use.chain)

    def roller(self, draft: ElonaDraft) -> Roller | None:
        target, user = draft.play.active(self.target), draft.play.combatants.get(self.use.actor)
        if target is None or user is None:
            return None
        return Roller(Scene(draft, target, other=user, tags=self.use.tags), "resist", self.use.chain)

    def prepare(self, roller: Roller) -> Check:
        activity, users = self.use.activity, scene_of(roller.scene.draft, self.use, Target(self.target))
        assert activity.resist is not None
        harder = term(activity.id, users.number(activity.resist_modifier))
        return check(roller.scene, roller.purpose, activity.resist, harder)

    def run(self, draft: ElonaDraft) -> None:
        if draft.play.active(self.target) is None or self.use.actor not in draft.play.combatants:
            return
        if not self.warned and interrupt(draft, self.targeted(), replace(self, warned=True)):
            return
        if self.use.activity.resist is None:
            self._take_effect(draft, resisted=False)
        else:
            Checking.run(replace(self, warned=True), draft)

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        self._take_effect(draft, thrown.record(draft, "E30", self.use.activity.id).outcome.passed)

    def _take_effect(self, draft: ElonaDraft, resisted: bool) -> None:
        if not (resisted or self.use.activity.attacks):
            draft.report(Result.HIT, self.target)
        apply_effects(draft, self.use, Target(self.target), resisted)
