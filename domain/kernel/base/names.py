"""Finds what a typed name was meant to be, so that a near miss is understood or refused with a suggestion."""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.values import folded
from ransen.domain.kernel.base.wording import Message, message

# Ids alone, or each id with the other names that people know it by.
Candidates = Iterable[str] | Mapping[str, Iterable[str]]

DID_YOU_MEAN = Words("Did you mean `{meant}`?", "`{meant}` のことですか？")
# How alike two spellings must be, from 0 to 1, for one to be suggested in place of the other.
SIMILAR = 0.75
_SEPARATORS = re.compile(r"[\s_\-・]+")


class Spellings:
    """Ids by every way of writing them: in any letter case, width or spacing, or as one of their names."""

    def __init__(self, names: Candidates = ()) -> None:
        self._ids: dict[str, list[str]] = {}
        for identity in names:
            self.add(identity, names[identity] if isinstance(names, Mapping) else ())

    def add(self, identity: str, other_names: Iterable[str] = ()) -> None:
        for spelling in {plain_spelling(name) for name in (identity, *other_names) if name}:
            if identity not in (ids := self._ids.setdefault(spelling, [])):
                ids.append(identity)

    def understood(self, typed: str) -> str | None:
        ids = self._ids.get(plain_spelling(typed), [])
        if typed in ids:
            return typed
        return ids[0] if len(ids) == 1 else None

    def suggested(self, typed: str, similarity: float = SIMILAR) -> str | None:
        plain = plain_spelling(typed)
        if plain in self._ids:
            return typed if typed in self._ids[plain] else self._ids[plain][0]
        closest = get_close_matches(plain, self._ids, n=1, cutoff=similarity)
        return self._ids[closest[0]][0] if closest else None


def understood(typed: str, names: Candidates) -> str | None:
    """The id that `typed` can only mean: the id or one of its names, in any letter case, width or spacing."""
    return Spellings(names).understood(typed)


def suggested(typed: str, names: Candidates) -> str | None:
    """The id most likely meant, allowing for a typing error too. Pass only ids that the reader may see."""
    return Spellings(names).suggested(typed)


def did_you_mean(typed: str, names: Candidates) -> Message | None:
    """The sentence that ends a refusal of `typed`, if some id is close to it."""
    meant = suggested(typed, names)
    return None if meant is None or meant == typed else message(DID_YOU_MEAN, meant=meant)


def plain_spelling(name: str) -> str:
    return _SEPARATORS.sub("", folded(name))
