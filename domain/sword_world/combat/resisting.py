"""S23: a spell or an ability reaches each target in turn, and each may resist it."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.effects import apply_effects
from ransen.domain.kernel.abilities.listeners import listening
from ransen.domain.kernel.abilities.moments import interrupt
from ransen.domain.kernel.abilities.scene import scene_of
from ransen.domain.kernel.base.secrecy import ACTORS, OWNERS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifiers, term
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.model.abilities.uses import Cause, Moment, Target, Use
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.sword_world.combat.checks import (
    Check,
    Contest,
    Roller,
    Rolling,
    Stat,
    may_change_checks,
    roll_check,
    with_base,
)
from ransen.domain.sword_world.combat.weapons import reach
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

RESISTANCES = (Stat.WILLPOWER, Stat.FORTITUDE)


class ResistanceChecked(Event[SwordPlay], frozen=True, tag="ResistanceChecked"):
    """`target_number` is the caster's total."""

    combatant: Who
    actor: Mention
    stat: Public[Stat]
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    target_number: Annotated[int, ACTORS]
    resisted: Public[bool]
    automatic: Public[bool]
    rule: Public[str] = "S23"


def cause_of(use: Use) -> Cause:
    return Cause(use.activity.id, use.actor, use.rule, use.part, use.tags, use.chain)


def caster_of(use: Use, aimed: Target | None) -> Roller:
    return Roller(Target(use.actor, use.part), "casting", aimed, use.tags, use.chain)


class Reach(Rolling, frozen=True, tag="Reach"):
    """It reaches the first of `targets`, which is `warned` once its `targeted` triggers
    have had their turn.
    """

    use: Use
    check: Check
    targets: tuple[Target, ...]
    warned: bool = False

    def roller(self) -> Roller:
        use = self.use
        return Roller(self.targets[0], "resist", Target(use.actor, use.part), use.tags, use.chain)

    def queue(self, draft: SwordDraft) -> None:
        """Unless the caster can still change its check, no target needs to know of the others."""
        if listening(draft.play, draft.play.combatants[self.use.actor], On.AFTER_ROLL):
            draft.then(self)
        else:
            draft.then(*[Reach(self.use, self.check, (each,)) for each in self.targets])

    def after(self, moment: Moment) -> "Reach | None":
        if moment.cancelled:
            return self.next(self.check)
        return replace(self, targets=(moment.redirected or self.targets[0], *self.targets[1:]))

    def next(self, check: Check) -> "Reach | None":
        return Reach(self.use, check, self.targets[1:]) if self.targets[1:] else None

    def go_on(self, draft: SwordDraft, check: Check) -> None:
        if (step := self.next(check)) is not None:
            draft.then(step)

    def first(self, draft: SwordDraft) -> Fighter | None:
        """The first target, unless it or the user has gone."""
        who = draft.play.combatants.get(self.targets[0].id)
        return who if who and who.present and self.use.actor in draft.play.combatants else None

    def run(self, draft: SwordDraft) -> None:
        use, target = self.use, self.targets[0]
        if (who := self.first(draft)) is None or self.check.fumbled:
            return self.go_on(draft, self.check)
        if who.id == use.actor or use.activity.attacks or self.warned:
            return self._meet(draft, who)
        # What spreads reaches the whole body, and what does not reaches one part.
        if not use.activity.spreads:
            if (reached := reach(draft, cause_of(use), who, target.part)) is None:
                return self.go_on(draft, self.check)
            target = reached
        warned = replace(self, targets=(target, *self.targets[1:]), warned=True)
        if listening(draft.play, who, On.TARGETED):
            moment = Moment(
                On.TARGETED, target, Target(use.actor, use.part), use.tags, use.chain, self.check.total
            )
            if interrupt(draft, moment, warned):
                return None
        return warned._meet(draft, who)

    def _meet(self, draft: SwordDraft, who: Fighter) -> None:
        activity = self.use.activity
        if activity.resist is None:
            self.take_effect(draft, self.check, resisted=False)
        elif not self.waits_to_roll(draft, who):
            users = scene_of(draft, self.use, self.targets[0])
            scene = replace(users, other=who, other_part=self.targets[0].part).reversed()
            scene.tags = (*scene.tags, "roll:resist")
            added = with_base(scene, activity.resist, getattr(who.sheet, activity.resist))
            added += term(activity.id, users.number(activity.resist_modifier))
            is_open = may_change_checks(draft.play, self.use.actor, who.id)
            check, added = roll_check(draft, "resist", who, added, None if is_open else self.check)
            JudgeResistance(self, active=self.check, passive=check, added=added).run(draft)

    def take_effect(self, draft: SwordDraft, check: Check, resisted: bool) -> None:
        target = self.targets[0]
        if not (resisted or self.use.activity.attacks):
            draft.report(Result.HIT, target.id, target.part)
        apply_effects(draft, self.use, target, resisted)
        self.go_on(draft, check)


class JudgeResistance(Contest, frozen=True, tag="JudgeResistance"):
    reach: Reach

    def roller(self, active: bool) -> Roller:
        return caster_of(self.reach.use, self.reach.targets[0]) if active else self.reach.roller()

    def finish(self, draft: SwordDraft) -> None:
        use, check = self.reach.use, self.passive
        if (who := self.reach.first(draft)) is None or check is None:
            return self.reach.go_on(draft, self.active)
        checked = ResistanceChecked(
            combatant=who.id,
            actor=use.actor,
            stat=Stat(use.activity.resist or ""),
            faces=check.faces,
            modifiers=self.added,
            total=check.total,
            target_number=self.active.total,
            resisted=not self.won,
            automatic=self.automatic,
        )
        draft.emit(checked)
        return self.reach.take_effect(draft, self.active, resisted=not self.won)
