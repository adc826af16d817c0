"""What a Rewind, a Redo or an Undo would do, for the GM to read before confirming it.

Only dice that are already in the log are used. The preview ends at the first die that would be new, so it
never foretells one.
"""

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.explain.changes import Change, changes
from ransen.domain.explain.explanation import purpose_of
from ransen.domain.explain.narration import LogEntry, lines_of
from ransen.domain.explain.reading import read
from ransen.domain.explain.voice import Language, Voice
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import RollRequest
from ransen.domain.kernel.dice.sources import DiceSource, Roll, RollAwaited
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.agenda import drain
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.prompts import PromptOpened
from ransen.domain.kernel.engine.ruling import RulingMade
from ransen.domain.kernel.log.decide import AnyCommand, Decision
from ransen.domain.kernel.log.sealing import Sealed, seal
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.revising.actions import LaterPlay
from ransen.domain.kernel.revising.going_back import ruling_in
from ransen.domain.kernel.revising.redo import Redo
from ransen.domain.kernel.revising.replaying import PlayAgain
from ransen.domain.kernel.revising.rewinding import Undo
from ransen.domain.kernel.rulings.disputes import DisputeSettled
from ransen.services.audit.narrator import Narrator
from ransen.services.base.errors import Unprocessable
from ransen.services.fights.fights import Fights, Loaded

MAX_UNDONE_LISTED = 100

NOT_A_CORRECTION = Unprocessable.declare(
    "not_a_correction",
    "This previews a Rewind, a Redo or an Undo, alone or in a verdict. Send other commands to /preview.",
    "ここで確認できるのは、巻き戻し、やり直し、取り消しだけです。",
)


class KeptDice(Struct, frozen=True):
    """A roll of the action that is redone. `version` and `roll` name it in a Redo's `changes`."""

    version: int
    roll: int
    label: str
    sides: int
    faces: tuple[int, ...]


class CorrectionPreview(Struct, frozen=True):
    """`lines` tell the new result, and `changes` compare it with the fight as it is now, at `version`.

    `undone` counts the commits that would be discarded, and `undone_entries` has the first of them.
    `replayed` are the commits that would be played again. If the result depends on a die that has not been
    rolled yet, `new_roll` names it, and the preview goes only that far. `replayed_after_roll` are then the
    commits that would be played again after it, as far as they stay legal.
    """

    version: int
    to_version: int
    lines: list[str]
    changes: list[Change]
    undone: int
    undone_entries: list[LogEntry]
    replayed: list[int]
    new_roll: str | None
    replayed_after_roll: list[int]
    dice: list[KeptDice]


class _LoggedDiceOnly(DiceSource):
    __slots__ = ("wanted",)

    def __init__(self) -> None:
        super().__init__((0, 0))
        self.wanted: RollRequest | None = None

    def fresh(self, purpose: str, combatant: str | None, count: int, sides: int, secret: bool) -> Roll:
        self.wanted = RollRequest(purpose, combatant, count, sides)
        raise RollAwaited(self.wanted)


async def preview_correction(
    fights: Fights,
    narrator: Narrator,
    head: Loaded,
    command: AnyCommand,
    context: Context,
    language: Language,
) -> CorrectionPreview:
    """Raises the `Refusal` that the command would meet."""
    if not command.looks_back():
        raise NOT_A_CORRECTION()
    preview, lost = await fights.compute(
        head, lambda: _previewed(head, command, context, language), costly=True
    )
    entries = await narrator.entries(head, sorted(lost)[:MAX_UNDONE_LISTED], language, for_gm=True)
    return replace(preview, undone_entries=entries)


def _previewed(
    head: Loaded, command: AnyCommand, context: Context, language: Language
) -> tuple[CorrectionPreview, set[int]]:
    """The preview without its `undone_entries`, and the versions that would be discarded."""
    dice = _LoggedDiceOnly()
    sealed, to_replay = _rehearsed(head, command, context, dice)
    after, revisions = sealed.fight, sealed.fight.record.revisions
    voice = Voice(head.ruleset, language, (after, head.state), for_gm=True)
    before, then = Standing(head.state.record.revisions), Standing(revisions)
    lost = {each for each in range(2, head.version + 1) if before.counts(each) and not then.counts(each)}
    # What an earlier redo played again is listed under its first version, so that redo is left out.
    lost -= {each for each in lost if each in revisions.replayed and not isinstance(ruling_in(command), Undo)}
    lost -= {*revisions.disputes}
    wanted = dice.wanted
    after_roll = set() if wanted is None else lost & to_replay
    lost -= after_roll
    preview = CorrectionPreview(
        version=head.version,
        to_version=revisions.before(after.record.version),
        lines=_result(voice, sealed, cut_short=wanted is not None),
        changes=list(changes(voice, head.state, after, for_gm=True)),
        undone=len(lost),
        undone_entries=[],
        replayed=sorted(
            each for each in revisions.replayed.get(head.version + 1, ()) if each <= head.version
        ),
        new_roll=None if wanted is None else f"{purpose_of(voice, wanted)}: {wanted.count}D{wanted.sides}",
        replayed_after_roll=sorted(after_roll),
        dice=_kept_dice(voice, head, command, context),
    )
    return preview, lost


def _rehearsed(
    head: Loaded, command: AnyCommand, context: Context, dice: DiceSource
) -> tuple[Sealed, set[int]]:
    """The commit, and the versions that the command sets out to play again."""
    record, play = head.state.record, head.state.play
    draft = Draft(head.ruleset, record, play, context, dice)
    try:
        admit(draft, command)
    except Refusal as refusal:
        refusal.names = FightNames(head.ruleset, play, record, for_gm=True)
        raise
    actions = [action for step in draft.queued if isinstance(step, PlayAgain) for action in step.actions]
    drain(draft)
    decision = Decision(command, context, draft.events, dice.rolls, draft.plays, draft.record)
    return seal(head.ruleset, decision, ""), {version for each in actions for version in each.versions}


def _result(voice: Voice, sealed: Sealed, cut_short: bool) -> list[str]:
    commit = read(sealed.full)
    events = [event for event in commit.events if event["type"] != DisputeSettled.tag()]
    events.remove(commit.first(RulingMade) or {})  # The GM has just typed the reason.
    if cut_short:
        # The prompt for the new die exists only in the preview, so it and all after it are left out.
        waits = [place for place, event in enumerate(events) if event["type"] == PromptOpened.tag()]
        del events[waits[-1] :]
    return lines_of(voice, replace(commit, events=tuple(events)))


def _kept_dice(voice: Voice, head: Loaded, command: AnyCommand, context: Context) -> list[KeptDice]:
    redo, record = ruling_in(command), head.state.record
    if not isinstance(redo, Redo) or context.earlier is None:
        return []
    _, action, _ = redo.locate(LaterPlay(head.ruleset, record, context.earlier), Standing(record.revisions))
    return [
        KeptDice(each.version, each.place, purpose_of(voice, each.roll), each.roll.sides, each.roll.faces)
        for each in action.rolls
    ]
