"""Respells the names in a sheet, command or content entry, so that a near miss cannot change a result.

Many fields take any text, such as an element or an item, and the rules then compare it exactly. So `Physical`
is respelled as `physical`, and `physcal` is refused with that suggestion.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.names import SIMILAR, Candidates, Spellings, plain_spelling
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.wording import Reason

S = TypeVar("S", bound=Struct)

# A name of the table's own must pass, so only a very close one is taken for a slip.
VERY_SIMILAR = 0.85
_DIGITS = re.compile(r"\d+")

NEAR_MISS = Refusal.declare(
    "near_miss",
    "`{field}` has '{typed}', which the rules would not match with `{meant}`. Write `{meant}`, "
    "or if something else is meant, a name that differs more.",
    "`{field}` の「{typed}」は、`{meant}` とは別のものとして扱われてしまいます。`{meant}` と書くか、"
    "別のものであれば紛らわしくない名前にしてください。",
)
MISSPELT_ELEMENT = Refusal.declare(
    "near_miss",
    "`{field}` has '{typed}'. Did you mean `{meant}`? If it is an element of your own, "
    "first add the tag element:{typed} to the content's `tags`.",
    "`{field}` の「{typed}」は `{meant}` のことですか？ 独自の属性であれば、"
    "先にデータの `tags` に element:{typed} を追加してください。",
)
NO_SUCH_ENTRY = Refusal.declare(
    "unknown_content",
    "`{field}` has '{typed}', which the content lacks. Did you mean `{meant}`?",
    "`{field}` の「{typed}」はデータにありません。`{meant}` のことですか？",
)
NAMED_TWICE = Refusal.declare(
    "near_miss",
    "`{field}` has `{meant}` twice, once as '{typed}'. Keep one.",
    "`{field}` に `{meant}` が二つあります（一つは「{typed}」）。どちらかを削除してください。",
)

# Given a field and a name in it, the name to put there.
Respell = Callable[[str, str], str]


@dataclass(frozen=True)
class Vocabulary:
    """The `names` that some `fields` refer to. A field holds one name, a list of them, or a map by name.

    `prefixed` is a field and a prefix after which it holds such a name, as the stat `skill:tactics` does.
    With `short_words`, one wrong letter or two swapped ones make a slip too, however short the name is.
    """

    fields: tuple[str, ...]
    names: Candidates = ()
    prefixed: tuple[str, str] | None = None
    similarity: float = VERY_SIMILAR
    refusal: Reason[Refusal] = NEAR_MISS
    short_words: bool = False

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.names)

    def slip_for(self, typed: str) -> str | None:
        """Two names that differ only in a number, such as `orc-1` and `orc-2`, are both meant."""
        meant = self.spellings.suggested(typed, self.similarity)
        if meant is None and self.short_words:
            meant = next((each for each in self.names if _one_slip_apart(plain_spelling(typed), each)), None)
        return None if meant is None or _DIGITS.sub("", meant) == _DIGITS.sub("", typed) else meant


def _one_slip_apart(typed: str, name: str) -> bool:
    """Another first letter makes another word, such as `gold` beside `cold`."""
    if len(typed) != len(name) or not name.isascii():
        return False
    wrong = [place for place, letter in enumerate(typed) if letter != name[place]]
    if len(wrong) == 1:
        return wrong[0] > 0
    return len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(typed) == sorted(name)


def entries_only(fields: tuple[str, ...], names: Candidates) -> Vocabulary:
    """For fields that take no name of the table's own, so that a looser likeness earns a suggestion."""
    return Vocabulary(fields, names, similarity=SIMILAR, refusal=NO_SUCH_ENTRY)


class Respeller:
    """A name that no vocabulary has is spelled as it first was, in `in_use` or earlier in the same value."""

    def __init__(self, vocabularies: Iterable[Vocabulary], in_use: Sequence[Struct] = ()) -> None:
        self._by_field: dict[str, Vocabulary] = {}
        self._prefixed: dict[str, tuple[str, Vocabulary]] = {}
        for vocabulary in vocabularies:
            self._by_field |= dict.fromkeys(vocabulary.fields, vocabulary)
            if vocabulary.prefixed is not None:
                self._prefixed[vocabulary.prefixed[0]] = (vocabulary.prefixed[1], vocabulary)
        self.fields = frozenset((*self._by_field, *self._prefixed))
        self._in_use = in_use
        self._own_names: dict[tuple[str, ...], Spellings] = {}
        self._settled: dict[tuple[str, str], str] = {}
        self._refuses = True

    def checked(self, value: S) -> S:
        """Raises `Refusal` for a name that looks like a slip."""
        return with_names(value, self.fields, self.name)

    def understood(self, value: S) -> S:
        """For what is already stored, and so cannot be refused."""
        self._refuses = False
        return self.checked(value)

    def name(self, field: str, typed: str) -> str:
        """The spelling to put in that field."""
        if (field, typed) not in self._settled:
            prefix, vocabulary = self._prefixed.get(field, ("", None))
            if vocabulary is None or not typed.startswith(prefix):
                prefix, vocabulary = "", self._by_field.get(field)
            name = typed.removeprefix(prefix)
            self._settled[field, typed] = prefix + self._in(vocabulary, field, name) if vocabulary else typed
        return self._settled[field, typed]

    def _in(self, vocabulary: Vocabulary, field: str, typed: str) -> str:
        if (known := vocabulary.spellings.understood(typed)) is not None:
            return known
        if self._refuses and (meant := vocabulary.slip_for(typed)) is not None:
            raise vocabulary.refusal(field=field, typed=typed, meant=meant)
        if vocabulary.fields not in self._own_names:
            used = (name for each in self._in_use for name in names_in(each, vocabulary.fields))
            self._own_names[vocabulary.fields] = Spellings(used)
        own_names = self._own_names[vocabulary.fields]
        name = own_names.understood(typed) or typed
        own_names.add(name)
        return name


def names_in(value: Struct, fields: Iterable[str]) -> list[str]:
    """Every name in those fields, at any depth."""
    found: dict[str, str] = {}
    with_names(value, frozenset(fields), lambda _field, name: found.setdefault(name, name))
    return list(found)


def with_names(value: S, fields: frozenset[str], respell: Respell) -> S:
    """A copy with each name in those fields respelled, at any depth. It is `value` itself if none changes."""
    changes = {}
    for field in value.__struct_fields__:
        held = getattr(value, field)
        if held and (new := _within(held, field, fields, respell)) is not held:
            changes[field] = new
    return replace(value, **changes) if changes else value


def _within(held: Any, field: str, fields: frozenset[str], respell: Respell) -> Any:
    new: Any
    if isinstance(held, Struct):
        return with_names(held, fields, respell)
    if field == "arguments":
        # A template's parameter counts as the field that it is named after.
        new = {name: _within(each, name, fields, respell) for name, each in held.items()}
        return held if new == held else new
    if isinstance(held, tuple) and held and (field in fields or isinstance(held[0], Struct)):
        new = tuple([_within(each, field, fields, respell) for each in held])
        return held if all(a is b for a, b in zip(new, held, strict=True)) else new
    if field not in fields:
        return held
    if type(held) is str:  # An enum's value is a `str` too, but has been checked already.
        return held if (new := respell(field, held)) == held else new
    if not isinstance(held, Mapping):
        return held
    new = {}
    for typed, value in held.items():
        if (name := respell(field, typed)) != typed and (name in held or name in new):
            raise NAMED_TWICE(field=field, typed=typed, meant=name)
        new[name] = value
    return held if new == held else new
