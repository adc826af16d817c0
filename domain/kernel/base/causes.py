"""Words the error of a decoder or of a struct's `validate` in both languages, for a refusal to quote."""

import re
from typing import NamedTuple

from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.invalid import InvalidValue
from ransen.domain.kernel.base.values import LINES, ONE_LINE

BAD_VALUE = re.compile(r"Invalid (?:enum )?value '?(.*?)'?", re.DOTALL)
BAD_FIELD = re.compile(r"Object contains unknown field `(.*)`", re.DOTALL)
_COMPLAINT = re.compile(r"(?P<cause>.*?)(?: - at (?P<key>`key` in )?`(?P<path>\$[^`]*)`)?", re.DOTALL)
_WRONG_TYPE = re.compile(r"Expected `([^`]*)`, got `([^`]*)`")

_PLAINER = {
    f"Expected `str` matching regex {ONE_LINE!r}": Words(
        "Expected one line of text, with no control character",
        "制御文字を含まない 1 行の文字列にしてください",
    ),
    f"Expected `str` matching regex {LINES!r}": Words(
        "Expected no control character but tabs and newlines", "タブと改行のほかに、制御文字は使えません"
    ),
    "Input data was truncated": Words(
        "The JSON is empty, or ends too soon", "JSON が空か、途中で終わっています"
    ),
}
_JAPANESE = {
    BAD_VALUE.pattern: r"「\1」は使えません",
    BAD_FIELD.pattern: r"`\1` という項目はありません",
    r"Object missing required field `(.*)`": r"`\1` を指定してください",
    r"Expected `\w+` >= (\S+)": r"\1 以上にしてください",
    r"Expected `\w+` <= (\S+)": r"\1 以下にしてください",
    r"Expected `\w+` > (\S+)": r"\1 より大きい数にしてください",
    r"Expected `\w+` < (\S+)": r"\1 未満にしてください",
    r"Expected `str` of length >= (\d+)": r"\1 文字以上にしてください",
    r"Expected `str` of length <= (\d+)": r"\1 文字以内にしてください",
    r"Expected `\w+` of (?:length >=|at least length) (\d+).*": r"\1 個以上にしてください",
    r"Expected `\w+` of (?:length <=|at most length) (\d+).*": r"\1 個までにしてください",
    r"Expected `array` of length (\d+).*": r"値を \1 個にしてください",
    r"(?:Number|Integer value) out of range": "数が大きすぎます",
    r"JSON is malformed: .*\(byte (\d+)\)": r"JSON の \1 バイト目の書き方が正しくありません",
    r"maximum recursion depth exceeded.*": "入れ子が深すぎます",
}
_ANY_OTHER = "値の形式が正しくありません"
_TYPES = {
    "str": "文字列",
    "int": "整数",
    "float": "小数",
    "bool": "真偽値",
    "array": "配列",
    "object": "オブジェクト",
    "null": "`null`",
}


class Complaint(NamedTuple):
    """`path` is where the fault is, such as `$.weapons[0]`. `own` is set if one of our checks found it."""

    cause: Words
    path: str | None
    place: Words | None
    own: InvalidValue | None


def complaint_of(error: Exception) -> Complaint:
    found = _COMPLAINT.fullmatch(str(error))
    assert found is not None
    text, path = found["cause"], found["path"]
    place = Words(f" - at {found['key'] or ''}`{path}`", f"（場所：`{path}`）") if path else None
    own = next((each for each in (error, error.__cause__) if isinstance(each, InvalidValue)), None)
    if own is not None:
        cause = own.words
    elif type(error.__cause__) is ValueError:
        # Another package's ruleset wrote this check in English only. That says more than a stock phrase.
        cause = Words(text)
    else:
        cause = _PLAINER.get(text) or Words(text, _in_japanese(text))
    return Complaint(cause, path, place, own)


def cause_of(error: Exception) -> Words:
    """What is wrong and where. Quote this in a refusal, and never `str(error)`, which is English only."""
    cause, _, place, _ = complaint_of(error)
    place = place or Words("")
    return Words(cause.en + place.en, Language.JA.of(cause) + place.ja)


def _in_japanese(text: str) -> str:
    if types := _WRONG_TYPE.fullmatch(text):
        wanted = [_TYPES.get(each, f"`{each}`") for each in types[1].split(" | ") if each != "null"]
        return f"{_TYPES.get(types[2], types[2])}ではなく、{'か'.join(wanted) or '`null`'}にしてください"
    for english, japanese in _JAPANESE.items():
        if found := re.fullmatch(english, text, re.DOTALL):
            return found.expand(japanese)
    return _ANY_OTHER
