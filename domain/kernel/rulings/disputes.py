"""A seat contests a commit, and the GM gives a verdict. A dispute's id is the version that raised it."""

from enum import StrEnum
from typing import Generic

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Reason, Version
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import ALWAYS, Command, RecordEvent
from ransen.domain.kernel.engine.type_slots import OwnRuling
from ransen.domain.kernel.model.state import Play, Record

MAX_OPEN_DISPUTES = 100

NO_SUCH_VERSION = Refusal.declare(
    "no_such_version", "The fight is only at version {version}.", "この戦闘の記録は {version} 番までです。"
)
TOO_MANY_DISPUTES = Refusal.declare(
    "too_many_disputes",
    "{limit} disputes are waiting for the GM.",
    "未決の異議が {limit} 件あります。GM の裁決を待ってください。",
)
NO_SUCH_DISPUTE = Refusal.declare(
    "no_such_dispute",
    "No dispute that is open was raised at version {dispute}.",
    "記録 {dispute} 番に未決の異議はありません。",
)
FACES_ON_THE_VERDICT = Refusal.declare(
    "faces_refused",
    "Put `faces` and `entropy` on SettleDispute itself.",
    "出目とエントロピーは、やり直しではなく異議の裁決そのものに付けてください。",
)


class Verdict(StrEnum):
    """Of the contested commit: it stands, or it was wrong."""

    UPHELD = "upheld"
    OVERTURNED = "overturned"


class DisputeRaised(RecordEvent, frozen=True, tag="DisputeRaised"):
    dispute: Public[int]
    version: Public[int]
    comment: Public[str]

    def note(self, record: Record) -> Record:
        return replace(record, open_disputes=(*record.open_disputes, self.dispute))


class DisputeSettled(RecordEvent, frozen=True, tag="DisputeSettled"):
    dispute: Public[int]
    verdict: Public[Verdict]
    reason: Public[str]

    def note(self, record: Record) -> Record:
        return replace(
            record, open_disputes=tuple(each for each in record.open_disputes if each != self.dispute)
        )


class RaiseDispute(Command[Play], frozen=True, tag="RaiseDispute"):
    """Contest a commit. Play goes on meanwhile."""

    gm_only = False
    statuses = ALWAYS
    during_prompt = True

    version: Version
    comment: Reason

    def decide(self, draft: Draft[Play]) -> None:
        if self.version > draft.record.version:
            raise NO_SUCH_VERSION(version=draft.record.version)
        if len(draft.record.open_disputes) >= MAX_OPEN_DISPUTES:
            raise TOO_MANY_DISPUTES(limit=MAX_OPEN_DISPUTES)
        draft.emit(DisputeRaised(draft.version, self.version, self.comment))


class SettleDispute(Command[Play], Generic[OwnRuling], frozen=True, tag="SettleDispute"):
    """`correction` is any ruling, Rewind and Redo among them. A closed fight takes none: fork it."""

    statuses = ALWAYS
    during_prompt = True

    dispute: Version
    verdict: Verdict
    reason: Reason
    correction: OwnRuling | None = None

    def looks_back(self) -> int | None:
        return None if self.correction is None else self.correction.looks_back()

    def decide(self, draft: Draft[Play]) -> None:
        if self.dispute not in draft.record.open_disputes:
            raise NO_SUCH_DISPUTE(dispute=self.dispute)
        draft.emit(DisputeSettled(self.dispute, self.verdict, self.reason))
        if self.correction is not None:
            if self.correction.faces is not None or self.correction.entropy is not None:
                raise FACES_ON_THE_VERDICT()
            admit(draft, self.correction)
