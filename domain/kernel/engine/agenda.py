"""Runs the steps on the agenda until the fight waits for someone."""

from ransen.domain.kernel.dice.sources import RollAwaited
from ransen.domain.kernel.engine.draft import TOO_MANY_STEPS, AnyStep, Draft
from ransen.domain.kernel.engine.prompt_commands import SupplyDice
from ransen.domain.kernel.engine.prompts import (
    ROLL,
    Ending,
    PromptOpened,
    Question,
    open_prompt,
    pending_of,
    resume,
)
from ransen.domain.kernel.model.state import Play

# This only stops a ruleset whose steps never end. `MAX_WORK` is the limit that a command can meet.
MAX_STEPS = 200_000
# No command is too much work within its first few steps, so most are never measured.
UNMEASURED_STEPS = 8


def drain(draft: Draft[Play], *, action_only: bool = False) -> None:
    """With `action_only`, the turns and rounds that would follow by themselves are left out."""
    for _ in range(MAX_STEPS):
        if (step := next_step(draft)) is not None:
            _run(draft, step)
            draft.steps_run += 1
            if draft.steps_run > UNMEASURED_STEPS:
                draft.require_room()
        elif draft.play.prompts:
            if not _lapse(draft):
                return
        elif action_only:
            return
        else:
            if draft.applied:
                # The action is over, and the turns and rounds that follow by themselves are not part of it.
                draft.situational = tuple(each for each in draft.situational if each not in draft.applied)
            draft.end_own_action()
            draft.ruleset.settle(draft)
            if not draft.queued:
                return
    raise TOO_MANY_STEPS(limit=MAX_STEPS)


def next_step(draft: Draft[Play]) -> AnyStep | None:
    """Pops the next step. Steps that were just queued come before those that were waiting."""
    if draft.queued:
        draft.agenda += reversed(draft.queued)
        draft.queued.clear()
    return draft.agenda.pop() if draft.agenda else None


def _run(draft: Draft[Play], step: AnyStep) -> None:
    """If a die has to be asked for, the step is undone and waits behind a prompt, to run again in full."""
    record, emitted = draft.record, len(draft.events)
    draft.dice.used.clear()
    try:
        step.run(draft)
    except RollAwaited as wanted:
        del draft.events[emitted:], draft.plays[emitted + 1 :]
        draft.record, draft.play = record, draft.plays[-1]
        draft.queued.clear()
        roller = wanted.request.combatant or ""
        open_prompt(draft, step, ROLL, roller, (SupplyDice.tag(),), wanted.request, tuple(draft.dice.used))


def _lapse(draft: Draft[Play]) -> bool:
    """Closes the open prompt if its combatant can no longer answer it, and says whether it did."""
    prompt = draft.play.prompts[-1]
    if draft.events and isinstance(draft.events[-1], PromptOpened):
        return False
    if prompt.combatant in draft.play.combatants:
        if prompt.kind == ROLL:
            return False
        question = pending_of(draft).steps[0]
        assert isinstance(question, Question)
        if question.barred(draft) is None:
            return False
    draft.then(resume(draft, Ending.LAPSED))
    return True
