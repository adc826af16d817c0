"""A ytsheet2 file: one flat JSON object of texts, any of which may be missing or hold anything."""

import html
import re
from functools import partial

import msgspec
from msgspec import Raw

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import MAX_NUMBER
from ransen.domain.sword_world.model.sheet import MAX_METRES
from ransen.services.base.errors import TooLarge
from ransen.services.imports.interview import ImportQuestion, Input, Interview
from ransen.services.imports.typed import Unclear, is_blank, number, number_between, one_line, plain, quoted

MAX_FIELDS = 100_000
MAX_TEXT_CHARS = 1000

_RUBY = re.compile(r"[|｜]([^|｜]+?)《.+?》")
_FIRST_NUMBER = re.compile(r"[0-9]{1,6}")

TOO_MANY_FIELDS = TooLarge.declare(
    "too_large",
    "The file has over {limit} fields, far more than a ytsheet2 sheet.",
    "ファイルの項目が {limit} 個を超えており、ゆとシートⅡのシートとは考えられません。",
)
TOO_MANY_ROWS = TooLarge.declare(
    "too_large",
    "The sheet has {count} `{prefix}` rows, and the limit is {most}.",
    "シートに `{prefix}` の行が {count} 行あり、上限の {most} 行を超えています。",
)


class Fields:
    def __init__(self, data: bytes, interview: Interview) -> None:
        if data.count(b":") > MAX_FIELDS:
            raise TOO_MANY_FIELDS(limit=MAX_FIELDS)
        self._raw = msgspec.json.decode(data, type=dict[str, Raw])
        self._unset: list[Words] = []
        self.interview = interview
        self.name = one_line(self.text("characterName") or self.text("monsterName")) or self._ask_name()

    def _ask_name(self) -> str:
        question = ImportQuestion(id="name", text=self.about("characterName", Words("Name", "名前")))
        return self.interview.ask(question, one_line) or ""

    def keys(self, pattern: str) -> list[re.Match[str]]:
        return [found for key in self._raw if (found := re.fullmatch(pattern, key))]

    def text(self, key: str) -> str:
        """As the sheet shows it: the file holds it escaped for HTML, with readings in ruby marks."""
        raw = bytes(self._raw.get(key, b"null"))
        if raw == b"null":
            return ""
        text = msgspec.json.decode(raw, type=str) if raw.startswith(b'"') else raw.decode()
        return one_line(_RUBY.sub(r"\1", html.unescape(text[:MAX_TEXT_CHARS])), MAX_TEXT_CHARS)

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
        answer = self.interview.ask(question, partial(number_between, least, most))
        if answer is None:
            self._unset.append(words)
        return answer

    def ask_number(self, key: str, words: Words, least: int, most: int) -> int:
        first = _FIRST_NUMBER.search(plain(self.text(key)))
        return self.interview.number(key, self.about(key, words), least, most, first[0] if first else None)

    def ask_range_m(self, key: str, name: str, suggestion: str | None, required: bool = True) -> int | None:
        """None for a melee weapon."""
        text = Words(f"{name}: its range in metres? 0 for melee.", f"{name}: 射程は何mですか？（近接なら 0）")
        question = ImportQuestion(
            id=key, text=text, kind=Input.NUMBER, required=required, suggestion=suggestion
        )
        return self.interview.ask(question, partial(number_between, 0, MAX_METRES)) or None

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
