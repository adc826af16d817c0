"""What a reader says to the person importing: questions that it will not guess at, and its report."""

from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import TypeVar

from msgspec import Struct

from ransen.domain.kernel.base.glossary import Words
from ransen.services.imports.typed import Unclear, number_between, quoted

T = TypeVar("T")

# Earlier answers: by the origin of a sheet, and then by the question's English text. An id would not do,
# since `weapon1` may be another weapon next time.
Recalled = Mapping[str, Mapping[str, str]]
# The origin of answers that hold for every sheet, such as the range of a kind of bow.
WHOLE_TABLE = "table"


class Input(StrEnum):
    NUMBER = "number"
    TEXT = "text"
    CHOICE = "choice"


class Choice(Struct, frozen=True):
    value: str
    text: Words


class ImportQuestion(Struct, kw_only=True):
    """A `suggestion` counts only once it is sent as an answer. `problem` says why `answer` was refused.

    One with an `ability` asks for a number of that ability, which the table then keeps for all its sheets.
    """

    id: str
    text: Words
    kind: Input = Input.TEXT
    required: bool = True
    choices: Sequence[Choice] = ()
    suggestion: str | None = None
    answer: str | None = None
    problem: Words | None = None
    ability: str | None = None

    @property
    def blocking(self) -> bool:
        return self.problem is not None or (self.required and self.answer is None)


class NoteKind(StrEnum):
    LEFT_OUT = "left_out"
    ASSUMED = "assumed"


class ImportNote(Struct, frozen=True):
    kind: NoteKind
    subject: str
    text: Words


class Interview:
    """A reader runs to its end whatever is unanswered, so that one pass finds all the open questions.

    `to_keep` has the answers that a later import should recall. A blank answer withdraws a recalled one.
    """

    def __init__(self, answers: Mapping[str, str], recalled: Recalled | None = None) -> None:
        self._answers = {key: text.strip() for key, text in answers.items()}
        self._recalled = recalled or {}
        self.to_keep: dict[str, dict[str, str]] = {}
        self.questions: dict[str, ImportQuestion] = {}
        self.notes: list[ImportNote] = []

    @property
    def complete(self) -> bool:
        return not any(question.blocking for question in self.questions.values())

    def is_settled(self, question_id: str) -> bool:
        return question_id not in self.questions or not self.questions[question_id].blocking

    def ask(self, question: ImportQuestion, read: Callable[[str], T], origin: str | None = None) -> T | None:
        """The answer as `read` takes it, or None while there is none that it accepts.

        With an `origin`, the answer is kept, and the question is not left open again.
        """
        self.questions[question.id] = question
        earlier = self._recalled.get(origin or "", {}).get(question.text.en)
        question.answer = self._answers.get(question.id, earlier) or None
        if question.answer is None:
            return None
        try:
            value = read(question.answer)
        except Unclear as unclear:
            if question.id in self._answers:
                question.problem = unclear.words
            else:
                question.answer = None
            return None
        if origin is not None:
            self.to_keep.setdefault(origin, {})[question.text.en] = question.answer
        return value

    def number(
        self,
        id: str,
        text: Words,
        least: int,
        most: int,
        suggestion: str | None = None,
        origin: str | None = None,
    ) -> int:
        """`least` stands in until it is answered."""
        question = ImportQuestion(id=id, text=text, kind=Input.NUMBER, suggestion=suggestion)
        answer = self.ask(question, partial(number_between, least, most), origin)
        return least if answer is None else answer

    def choose(
        self,
        id: str,
        text: Words,
        options: Mapping[str, Words],
        suggestion: str | None = None,
        required: bool = True,
        origin: str | None = None,
    ) -> str | None:
        choices = [Choice(value, words) for value, words in options.items()]
        question = ImportQuestion(
            id=id, text=text, kind=Input.CHOICE, choices=choices, suggestion=suggestion, required=required
        )
        return self.ask(question, partial(_one_of, options), origin)

    def left_out(self, en: str, ja: str, subject: str = "") -> None:
        self.notes.append(ImportNote(NoteKind.LEFT_OUT, subject, Words(en, ja)))

    def assumed(self, en: str, ja: str, subject: str = "") -> None:
        self.notes.append(ImportNote(NoteKind.ASSUMED, subject, Words(en, ja)))

    def report_unused_answers(self) -> None:
        if unused := quoted(key for key, text in self._answers.items() if text and key not in self.questions):
            self.left_out(
                f"Answers to nothing that was asked: {unused}.", f"該当する質問のない回答: {unused}"
            )


def _one_of(options: Mapping[str, Words], answer: str) -> str:
    if answer not in options:
        raise Unclear(f"Choose one of {quoted(options)}.", f"{quoted(options)} から選んでください。")
    return answer
