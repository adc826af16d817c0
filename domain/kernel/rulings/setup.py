"""Creating a fight, and bringing into its log what it needs from outside."""

from typing import Annotated, Generic

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import MAX_COMBATANTS, DiceMode, ExternalId, FightStatus, Id, Name
from ransen.domain.kernel.board.grid import Map
from ransen.domain.kernel.dice.fairness import ALGORITHM
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event, RecordEvent
from ransen.domain.kernel.engine.type_slots import OwnContent, OwnOptions, OwnSheet
from ransen.domain.kernel.mechanics.joining import enlist
from ransen.domain.kernel.model.content import interned
from ransen.domain.kernel.model.state import Play, Record
from ransen.domain.kernel.rulings.map_edits import check_map
from ransen.domain.kernel.rulings.seeds import SeedsCommitted

NO_DEADLINES = Refusal.declare(
    "no_deadlines",
    "Nobody could roll at a deadline, so supplied dice allow none.",
    "実物のダイスを使う戦闘には、制限時間を付けられません。",
)
SAME_CONTENT = Refusal.declare(
    "no_change",
    "The fight already has the table's content.",
    "この戦闘には、卓の最新のデータがすでに入っています。",
)


class FightCreated(RecordEvent, Generic[OwnOptions], frozen=True, tag="FightCreated"):
    ruleset: Public[str]
    name: Public[str]
    map: Public[Map]
    dice: Public[DiceMode]
    options: Public[OwnOptions]

    def evolve(self, play: Play) -> Play:
        return replace(play, map=self.map, options=self.options)

    def note(self, record: Record) -> Record:
        return replace(record, ruleset=self.ruleset, name=self.name, dice=self.dice)


class ContentLoaded(Event[Play], Generic[OwnContent], frozen=True, tag="ContentLoaded"):
    content: OwnContent

    def evolve(self, play: Play) -> Play:
        return replace(play, content=interned(self.content))


class CreateFight(Command[Play], Generic[OwnSheet, OwnOptions], frozen=True, tag="CreateFight"):
    """The body that creates a fight, and the command of its first commit."""

    statuses = frozenset({FightStatus.SETUP})
    needs = frozenset({Need.TABLE})

    ruleset: Id
    name: Name
    map: Map
    combatants: Annotated[tuple[OwnSheet, ...], Meta(max_length=MAX_COMBATANTS)] = ()
    dice: DiceMode = DiceMode.SERVER
    options: OwnOptions | None = None
    external_id: ExternalId | None = None

    def decide(self, draft: Draft[Play]) -> None:
        check_map(self.map)
        options = self.options or draft.ruleset.types.options()
        if self.dice is DiceMode.SUPPLIED and options.prompt_deadline_s is not None:
            raise NO_DEADLINES()
        draft.emit(FightCreated(draft.ruleset.id, self.name, self.map, self.dice, options))
        catch_up(draft)
        for sheet in self.combatants:
            enlist(draft, sheet)


class LoadContent(Command[Play], frozen=True, tag="LoadContent"):
    """Take up the table's content as it is now. `Join` does so too."""

    during_prompt = True
    needs = frozenset({Need.TABLE, Need.ALL_NAMED})

    def decide(self, draft: Draft[Play]) -> None:
        if draft.context.facts.content is None:
            raise SAME_CONTENT()


def catch_up(draft: Draft[Play]) -> None:
    facts = draft.context.facts
    if facts.renewal is not None:
        draft.emit(SeedsCommitted(draft.record.epoch, facts.renewal, ALGORITHM))
    if facts.content is not None:
        draft.emit(ContentLoaded(facts.content))
