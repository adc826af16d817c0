"""Numbers and names as people type them into a sheet."""

import re
import unicodedata
from collections.abc import Iterable

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.dice.formula import half_width

MAX_ID_CHARS = 56  # leaves room for a copy's number
MAX_NAME_CHARS = 190
MAX_QUOTED = 20
MAX_QUOTED_CHARS = 60

_SUM = re.compile(r"[+-]? ?[0-9]{1,7}(?: ?[+-] ?[0-9]{1,7}){0,9}")
# Long dashes, and the circled ⑦ to ⑳ in which the books print a critical value.
_OTHER_FIGURES = {ord("―"): "-", ord("─"): "-"} | {ord("①") + n - 1: f" {n} " for n in range(7, 21)}
_OTHER_FIGURES |= {ord("➀") + n - 1: f" {n} " for n in range(7, 11)}
_TERM = re.compile(r"[+-]?[0-9]+")
_BREAKS = re.compile(r"[\x00-\x1f\x7f-\x9f]+")


class Unclear(Exception):
    """Text that cannot be taken for what is wanted."""

    def __init__(self, en: str, ja: str) -> None:
        super().__init__(en, ja)
        self.words = Words(en, ja)


def plain(text: str) -> str:
    """In half-width characters, with one kind of dash and single spaces. For figures, not for names."""
    return " ".join(half_width(text).translate(_OTHER_FIGURES).split())


def is_blank(text: str) -> bool:
    """Sheets put a dash where there is no value."""
    return not plain(text).strip("- ")


def number(text: str) -> int | None:
    """A whole number, or a sum such as `30+10`."""
    figures = plain(one_line(text)).removesuffix(".0")
    if not _SUM.fullmatch(figures):
        return None
    return sum(map(int, _TERM.findall(figures.replace(" ", ""))))


def number_between(least: int, most: int, text: str) -> int:
    value = number(text)
    if value is None or not least <= value <= most:
        raise Unclear(
            f"Give a whole number from {least:,} to {most:,}.",
            f"{least:,}～{most:,} の整数を入力してください。",
        )
    return value


def composed(text: str) -> str:
    """macOS may store ゲ as ケ and a mark, which would match no word of ours."""
    return unicodedata.normalize("NFC", text)


def one_line(text: str, limit: int = MAX_NAME_CHARS) -> str:
    return _BREAKS.sub(" ", composed(text.strip()[:limit])[:limit]).strip()


def quoted(texts: Iterable[str]) -> str:
    """A short list of a file's own words, for a note or a question."""
    distinct = list(dict.fromkeys(one_line(text, MAX_QUOTED_CHARS) for text in texts))
    shown = ", ".join(f"“{text}”" for text in distinct[:MAX_QUOTED])
    return shown + (f" (+{len(distinct) - MAX_QUOTED})" if len(distinct) > MAX_QUOTED else "")


class Ids:
    """Gives each name an id of its own."""

    def __init__(self) -> None:
        self._given: set[str] = set()

    def of(self, name: str) -> str:
        stem = candidate = one_line(name, MAX_ID_CHARS) or "unnamed"
        count = 1
        while candidate in self._given:
            count += 1
            candidate = f"{stem}-{count}"
        self._given.add(candidate)
        return candidate
