"""Prompts. A step that needs an answer stores the rest of the agenda in a prompt, and play stops."""

from datetime import datetime, timedelta
from enum import StrEnum
from typing import Annotated, ClassVar, Generic, TypeVar

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, AbsentIfFalse, Public, Who
from ransen.domain.kernel.base.values import Id, Order, RollRequest, Situational
from ransen.domain.kernel.dice.sources import Roll
from ransen.domain.kernel.engine.draft import AnyStep, Draft
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action, Event, P, Step
from ransen.domain.kernel.model.state import Play, Prompt

ROLL = "roll"

Steps = TypeVar("Steps", bound=AnyStep, covariant=True)

WRONG_PROMPT = Refusal.declare(
    "wrong_prompt",
    "Prompt '{prompt}' is not for {actor:who} to answer.",
    "この確認に答えるのは{actor:who}ではありません。",
)
NO_SUCH_PROMPT = Refusal.declare(
    "no_such_prompt",
    "Prompt '{prompt}' is not the open one. Read the fight again.",
    "その確認はもう終わっています。盤面を確かめてください。",
)
WRONG_ANSWER = Refusal.declare(
    "wrong_answer",
    "This prompt takes one of {options}, not {answer}.",
    "この確認への返答は{options:term}のどれかです。「{answer:term}」は選べません。",
)


class Pending(Struct, Generic[Steps], frozen=True, omit_defaults=True):
    """The work that waits behind a prompt.

    The first of `steps` is the one that opened the prompt. `carried` are rolls that were already made for
    these steps, and are used when they run.
    """

    steps: tuple[Steps, ...]
    situational: tuple[Situational, ...] = ()
    carried: tuple[Roll, ...] = ()
    applied: tuple[Situational, ...] = ()


class Ending(StrEnum):
    ANSWERED = "answered"
    DECLINED = "declined"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    LAPSED = "lapsed"


class PromptOpened(Event[Play], frozen=True, tag="PromptOpened"):
    combatant: Who
    prompt: Public[Prompt]
    rule: Public[str | None]

    def evolve(self, play: Play) -> Play:
        # Without the copy, the decoded `Raw` would keep its whole commit in memory.
        return replace(
            play, prompts=(*play.prompts, replace(self.prompt, pending=self.prompt.pending.copy()))
        )


class PromptClosed(Event[Play], frozen=True, tag="PromptClosed"):
    combatant: Who
    prompt: Public[str]
    kind: Public[str]
    ending: Public[Ending]

    def evolve(self, play: Play) -> Play:
        return replace(play, prompts=play.prompts[:-1])


class ReactionSettled(Event[Play], frozen=True, tag="ReactionSettled"):
    """Why no prompt opened: `order_always`, `order_never`, or what barred the reaction.

    A reaction that is not taken would give away a feat, so it shows only on a known sheet.
    """

    combatant: Who
    kind: Public[str]
    taken: Annotated[bool, AbsentIfFalse("combatant")]
    why: Annotated[str, OWNERS]
    rule: Public[str]


class Question(Step[P], frozen=True):
    """A step that offers `combatant` a reaction to what `source` did."""

    kind: ClassVar[str]
    rule: ClassVar[str | None]

    combatant: str
    source: str | None

    def barred(self, draft: Draft[P]) -> str | None:
        """Why it cannot react, as a word such as `no_feat`, or None. Checked again after each GM command."""
        return None

    def answers(self, draft: Draft[P], prompt_id: str) -> "tuple[Answer[P], ...]":
        """Every way to react. The first is taken by a standing order, or at the deadline."""
        raise NotImplementedError

    def decline(self, draft: Draft[P]) -> None:
        """What happens without the reaction, if that is more than going on with the agenda."""

    def time_out(self, draft: Draft[P], prompt_id: str) -> None:
        """What happens at the deadline."""
        self.answers(draft, prompt_id)[0].accept(draft, self)

    def run(self, draft: Draft[P]) -> None:
        if self.combatant not in draft.play.combatants:
            return self.decline(draft)
        order = draft.play.combatants[self.combatant].order_for(self.kind)
        why = self.barred(draft)
        if why is None and order is Order.ASK:
            options = dict.fromkeys(answer.tag() for answer in self.answers(draft, ""))
            return open_prompt(draft, self, self.kind, self.combatant, (*options, Decline.tag()))
        taken = why is None and order is Order.ALWAYS
        draft.emit(
            ReactionSettled(self.combatant, self.kind, taken, why or f"order_{order}", self.rule or "")
        )
        return self.answers(draft, "")[0].accept(draft, self) if taken else self.decline(draft)


