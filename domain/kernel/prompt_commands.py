"""The ways past a prompt other than its owner's answer."""

from domain.kernel.context import Role
from domain.kernel.draft import Draft
from domain.kernel.messages import Command
from domain.kernel.prompts import ROLL, Ending, Question, close_prompt, require_prompt, resume
from domain.kernel.refusal import NotAllowed
from domain.kernel.ruling import Ruling
from domain.kernel.state import Play
from domain.kernel.values import Id


class SupplyDice(Command[Play], frozen=True, tag="SupplyDice"):
    """The GM gives, in `faces`, the dice that a `roll` prompt waits for."""

    during_prompt = True

    prompt: Id

    def decide(self, draft: Draft[Play]) -> None:
        require_prompt(draft, self.prompt, self.tag())
        draft.then(resume(draft, Ending.ANSWERED))


class ExpirePrompt(Command[Play], frozen=True, tag="ExpirePrompt"):
    """The server takes the default of a prompt that is past its deadline."""

    during_prompt = True

    prompt: Id

    def decide(self, draft: Draft[Play]) -> None:
        if draft.context.sender.role is not Role.SERVER:
            raise NotAllowed("Only the server expires a prompt. Answer it, or send CancelPrompt.")
        require_prompt(draft, self.prompt)
        question = resume(draft, Ending.EXPIRED)
        assert isinstance(question, Question)
        question.answers(draft, self.prompt)[0].accept(draft, question)


class CancelPrompt(Ruling, frozen=True, tag="CancelPrompt"):
    """Play goes on without the reaction. With `abandon`, and for a `roll` prompt, the action ends there."""

    prompt: Id
    abandon: bool = False

    def enact(self, draft: Draft[Play]) -> None:
        prompt = require_prompt(draft, self.prompt)
        if self.abandon or prompt.kind == ROLL:
            close_prompt(draft, Ending.CANCELLED)
        else:
            question = resume(draft, Ending.CANCELLED)
            assert isinstance(question, Question)
            question.decline(draft)
