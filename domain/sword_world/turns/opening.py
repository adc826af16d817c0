"""How a fight opens: monster knowledge (S2), then the sides' initiative (S3)."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.limits import recall_uses
from ransen.domain.kernel.abilities.listeners import listening
from ransen.domain.kernel.abilities.moments import announce, announce_to_all
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, FightStatus, Ids, Modifiers, Side, total
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import MAX_WORK
from ransen.domain.kernel.engine.messages import Command, Event, Step
from ransen.domain.kernel.mechanics import lifecycle
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.combat.checks import Check, Contest, Roller, Stat, roll_check, with_base
from ransen.domain.sword_world.combat.lore import (
    LoreDeclined,
    Study,
    consult_memory,
    studied_as,
    work_of_studying,
)
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

TOO_MANY_CHECKS = Refusal.declare(
    "too_many_steps",
    "That is too many knowledge checks, one for each PC and kind of monster. "
    "Name some PCs in `skip_lore`, or let some monsters join later.",
    "魔物知識判定（PC の数 × 魔物の種類）が多すぎます。判定しない PC を指定するか、"
    "一部の魔物を後から参加させてください。",
    rule="S2",
)
NOT_A_PC = Refusal.declare(
    "not_a_pc",
    "{combatant:who} is not a PC, so it has no check to skip.",
    "{combatant:who}は PC ではないため、省く判定がありません。",
    rule="S2",
)


class InitiativeRolled(Event[SwordPlay], frozen=True, tag="InitiativeRolled"):
    """After double ones it has `fumbled`, and its `total` is 0."""

    combatant: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    rule: Public[str] = "S3"
    fumbled: Public[bool] = False


class InitiativeDecided(Event[SwordPlay], frozen=True, tag="InitiativeDecided"):
    """The sides' best totals are the GM's alone, since either may be a hidden combatant's."""

    first_side: Public[Side]
    friendly_best: int
    hostile_best: int
    rule: Public[str] = "S3"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, first_side=self.first_side)


class RollInitiative(Step[SwordPlay], frozen=True, tag="RollInitiative"):
    def run(self, draft: SwordDraft) -> None:
        standing = [each for each in draft.play.combatants.values() if each.standing]
        friends = [each for each in standing if each.side is Side.FRIENDLY]
        # Only PCs roll for their side. A side with none goes by printed values, as enemies do.
        friends = [each for each in friends if each.sheet.pc] or friends
        party = [(each.id, _initiative(draft, each)) for each in friends]
        enemies = [_initiative(draft, each) for each in standing if each.side is Side.HOSTILE]
        _judge(draft, tuple(party), -MAX_NUMBER if party else 0, max(map(_counted, enemies), default=0))


class JudgeInitiative(Contest, frozen=True, tag="JudgeInitiative"):
    """One of the party's checks against the enemies' best. `best` is that of the party's others."""

    combatant: str
    best: int
    rest: tuple[tuple[str, Check], ...]

    def roller(self, active: bool) -> Roller:
        return Roller(Target(self.combatant), "initiative")

    def moment(self, roller: Roller, check: Check, failed: bool) -> Moment:
        return replace(super().moment(roller, check, failed), only_if_decisive=True)

    @property
    def party_best(self) -> int:
        return max(
            self.best, _counted(self.passive or self.active), *(_counted(each) for _, each in self.rest)
        )

    @property
    def won(self) -> bool:
        """Double sixes do not win by themselves, and a draw goes to the party."""
        return self.active.total > self.party_best

    def finish(self, draft: SwordDraft) -> None:
        _judge(draft, self.rest, self.party_best, self.active.total)


def _judge(draft: SwordDraft, party: tuple[tuple[str, Check], ...], best: int, hostile: int) -> None:
    """`party` are the checks that abilities may still change."""
    for place, (pc, check) in enumerate(party):
        who = draft.play.combatants.get(pc)
        if who is not None and listening(draft.play, who, On.AFTER_ROLL):
            return draft.then(
                JudgeInitiative(pc, best, party[place + 1 :], active=Check((), hostile), passive=check)
            )
        best = max(best, _counted(check))
    return draft.emit(InitiativeDecided(Side.FRIENDLY if best >= hostile else Side.HOSTILE, best, hostile))


def _counted(check: Check) -> int:
    return 0 if check.fumbled else check.total


def _initiative(draft: SwordDraft, who: Fighter) -> Check:
    added = with_base(Scene(draft, who, tags=("roll:initiative",)), Stat.INITIATIVE, who.sheet.initiative)
    if not who.sheet.pc:
        return Check((), total(added))
    check, added = roll_check(draft, "initiative", who, added)
    draft.emit(InitiativeRolled(who.id, check.faces, added, _counted(check), fumbled=check.fumbled))
    return check


class StartFight(Command[SwordPlay], frozen=True, tag="StartFight"):
    """Roll monster knowledge and initiative. The PCs in `skip_lore` decline this fight's knowledge checks."""

    statuses = frozenset({FightStatus.SETUP})
    needs = frozenset({Need.TABLE})

    skip_lore: Ids = ()

    def decide(self, draft: SwordDraft) -> None:
        lifecycle.start(draft, "S6")
        consult_memory(draft)
        recall_uses(draft, *draft.play.combatants)
        for combatant_id in dict.fromkeys(self.skip_lore):
            draft.require(combatant_id)
            if not draft.play.combatants[combatant_id].sheet.pc:
                raise NOT_A_PC(combatant=combatant_id)
            draft.emit(LoreDeclined(combatant_id))
        one_of_each: dict[str, Study] = {}
        for each in draft.play.combatants.values():
            if kind := studied_as(each):
                one_of_each.setdefault(kind, Study(each.id))
        announce_to_all(draft, On.FIGHT_START)
        if work_of_studying(draft.play, one_of_each) > MAX_WORK:
            raise TOO_MANY_CHECKS()
        draft.then(*one_of_each.values())
        for each in draft.play.combatants.values():
            if each.sheet.pc and each.standing:
                announce(draft, On.BEFORE_ROLL, each, tags=("roll:initiative",))
        draft.then(RollInitiative())
