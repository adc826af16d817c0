"""What typed words can mean, looked up by a whole spelling or by its beginning."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from ransen.domain.kernel.base.names import plain_spelling

# Nobody types more of a name than this, so a lookup need not try longer pieces of a line.
MAX_SPELLING = 64
# Marks that set a word off and are no part of it. A question mark is not one: a question is no order.
PUNCTUATION = "!.:;'‘’“”()[]<>「」『』【】《》〈〉→…~〜"
_MARK = f"[{re.escape(PUNCTUATION)}]"
# Between two digits a mark stays, so that `imp 1.2` is not the twelfth imp.
_MARKS = re.compile(f"^/|(?<![0-9]){_MARK}|{_MARK}(?![0-9])")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}


class Kind(Enum):
    VERB = auto()
    WHO = auto()
    THING = auto()
    CELL = auto()
    NUMBER = auto()
    FLAG = auto()
    ENUM = auto()
    TEXT = auto()


class Meaning(NamedTuple):
    """`group` is the list that a thing is in, such as `spells`."""

    kind: Kind
    value: Any
    group: str = ""


class Spelling(NamedTuple):
    """A beginning of `least` characters is enough. A `partial` spelling gives way to any whole one."""

    text: str
    meaning: Meaning
    least: int = 1
    partial: bool = False


@lru_cache(maxsize=8192)
def spelled(text: str) -> str:
    """What is left to compare, without letter case, width, spacing or punctuation."""
    return _MARKS.sub("", plain_spelling(text))


def in_hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def whole_words(meaning: Meaning, words: Iterable[str], partial: bool = False) -> Iterator[Spelling]:
    """Spellings that cannot be cut short."""
    return (Spelling(word, meaning, len(spelled(word)), partial) for word in words)


def spellings_of(meaning: Meaning, names: Iterable[str]) -> Iterator[Spelling]:
    """Each name, its hiragana, and what is left from each later word: `archer` for the Goblin Archer."""
    for name in names:
        yield Spelling(name, meaning)
        if not name.isascii() and (unconverted := in_hiragana(name)) != name:
            yield Spelling(unconverted, meaning, 2, partial=True)
        words = name.replace("・", " ").split()[:8]
        for start in range(1, len(words)):
            yield Spelling(" ".join(words[start:]), meaning, 3, partial=True)


class Lexicon:
    def __init__(self, spellings: Iterable[Spelling]) -> None:
        self.whole: dict[str, dict[Meaning, None]] = {}
        self._begun: dict[str, list[Spelling]] = {}
        for spelling in spellings:
            if key := spelled(spelling.text):
                self._begun.setdefault(key, []).append(spelling)
                if not spelling.partial:
                    self.whole.setdefault(key, {})[spelling.meaning] = None
        self.keys = sorted(self._begun)

    def continues(self, key: str) -> bool:
        at = bisect_left(self.keys, key)
        return at < len(self.keys) and self.keys[at].startswith(key)

    def beginning_with(self, key: str, ending: str = "") -> Iterator[Meaning]:
        for at in range(bisect_left(self.keys, key), len(self.keys)):
            if not (whole := self.keys[at]).startswith(key):
                return
            if whole.endswith(ending):
                for spelling in self._begun[whole]:
                    if len(key) >= spelling.least:
                        yield spelling.meaning


Lexicons = Sequence[Lexicon]


def exactly(lexicons: Lexicons, key: str) -> tuple[Meaning, ...]:
    found: dict[Meaning, None] = {}
    for lexicon in lexicons:
        if key in lexicon.whole:
            found |= lexicon.whole[key]
    return tuple(found)


def meanings_of(lexicons: Lexicons, key: str) -> tuple[Meaning, ...]:
    """A whole spelling comes before any that only begins so."""
    return exactly(lexicons, key) or beginning_with(lexicons, key)


def beginning_with(lexicons: Lexicons, key: str, ending: str = "") -> tuple[Meaning, ...]:
    return tuple(dict.fromkeys(it for lexicon in lexicons for it in lexicon.beginning_with(key, ending)))
