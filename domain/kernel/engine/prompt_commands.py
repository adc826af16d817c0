"""Commands that close a prompt without a reaction: supplying dice, expiry and cancelling."""

from ransen.domain.kernel.base.refusal import NotAllowed
from ransen.domain.kernel.base.secrecy import Public
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command, Event
from ransen.domain.kernel.engine.prompts import ROLL, Ending, Question, close_prompt, require_prompt, resume
from ransen.domain.kernel.engine.ruling import Ruling
from ransen.domain.kernel.model.state import Play

SERVER_ONLY = NotAllowed.declare(
    "forbidden",
    "Only the server expires a prompt. Answer it, or send CancelPrompt.",
    "確認を時間切れにできるのはサーバーだけです。返答するか、確認を取り消してください。",
)

NOT_YOUR_ROLL = NotAllowed.declare(
    "forbidden",
    "This roll is for {roller:who}, whom your seat does not command.",
    "これは{roller:who}のダイスで、この席の担当ではありません。",
)


class FacesUnused(Event[Play], frozen=True, tag="FacesUnused"):
    """A player sent more faces than the command came to roll. They are not kept for a later roll."""

    faces: Public[tuple[int, ...]]


class SupplyDice(Command[Play], frozen=True, tag="SupplyDice"):
    """Give, in `faces`, the dice that a `roll` prompt waits for. The roller's seat or the GM sends it."""

    gm_only = False
    during_prompt = True

    prompt: Id

    def decide(self, draft: Draft[Play]) -> None:
        roller, sender = require_prompt(draft, self.prompt, self.tag()).combatant, draft.context.sender
        if not sender.is_gm and draft.record.seats.get(roller) != sender.seat:
            raise NOT_YOUR_ROLL(roller=roller)
        draft.then(resume(draft, Ending.ANSWERED))


class ExpirePrompt(Command[Play], frozen=True, tag="ExpirePrompt"):
    """The server takes the default of a prompt that is past its deadline."""

    during_prompt = True

    prompt: Id

    def decide(self, draft: Draft[Play]) -> None:
        if draft.context.sender.role is not SenderRole.SERVER:
            raise SERVER_ONLY()
        require_prompt(draft, self.prompt)
        question = resume(draft, Ending.EXPIRED)
        assert isinstance(question, Question)
        question.time_out(draft, self.prompt)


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