class Answer(Action[P], frozen=True):
    statuses = UNTIL_CLOSED
    during_prompt = True
    ending: ClassVar[Ending] = Ending.ANSWERED

    prompt: Id

    def accept(self, draft: Draft[P], question: Question[P]) -> None:
        """Like `decide`: validate, emit, and add steps."""
        raise NotImplementedError

    def decide(self, draft: Draft[P]) -> None:
        require_asked(draft, self.actor, self.prompt, self.tag())
        question = resume(draft, self.ending)
        assert isinstance(question, Question)
        self.accept(draft, question)


class Decline(Answer[Play], frozen=True, tag="Decline"):
    """Let the reaction pass."""

    ending = Ending.DECLINED

    def accept(self, draft: Draft[Play], question: Question[Play]) -> None:
        question.decline(draft)


def prompt_id(draft: Draft[Play], depth: int) -> str:
    return f"p{draft.version}.{depth}" if depth else f"p{draft.version}"


def deadline(draft: Draft[Play]) -> datetime | None:
    seconds = draft.play.options.prompt_deadline_s
    return None if seconds is None else draft.context.at + timedelta(seconds=seconds)


def open_prompt(
    draft: Draft[Play],
    step: AnyStep,
    kind: str,
    combatant_id: str,
    options: tuple[str, ...],
    roll: RollRequest | None = None,
    carried: tuple[Roll, ...] = (),
    ability: str | None = None,
) -> None:
    steps = (step, *reversed(draft.agenda))
    carried += tuple(draft.dice.carried)
    pending = Raw(msgspec.json.encode(Pending(steps, draft.situational, carried, draft.applied)))
    draft.agenda.clear()
    source, rule = (step.source, step.rule) if isinstance(step, Question) else (None, None)
    identity = prompt_id(draft, len(draft.play.prompts))
    prompt = Prompt(identity, kind, combatant_id, source, options, deadline(draft), roll, pending, ability)
    draft.emit(PromptOpened(combatant_id, prompt, rule))


def require_prompt(draft: Draft[Play], identity: str, answer: str | None = None) -> Prompt:
    prompts = draft.play.prompts
    if not prompts or prompts[-1].id != identity:
        raise NO_SUCH_PROMPT(prompt=identity)
    asked = draft.play.combatants.get(prompts[-1].combatant)
    if not draft.context.sender.is_gm and (asked is None or asked.hidden):
        raise NO_SUCH_PROMPT(prompt=identity)
    if answer is not None and answer not in prompts[-1].options:
        raise WRONG_ANSWER(options=prompts[-1].options, answer=answer)
    return prompts[-1]


def require_asked(draft: Draft[Play], actor: str, identity: str, answer: str) -> Prompt:
    prompt = require_prompt(draft, identity, answer)
    if prompt.combatant != actor:
        raise WRONG_PROMPT(prompt=identity, actor=actor)
    return prompt


def pending_of(draft: Draft[Play]) -> Pending[AnyStep]:
    return draft.ruleset.codec.pending(draft.play.prompts[-1].pending)


def close_prompt(draft: Draft[Play], ending: Ending) -> None:
    prompt = draft.play.prompts[-1]
    draft.emit(PromptClosed(prompt.combatant, prompt.id, prompt.kind, ending))


def resume(draft: Draft[Play], ending: Ending) -> AnyStep:
    """Close the open prompt, put back the steps behind it, and return the one that asked.

    Those steps are not the answer's own work, or a prompt with too many could never be answered.
    """
    pending = pending_of(draft)
    draft.end_own_action()
    draft.waiting_bytes += len(draft.play.prompts[-1].pending)
    close_prompt(draft, ending)
    draft.agenda += reversed(pending.steps[1:])
    draft.situational += pending.situational
    draft.applied += pending.applied
    draft.dice.carried += pending.carried
    return pending.steps[0]
