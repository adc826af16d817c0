"""Trying an action or a redo out before it is made, to learn whether its modifiers are read.

Where the action needs a die or an answer that the log does not have, stand-ins are tried. The real dice
are never used, so a refusal tells nothing of them.
"""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Situational
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.dice.fairness import EMPTY_POOL, die
from ransen.domain.kernel.dice.sources import SeededDice
from ransen.domain.kernel.engine.admission import situational
from ransen.domain.kernel.engine.context import NO_FACTS, SERVER
from ransen.domain.kernel.engine.draft import DICE_PER_UNIT, MAX_WORK, Draft
from ransen.domain.kernel.engine.prompts import Decline, Question, pending_of
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.revising.actions import Move, PastAction
from ransen.domain.kernel.revising.replaying import Performance

RANDOM_TRIALS = 24
# Further trials give the first dice every mix of lowest and highest faces, so that a long shot is tried too.
EXTREME_DICE = 5
TRIALS = RANDOM_TRIALS + 2 * 2**EXTREME_DICE
MAX_STAND_IN_ANSWERS = 50

MODIFIER_UNUSED = Refusal.declare(
    "modifier_unused",
    "Nothing in this action reads {stat:term} of {combatant:who}, so the modifier would do nothing.{hint}",
    "この行動では{combatant:who}の{stat:term}は使われないため、修正しても何も変わりません。{hint}",
)
READ_OF_ANOTHER = Words(
    " It reads that of {other:who}: name that one in `combatant`.",
    "使われるのは{other:who}の値です。対象の参加者に指定してください。",
)
MODIFIER_OF_ZERO = Refusal.declare(
    "modifier_unused",
    "A modifier of 0 on {stat:term} would change nothing.",
    "{stat:term}への修正が0のため、何も変わりません。",
)


def tried(draft: Draft[Play], actions: Sequence[PastAction]) -> Draft[Play]:
    """The fight after these actions. Raises the refusal of the first that can no longer begin."""
    for action in actions:
        trial = _trial(draft, action, 0)
        if trial.refused is not None and not trial.events:
            raise trial.refused[1]
        draft = trial.draft
    return draft


def effective_modifiers(
    draft: Draft[Play], action: PastAction, modifiers: Sequence[Situational], actors: Sequence[str | None]
) -> tuple[Situational, ...]:
    """Each modifier with its combatant named. If it names none, it is the first of `actors` to read it."""
    choices = []
    for modifier in modifiers:
        choices.append(list(dict.fromkeys(situational(draft, (modifier,), actor)[0] for actor in actors)))
        if not modifier.value:
            raise MODIFIER_OF_ZERO(stat=modifier.stat)
    offered = tuple(each for choice in choices for each in choice)
    read = _read(draft, action, offered, choices) if choices else set()
    for choice in choices:
        if read.isdisjoint(choice):
            raise _unused(draft, action, offered, choice[0])
    return tuple(next(each for each in choice if each in read) for choice in choices)


def require_read(draft: Draft[Play], action: PastAction, modifiers: Sequence[Situational]) -> None:
    """Each modifier names its combatant. An action that cannot begin is left for its own refusal."""
    # A player's trial lacks the hidden, so it cannot go on to turns that may be theirs.
    action_only = not draft.context.sender.is_gm
    wanted = [[each] for each in modifiers]
    read = _read(draft, action, tuple(modifiers), wanted, action_only) if modifiers else set()
    unread = next((each for each in modifiers if each not in read), None)
    if unread is not None and _trial(draft, action, 0, action_only).refused is None:
        raise MODIFIER_UNUSED(stat=unread.stat, combatant=unread.combatant, hint=None)


def _unused(
    draft: Draft[Play], action: PastAction, offered: tuple[Situational, ...], modifier: Situational
) -> Refusal:
    probes = [replace(modifier, combatant=each, value=0) for each in draft.play.combatants]
    read = _read(draft, action, (*offered, *probes), [probes])
    other = next((probe.combatant for probe in probes if probe in read), None)
    hint = None if other is None else message(READ_OF_ANOTHER, other=other)
    return MODIFIER_UNUSED(stat=modifier.stat, combatant=modifier.combatant, hint=hint)


def _read(
    draft: Draft[Play],
    action: PastAction,
    added: tuple[Situational, ...],
    wanted: Sequence[Sequence[Situational]],
    action_only: bool = False,
) -> set[Situational]:
    """The modifiers that the action can read.

    The trials end once one of each group in `wanted` is read, or they have done one command's `MAX_WORK`.
    """
    work = 0
    action, read = replace(action, modifiers=action.modifiers + added), set[Situational]()
    for number in range(TRIALS):
        trial = _trial(draft, action, number, action_only)
        certain = trial.draft.dice.drawn == (0, 0) and not trial.draft.play.prompts
        _answer_prompts(trial, accept=number % 2 == 1)
        read |= trial.applied
        work += trial.steps_run + len(trial.events) + sum(trial.draft.dice.drawn) // DICE_PER_UNIT
        if certain or work > MAX_WORK or not any(read.isdisjoint(group) for group in wanted):
            break
    return read


def _trial(draft: Draft[Play], action: PastAction, number: int, action_only: bool = False) -> Performance:
    # Each mix is tried twice, since every other trial accepts the reactions on offer.
    mix, rolled = (number - RANDOM_TRIALS) // 2, count()

    def stand_in(secret: bool, index: int, sides: int) -> int:
        if mix >= 0 and (place := next(rolled)) < EXTREME_DICE:
            return sides if mix >> place & 1 else 1
        return die(bytes([number, secret]), EMPTY_POOL, index, sides)

    trial = Performance(draft, SeededDice((0, 0), stand_in), action_only=action_only)
    trial.play(action)
    return trial


def _answer_prompts(trial: Performance, accept: bool) -> None:
    for _ in range(MAX_STAND_IN_ANSWERS):
        draft = trial.draft
        if not draft.play.prompts or not isinstance(question := pending_of(draft).steps[0], Question):
            return
        prompt = draft.play.prompts[-1]
        answers = [
            *(question.answers(draft, prompt.id) if accept else ()),
            Decline(prompt.combatant, prompt.id),
        ]
        if not any(trial.send(Move(0, answer, SERVER, NO_FACTS, (), None)) for answer in answers):
            return
