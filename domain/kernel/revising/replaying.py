"""Playing past actions again, each with its own dice, on a game that has been restored."""

from collections.abc import Iterable
from itertools import islice

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Situational
from ransen.domain.kernel.dice.sources import DiceSource
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.agenda import drain
from ransen.domain.kernel.engine.draft import CHECKS_PER_UNIT, AnyEvent, Draft
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.prompt_commands import SupplyDice
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.revising.actions import LaterPlay, Move, PastAction, Replayed
from ransen.domain.kernel.revising.going_back import require_earlier, ruling_in
from ransen.domain.kernel.rulings.disputes import DisputeReopened, SettleDispute

MAX_REPLAYED = 500

TOO_MANY_TO_REPLAY = Refusal.declare(
    "too_many_to_replay",
    "More than {limit} actions would be played again. Leave `replay` out, or correct it with another ruling.",
    "再実行する行動が{limit}件を超えます。再実行をやめるか、別の裁定で訂正してください。",
)


class ReplayStopped(Event[Play], frozen=True, tag="ReplayStopped"):
    """The command of commit `version` is no longer legal, and `code` is its refusal. The rest is rewound."""

    version: Public[int]
    code: str


class Performance:
    """Runs commands one after another on a copy of a draft's fight, and collects their events.

    Each command gets a draft of its own, as it did the first time, since rules may look at a draft's events.
    """

    def __init__(self, start: Draft[Play], dice: DiceSource, *, action_only: bool = False) -> None:
        self.action_only = action_only
        self.draft = Draft(start.ruleset, start.record, start.play, start.context, dice)
        self.events: list[AnyEvent] = []
        self.applied: set[Situational] = set()
        self.steps_run = 0
        self.refused: tuple[int, Refusal] | None = None

    def play(self, action: PastAction) -> None:
        """Stops at the first command that is refused. An answer whose prompt does not open is skipped."""
        self.draft.dice.kept = action.dice
        modifiers = action.modifiers
        for move in action.moves:
            if action.vetoed:
                move = replace(move, command=replace(move.command, claims=()))
            if (fitted := self._fitted(move)) is not None:
                if not self.send(fitted, modifiers):
                    return
                modifiers = ()  # The open prompt carries them on.

    def send(self, move: Move, modifiers: tuple[Situational, ...] = ()) -> bool:
        """False, with nothing changed, if the command is refused."""
        last = self.draft
        context = replace(last.context, sender=move.sender, facts=move.facts)
        draft = Draft(last.ruleset, last.record, last.play, context, last.dice)
        draft.situational = modifiers
        try:
            admit(draft, move.command)
        except Refusal as refusal:
            self.refused = (move.version, refusal)
            return False
        drain(draft, action_only=self.action_only)
        self.draft = draft
        self.events += draft.events
        self.steps_run += draft.steps_run + draft.checks // CHECKS_PER_UNIT
        self.applied.update(draft.applied)
        return True

    def _fitted(self, move: Move) -> Move | None:
        """An answer is given to the open prompt, if that asks the same thing of the same combatant."""
        if move.answers is None:
            return move
        prompts = self.draft.play.prompts
        # The faces of a SupplyDice are among the kept dice, so nothing asks for them now.
        if isinstance(move.command, SupplyDice) or not prompts:
            return None
        if (prompts[-1].kind, prompts[-1].combatant) != (move.answers.kind, move.answers.combatant):
            return None
        return replace(move, command=replace(move.command, prompt=prompts[-1].id))


class PlayAgain(Step[Play], frozen=True):
    """`redone` is the place of the action that a Redo is about. It has no tag, as no prompt ever holds it."""

    actions: tuple[PastAction, ...]
    redone: int | None = None

    def run(self, draft: Draft[Play]) -> None:
        for place, action in enumerate(self.actions):
            if place and draft.play.prompts:
                draft.emit(ReplayStopped(action.versions[0], "prompt_open"))
                return
            performance, rolled = Performance(draft, draft.dice), len(draft.dice.rolls)
            performance.play(action)
            spare, draft.dice.kept = tuple(draft.dice.kept), []
            if performance.refused is None or performance.events:
                rolls = len(draft.dice.rolls) - rolled
                redone = place == self.redone
                draft.emit(
                    Replayed(
                        action.versions, redone, action.redos, action.modifiers, rolls, spare, action.vetoed
                    )
                )
            for event in performance.events:
                draft.emit(event)
            draft.steps_run += performance.steps_run
            draft.require_room()
            if performance.refused is not None:
                version, refusal = performance.refused
                draft.emit(ReplayStopped(version, refusal.code))
                return


class ReopenDisputes(Step[Play], frozen=True):
    """Reopens each dispute whose correction has just been taken back, so that its wrong result stands again.

    `before` is the line of play that is being left.
    """

    before: Standing

    def run(self, draft: Draft[Play]) -> None:
        earlier, now = require_earlier(draft), Standing(draft.record.revisions)
        later = LaterPlay(draft.ruleset, draft.record, earlier)
        for dispute_id, dispute in draft.record.revisions.disputes.items():
            verdict = dispute.overturned_at
            if verdict is None or not earlier.version < verdict < draft.version:
                continue
            taken_back = self.before.counts(verdict) and not now.counts(verdict)
            corrected = taken_back and not isinstance(ruling_in(later.commit(verdict).command), SettleDispute)
            if corrected and now.counts(dispute.contested):
                draft.emit(DisputeReopened(dispute_id))


def within_limit(actions: Iterable[PastAction]) -> tuple[PastAction, ...]:
    taken = tuple(islice(actions, MAX_REPLAYED + 1))
    if len(taken) > MAX_REPLAYED:
        raise TOO_MANY_TO_REPLAY(limit=MAX_REPLAYED)
    return taken
