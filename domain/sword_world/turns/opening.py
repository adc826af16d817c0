"""How a fight opens: monster knowledge (S2), then the sides' initiative (S3)."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import FightStatus, Ids, Modifiers, Side, total
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.messages import Command, Event, Step
from ransen.domain.kernel.mechanics import lifecycle
from ransen.domain.sword_world.combat.checks import Stat, roll_check, with_base
from ransen.domain.sword_world.combat.lore import LoreDeclined, Study, consult_memory, studied_as
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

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
        friendly = max((_initiative(draft, each) for each in friends), default=0)
        hostile = max((_initiative(draft, each) for each in standing if each.side is Side.HOSTILE), default=0)
        # Double sixes do not win by themselves, and a draw goes to the party.
        first = Side.FRIENDLY if friendly >= hostile else Side.HOSTILE
        draft.emit(InitiativeDecided(first, friendly, hostile))


def _initiative(draft: SwordDraft, who: Fighter) -> int:
    added = with_base(draft, who, Stat.INITIATIVE, who.sheet.initiative)
    if not who.sheet.pc:
        return total(added)
    check, added = roll_check(draft, "initiative", who, added)
    counted = 0 if check.fumbled else check.total
    draft.emit(InitiativeRolled(who.id, check.faces, added, counted, fumbled=check.fumbled))
    return counted


class StartFight(Command[SwordPlay], frozen=True, tag="StartFight"):
    """Roll monster knowledge and initiative. The PCs in `skip_lore` decline this fight's knowledge checks."""

    statuses = frozenset({FightStatus.SETUP})
    needs = frozenset({Need.TABLE})

    skip_lore: Ids = ()

    def decide(self, draft: SwordDraft) -> None:
        lifecycle.start(draft, "S6")
        consult_memory(draft)
        for combatant_id in dict.fromkeys(self.skip_lore):
            draft.require(combatant_id)
            if not draft.play.combatants[combatant_id].sheet.pc:
                raise NOT_A_PC(combatant=combatant_id)
            draft.emit(LoreDeclined(combatant_id))
        one_of_each: dict[str, Study] = {}
        for each in draft.play.combatants.values():
            if kind := studied_as(each):
                one_of_each.setdefault(kind, Study(each.id))
        draft.then(*one_of_each.values(), RollInitiative())
