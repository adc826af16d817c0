"""A ytsheet2 file: one flat JSON object of texts, any of which may be missing or hold anything."""

import html
import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

import msgspec
from msgspec import Raw

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.kernel.model.abilities.ability import MAX_METRES
from ransen.services.base.errors import TooLarge
from ransen.services.imports.interview import WHOLE_TABLE, ImportQuestion, Input, Interview
from ransen.services.imports.typed import (
    Unclear,
    composed,
    is_blank,
    number,
    number_between,
    one_line,
    plain,
    quoted,
)

MAX_FIELDS = 100_000
MAX_TEXT_CHARS = 1000
MAX_LONG_TEXT_CHARS = 100_000

T = TypeVar("T")

_RUBY = re.compile(r"[|｜]([^|｜《\n]{1,100})《[^》\n]{1,100}》")
_BREAK = re.compile(r"<br ?/?>", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")

TOO_MANY_FIELDS = TooLarge.declare(
    "too_large",
    "The file has over {limit} fields, far more than a ytsheet2 sheet.",
    "ファイルの項目が {limit} 個を超えており、ゆとシートⅡのシートとは考えられません。",
)
TEXT_TOO_LONG = TooLarge.declare(
    "too_large",
    "The sheet's `{field}` is over {limit} bytes.",
    "シートの `{field}` が {limit} バイトを超えています。",
)
TOO_MANY_ROWS = TooLarge.declare(
    "too_large",
    "The sheet has {count} `{prefix}` rows, and the limit is {most}.",
    "シートに `{prefix}` の行が {count} 行あり、上限の {most} 行を超えています。",
)


def decode_fields(data: bytes) -> Mapping[str, Raw]:
    if data.count(b":") > MAX_FIELDS:
        raise TOO_MANY_FIELDS(limit=MAX_FIELDS)
    return msgspec.json.decode(data, type=dict[str, Raw])


def shown(value: Raw | str, limit: int) -> str:
    """As the sheet shows it: the file holds it escaped for HTML, with readings in ruby marks."""
    if isinstance(value, Raw):
        raw = bytes(value)
        value = msgspec.json.decode(raw, type=str) if raw.startswith(b'"') else raw.decode()
        if raw == b"null":
            return ""
    text = composed(html.unescape(value[:limit]))
    return _RUBY.sub(r"\1", _BREAK.sub("\n", text))


class Fields:
    """Another format's reader gives its values under ytsheet2's names, as plain texts.

    `source` names that format, and `prefix` sets the questions of one piece apart from another's.
    A piece `is_partial`: it lacks some things that a sheet has, so those are assumed and not asked for.
    """

    def __init__(
        self,
        values: Mapping[str, Raw | str],
        interview: Interview,
        source: str = "ytsheet2",
        prefix: str = "",
        is_partial: bool = False,
    ) -> None:
        self._values, self._prefix = values, prefix
        self._unset: list[Words] = []
        self.interview, self.is_partial = interview, is_partial
        self.name = one_line(self.text("characterName") or self.text("monsterName")) or self._ask_name()
        self.origin = f"{source}:{one_line(self.text('type'), 8)}:{one_line(self.text('id')) or self.name}"

    def _ask_name(self) -> str:
        question = ImportQuestion(id="name", text=self.about("characterName", Words("Name", "名前")))
        return self.interview.ask(question, one_line) or ""

    def keys(self, pattern: str) -> list[re.Match[str]]:
        return [found for key in self._values if (found := re.fullmatch(pattern, key))]

    def text(self, key: str) -> str:
        return one_line(shown(self._values.get(key, ""), MAX_TEXT_CHARS), MAX_TEXT_CHARS)

    def lines(self, key: str) -> str:
        value = self._values.get(key, "")
        if len(value) > MAX_LONG_TEXT_CHARS:
            raise TEXT_TOO_LONG(field=key, limit=MAX_LONG_TEXT_CHARS)
        return shown(value, MAX_LONG_TEXT_CHARS)

    def ask(self, question: ImportQuestion, read: Callable[[str], T], for_all: bool = False) -> T | None:
        """The answer is kept for the next import of this sheet, or `for_all` the table's sheets."""
        question.id = self._prefix + question.id
        return self.interview.ask(question, read, WHOLE_TABLE if for_all else self.origin)

    def choose(
        self, key: str, text: Words, options: Mapping[str, Words], suggestion: str | None = None
    ) -> str | None:
        required = not self.is_partial
        return self.interview.choose(self._prefix + key, text, options, suggestion, required, self.origin)

    def is_settled(self, key: str) -> bool:
        return self.interview.is_settled(self._prefix + key)

    def rows(self, prefix: str, most: int) -> range:
        """The numbers of a list's rows, such as those of `weapon1Name`."""
        count = number(self.text(f"{prefix}Num"))
        if count is None:
            count = max((int(found[1]) for found in self.keys(prefix + r"([0-9]{1,4})\D.*")), default=0)
        if count > most:
            raise TOO_MANY_ROWS(count=count, prefix=prefix, most=most)
        return range(1, count + 1)

    def required(self, key: str, words: Words, least: int = -MAX_NUMBER, most: int = MAX_NUMBER) -> int:
        try:
            return number_between(least, most, self.text(key))
        except Unclear:
            return self.ask_number(key, words, least, most)

    def optional(
        self, key: str, words: Words, least: int = -MAX_NUMBER, most: int = MAX_NUMBER
    ) -> int | None:
        """A blank is offered as a question and reported. Text that is no number must be answered for."""
        if not is_blank(self.text(key)):
            return self.required(key, words, least, most)
        question = ImportQuestion(id=key, text=self.about(key, words), kind=Input.NUMBER, required=False)
        answer = self.ask(question, partial(number_between, least, most))
        if answer is None:
            self._unset.append(words)
        return answer

    def ask_number(self, key: str, words: Words, least: int, most: int) -> int:
        first = _FIRST_NUMBER.search(plain(self.text(key)))
        text, suggestion = self.about(key, words), first[0] if first else None
        return self.interview.number(self._prefix + key, text, least, most, suggestion, self.origin)

    def ask_range_m(
        self, key: str, name: str, suggestion: str | None, required: bool = True, for_all: bool = False
    ) -> int | None:
        """None for a melee weapon."""
        text = Words(f"{name}: its range in metres? 0 for melee.", f"{name}: 射程は何mですか？（近接なら 0）")
        question = ImportQuestion(
            id=key, text=text, kind=Input.NUMBER, required=required, suggestion=suggestion
        )
        return self.ask(question, partial(number_between, 0, MAX_METRES), for_all) or None

    def about(self, key: str, words: Words) -> Words:
        if not self.text(key):
            return Words(f"{words.en}? The sheet has none.", f"{words.ja}は？（シートは空欄）")
        has = quoted([self.text(key)])
        return Words(f"{words.en}? The sheet has {has}.", f"{words.ja}は？（シートの記載: {has}）")

    def left_out(self, en: str, ja: str) -> None:
        self.interview.left_out(en, ja, self.name)

    def assumed(self, en: str, ja: str) -> None:
        self.interview.assumed(en, ja, self.name)

    def report_unset(self) -> None:
        if self._unset:
            en, ja = ", ".join(each.en for each in self._unset), "、".join(each.ja for each in self._unset)
            self.assumed(f"Blank on the sheet, so 0 or unset: {en}.", f"空欄のため 0 または未設定: {ja}")


def of(owner: str, words: Words) -> Words:
    """A value of one weapon or part."""
    return Words(f"{owner}: {words.en}", f"{owner}の{words.ja}")
