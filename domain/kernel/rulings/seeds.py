"""Committing to seeds and revealing them; closing a fight, and disclosing it."""

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.dice.fairness import ALGORITHM, SeedPair
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, RecordEvent
from ransen.domain.kernel.model.state import Play, Record

NO_SEEDS = Refusal.declare(
    "no_seeds", "A fight with supplied dice has no seeds.", "実物のダイスを使う戦闘にはシードがありません。"
)
ALREADY_DISCLOSED = Refusal.declare(
    "no_change", "The fight is already disclosed.", "この戦闘のログはすでに公開されています。"
)


class SeedsCommitted(RecordEvent, frozen=True, tag="SeedsCommitted"):
    """The SHA-256 of each seed that the dice come from, from here on."""

    epoch: Public[int]
    commitments: Public[SeedPair]
    algorithm: Public[str]

    def note(self, record: Record) -> Record:
        return replace(record, epoch=self.epoch, commitments=self.commitments, drawn=(0, 0))


class SeedsRevealed(RecordEvent, frozen=True, tag="SeedsRevealed"):
    epoch: Public[int]
    open: Public[str]
    secret: str

    def note(self, record: Record) -> Record:
        return replace(record, commitments=None)


class FightClosed(RecordEvent, frozen=True, tag="FightClosed"):
    def note(self, record: Record) -> Record:
        return replace(record, closed=True)


class FightDisclosed(RecordEvent, frozen=True, tag="FightDisclosed"):
    def note(self, record: Record) -> Record:
        return replace(record, disclosed=True)


class RotateSeed(Command[Play], frozen=True, tag="RotateSeed"):
    """Reveal the open seed, so that anyone can check the dice so far, and go on with new seeds."""

    during_prompt = True
    needs = frozenset({Need.SEEDS})

    def decide(self, draft: Draft[Play]) -> None:
        successor = draft.context.facts.successor
        if successor is None:
            raise NO_SEEDS()
        _reveal(draft)
        draft.emit(SeedsCommitted(draft.record.epoch + 1, successor, ALGORITHM))


class CloseFight(Command[Play], frozen=True, tag="CloseFight"):
    """End all play for good, and reveal the open seed."""

    during_prompt = True
    needs = frozenset({Need.SEEDS})

    def decide(self, draft: Draft[Play]) -> None:
        _reveal(draft)
        draft.emit(FightClosed())


class DiscloseFight(Command[Play], frozen=True, tag="DiscloseFight"):
    """Open a closed fight's whole log, secret seeds included, to everyone at the table."""

    statuses = frozenset({FightStatus.CLOSED})
    during_prompt = True

    def decide(self, draft: Draft[Play]) -> None:
        if draft.record.disclosed:
            raise ALREADY_DISCLOSED()
        draft.emit(FightDisclosed())


def _reveal(draft: Draft[Play]) -> None:
    if (spent := draft.context.facts.spent) is not None:
        draft.emit(SeedsRevealed(draft.record.epoch, spent.open, spent.secret))
