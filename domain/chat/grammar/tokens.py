"""Cuts a line into tokens, and sets aside what belongs to the line as a whole."""

import re
from typing import NamedTuple

import msgspec

from ransen.domain.chat.grammar.lexicon import PUNCTUATION, Kind, Meaning, spelled
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal

MAX_LINE = 500
MAX_TOKENS = 100
# The group of a number that was typed with its sign.
SIGNED = "signed"

NOT_UNDERSTOOD = Refusal.declare(
    "not_understood",
    "'{word}' is not understood here. {hint} Type `help` to see what you can do.",
    "「{word}」が分かりません。{hint}できることは「ヘルプ」で確認できます。",
)

# Each character keeps its place, so that free text can be cut from the line as it was typed.
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x2212: 0x2D, 0x3001: 0x2C, 0x3002: 0x20}
_TOKEN = re.compile(
    r"""
      (?P<comment>//.*)
    | \#(?P<prompt>p[0-9]{1,10}(?:\.[0-9]{1,4})?)
    | \#(?P<roll>[0-9]{1,9})(?![0-9])
    | (?:dice|faces|出目)[ :=]*(?P<faces>[0-9]{1,4}(?:[ ,]+[0-9]{1,4})*)\s*(?=$|//|\#p)
    | (?:(?P<field>[^\s=,"]{1,40})=)?
      (?: (?P<quoted>"(?:[^"\\]|\\.)*")
        | [(\[]?\s*(?P<x>-?[0-9]{1,3})\s*,\s*(?P<y>-?[0-9]{1,3})(?![0-9])\s*[)\]]?
        | (?P<points>[0-9]{1,7})(?:点の?|(?=ダメージ|回復))
        | (?P<word>(?:[^\s,/]|/(?!/))  # Japanese has no space before a cell or an amount.
            (?: (?! (?:(?<=[^ -~])|[(\[]) -?[0-9]{1,3}\s*,\s*-?[0-9]{1,3} (?![0-9]|\s*,\s*[0-9])
                  | (?<=[にをへ]) [0-9]{1,7} (?:点|ダメージ|回復) )
                (?:[^\s,/]|/(?!/)) )* ) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,7}")
_JAPANESE = re.compile("[\u3041-\u30ff\u4e00-\u9fff\uff66-\uff9f]")


def language_of(text: str) -> Language | None:
    """Japanese if the line has any. A line without could be anyone's."""
    return Language.JA if _JAPANESE.search(text) else None


def number_of(typed: str) -> Meaning:
    return Meaning(Kind.NUMBER, int(typed), SIGNED if typed[0] in "+-" else "")


class Token(NamedTuple):
    """`key` is its plain spelling, and `end` where it ends in the line. `literal` is a number or a cell."""

    typed: str
    key: str
    end: int
    field: str | None = None
    literal: Meaning | None = None
    quoted: bool = False


class Line:
    """`prompt` is from `#p12`, `roll` from `#12`, `faces` from `dice 3 4`, and `comment` follows `//`."""

    __slots__ = ("comment", "faces", "faces_at", "prompt", "roll", "text", "tokens")

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens: list[Token] = []
        self.comment = ""
        self.prompt: str | None = None
        self.roll: int | None = None
        self.faces: tuple[int, ...] | None = None
        self.faces_at = len(text)
        for found in _TOKEN.finditer(text if text.isascii() else text.translate(_NARROW)):
            if found["word"] and not found["word"].strip(PUNCTUATION) and not found["field"]:
                continue
            if found["word"] or found["points"] or found["quoted"] or found["x"]:
                self.tokens.append(self._token(found))
            elif found["comment"]:
                self.comment = text[found.start() + 2 :].strip()
            elif found["prompt"]:
                self.prompt = found["prompt"].lower()
            elif found["roll"]:
                self.roll = int(found["roll"])
            else:
                self.faces_at = found.start()
                self.faces = tuple(map(int, re.findall("[0-9]+", found["faces"])))
        if len(self.tokens) > MAX_TOKENS:
            raise NOT_UNDERSTOOD(word=self.tokens[MAX_TOKENS].typed, hint=None)

    def _token(self, found: re.Match[str]) -> Token:
        field, end = found["field"], found.end()
        if word := found["word"] or found["points"]:
            number = _NUMBER.fullmatch(word.rstrip("!."))
            return Token(word, spelled(word), end, field, number_of(number[0]) if number else None)
        if found["x"]:
            return Token(
                found[0].strip(), "", end, field, Meaning(Kind.CELL, (int(found["x"]), int(found["y"])))
            )
        inner = self.text[found.start("quoted") + 1 : end - 1]
        try:
            text = msgspec.json.decode(f'"{inner}"', type=str)
        except ValueError:
            raise NOT_UNDERSTOOD(word=inner, hint=None) from None
        return Token(text, spelled(text), end, field, quoted=True)
