"""How a spell, ability, skill or item takes effect (E30): its check, a Shaman's say (E28), resistance."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.elona.combat.checks import Check, check
from ransen.domain.elona.combat.effects import affect
from ransen.domain.elona.model.content import Power
from ransen.domain.elona.model.reach import within
from ransen.domain.elona.model.sheet import Feat
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Outcome, SkillResult, Spent, Use
from ransen.domain.kernel.base.secrecy import OWNERS, Mention, Public, Who
from ransen.domain.kernel.base.values import Cell, term
from ransen.domain.kernel.board.footprints import Footprint, reaches
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.prompts import Answer, Question
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.forecast import Result


class SkillUsed(Event[ElonaPlay], frozen=True, tag="SkillUsed"):
    """The result stays on its user, for the GM to act on."""

    combatant: Who
    result: Annotated[SkillResult, OWNERS]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return play.change(self.combatant, last_check=self.result)


def users_check(draft: ElonaDraft, user: Fighter, power: Power) -> Check | None:
    if power.check is None:
        return None
    return check(draft, user, "skill", power.check, term(power.id, power.check_modifier))


def resistance(draft: ElonaDraft, target: Fighter, power: Power) -> Check | None:
    if power.resist is None:
        return None
    return check(draft, target, "resist", power.resist, term(power.id, power.resist_modifier))


def centre_of(user: Fighter, at: Cell, power: Power) -> Footprint:
    """An area with no range spreads from the whole of its user."""
    return user.footprint if not power.range_m and user.footprint.covers(at) else Footprint(at)


def covered(play: ElonaPlay, user: Fighter, use: Use) -> list[Fighter]:
    """Whom it reaches as things stand now, which may be rounds after it was aimed."""

    power = use.power
    if use.at is not None:
        in_reach = use.improvised or reaches(play.map, user.footprint, Footprint(use.at), power.range_m)
        return within(play, centre_of(user, use.at, power), power.radius_m or 0) if in_reach else []
    named = [target for each in use.targets if (target := play.active(each)) is not None]
    return [
        each
        for each in named
        if use.improvised or reaches(play.map, user.footprint, each.footprint, power.range_m)
    ]


class Release(Step[ElonaPlay], frozen=True, tag="Release"):
    actor: str
    use: Use

    def run(self, draft: ElonaDraft) -> None:
        if (user := draft.play.combatants.get(self.actor)) is None:
            return
        power, critical = self.use.power, False
        if (needed := users_check(draft, user, power)) is not None:
            rolled = needed.roll(draft, "E27", None if power.id == power.check else power.id)
            draft.emit(SkillUsed(user.id, SkillResult(rolled.skill, rolled.outcome, rolled.degree)))
            if not rolled.outcome.passed:
                return
            critical = rolled.outcome is Outcome.CRITICAL
        for target in covered(draft.play, user, self.use):
            if critical:
                draft.report(Result.CRITICAL, target.id)
            strike(draft, user.id, target, power)


def strike(draft: ElonaDraft, actor: str, target: Fighter, power: Power) -> None:
    opposing = [each.id for each in shamans(draft.play, actor, target)] if power.curse else []
    PowerReachesTarget(actor, target.id, power, tuple(opposing)).go_on(draft)


class PowerReachesTarget(Step[ElonaPlay], frozen=True, tag="Befall"):
    """A power on its way to one target. `shamans` have yet to be asked."""

    actor: str
    target: str
    power: Power
    shamans: tuple[str, ...]

    def go_on(self, draft: ElonaDraft) -> None:
        if self.shamans:
            draft.then(OfferShaman(self.shamans[0], self.actor, replace(self, shamans=self.shamans[1:])))
        else:
            draft.then(self)

    def run(self, draft: ElonaDraft) -> None:
        if (target := draft.play.active(self.target)) is None:
            return
        resisting = resistance(draft, target, self.power)
        if resisting is None or not resisting.roll(draft, "E30", self.power.id).outcome.passed:
            draft.report(Result.HIT, target.id)
            affect(draft, self.power.effects, target.id, self.power.id, self.actor, "E30")


def shamans(play: ElonaPlay, curser: str, target: Fighter) -> list[Fighter]:
    """The target first, and then its allies. One opposes only the curses of others."""
    allies = [each for each in play.combatants.values() if each.side is target.side and each is not target]
    return [each for each in (target, *allies) if Feat.SHAMAN in each.sheet.feats and each.id != curser]


def shaman_bar(play: ElonaPlay, shaman: Fighter) -> str | None:
    if not can_act(play, shaman):
        return "cannot_act"
    return "used_this_round" if play.has_spent(shaman.id, Spent.SHAMAN) else None


def shaman_check(draft: ElonaDraft, shaman: Fighter) -> Check:
    return check(draft, shaman, "shaman", "casting")


class ReactionSpent(Event[ElonaPlay], frozen=True, tag="ReactionSpent"):
    """Its one use of the round."""

    combatant: Who
    kind: Public[Spent]
    rule: Public[str]

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        return replace(play, spent=play.spending(self.combatant, self.kind))


class CurseCancelled(Event[ElonaPlay], frozen=True, tag="CurseCancelled"):
    target: Who
    shaman: Mention
    power: Public[str]
    rule: Public[str] = "E28"


class OfferShaman(Question[ElonaPlay], frozen=True, tag="OfferShaman"):
    kind = "shaman"
    rule = "E28"

    curse: PowerReachesTarget

    def barred(self, draft: ElonaDraft) -> str | None:
        if draft.play.active(self.curse.target) is None:
            return "no_longer_needed"
        return shaman_bar(draft.play, draft.play.combatants[self.combatant])

    def answers(self, draft: ElonaDraft, prompt_id: str) -> tuple[Answer[ElonaPlay], ...]:
        return (Shaman(self.combatant, prompt_id),)

    def decline(self, draft: ElonaDraft) -> None:
        self.curse.go_on(draft)


class Shaman(Answer[ElonaPlay], frozen=True, tag="Shaman"):
    """Once a round, a Casting check cancels a curse aimed at oneself or an ally."""

    def accept(self, draft: ElonaDraft, question: Question[ElonaPlay]) -> None:
        assert isinstance(question, OfferShaman)
        draft.emit(ReactionSpent(self.actor, Spent.SHAMAN, "E28"))
        draft.then(OpposeCurse(self.actor, question.curse))


class OpposeCurse(Step[ElonaPlay], frozen=True, tag="OpposeCurse"):
    shaman: str
    curse: PowerReachesTarget

    def run(self, draft: ElonaDraft) -> None:
        shaman, curse = draft.play.active(self.shaman), self.curse
        if (
            shaman is not None
            and shaman_check(draft, shaman).roll(draft, "E28", curse.power.id).outcome.passed
        ):
            draft.emit(CurseCancelled(curse.target, shaman.id, curse.power.id))
        else:
            curse.go_on(draft)
