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
from ransen.domain.kernel.model.revisions import Dispute, Standing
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
MODIFIERS_ON_THE_CORRECTION = Refusal.declare(
    "modifier_unused",
    "A verdict reads no `modifiers`. Put them on its `correction`.",
    "裁決そのものでは修正は使われません。修正は「やり直し」に指定してください。",
)
ABANDONED_LINE = Refusal.declare(
    "commit_rewound",
    "Commit {version} was already rewound by commit {rewind}. Going back to {to_version} would reverse that.",
    "#{version} は #{rewind} ですでに巻き戻されています。#{to_version} へ戻すと、その訂正が無効になります。",
)


class Verdict(StrEnum):
    """`upheld` means that the contested commit stands, and `overturned` that it was wrong."""

    UPHELD = "upheld"
    OVERTURNED = "overturned"


class DisputeRaised(RecordEvent, frozen=True, tag="DisputeRaised"):
    dispute: Public[int]
    version: Public[int]
    comment: Public[str]

    def note(self, record: Record) -> Record:
        return _with_dispute(record, self.dispute, Dispute(self.version), is_open=True)


class DisputeSettled(RecordEvent, frozen=True, tag="DisputeSettled"):
    dispute: Public[int]
    verdict: Public[Verdict]
    reason: Public[str]

    def note(self, record: Record) -> Record:
        overturned_at = record.version + 1 if self.verdict is Verdict.OVERTURNED else None
        settled = replace(record.revisions.disputes[self.dispute], overturned_at=overturned_at)
        return _with_dispute(record, self.dispute, settled, is_open=False)


class DisputeReopened(RecordEvent, frozen=True, tag="DisputeReopened"):
    """The verdict's correction was taken back, so the contested result stands and needs a new verdict."""

    dispute: Public[int]

    def note(self, record: Record) -> Record:
        contested = record.revisions.disputes[self.dispute].contested
        return _with_dispute(record, self.dispute, Dispute(contested), is_open=True)


def _with_dispute(record: Record, dispute_id: int, dispute: Dispute, is_open: bool) -> Record:
    others = [each for each in record.open_disputes if each != dispute_id]
    return replace(
        record,
        open_disputes=tuple(sorted([*others, dispute_id] if is_open else others)),
        revisions=replace(record.revisions, disputes={**record.revisions.disputes, dispute_id: dispute}),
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

    def looks_back(self) -> bool:
        return self.correction is not None and self.correction.looks_back()

    def decide(self, draft: Draft[Play]) -> None:
        if self.dispute not in draft.record.open_disputes:
            raise NO_SUCH_DISPUTE(dispute=self.dispute)
        if self.modifiers:
            raise MODIFIERS_ON_THE_CORRECTION()
        standing = Standing(draft.record.revisions)
        draft.emit(DisputeSettled(self.dispute, self.verdict, self.reason))
        if self.correction is not None:
            if self.correction.faces is not None or self.correction.entropy is not None:
                raise FACES_ON_THE_VERDICT()
            admit(draft, self.correction)
            self._keep_earlier_corrections(draft, standing)

    def _keep_earlier_corrections(self, draft: Draft[Play], standing: Standing) -> None:
        """Refuse to bring back the abandoned line of play that the contested commit belongs to."""
        contested = draft.record.revisions.disputes[self.dispute].contested
        to_version = draft.record.revisions.rewinds.get(draft.version)
        if to_version is not None and standing.rewound_by(to_version) and standing.rewound_by(contested):
            raise ABANDONED_LINE(
                version=contested, rewind=standing.rewound_by(contested), to_version=to_version
            )
