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
_SEPARATORS = re.compile(r"[\s_\-・]+")
_TYPO_SIMILARITY = 0.75


def understood(typed: str, names: Candidates) -> str | None:
    """The id that `typed` can only mean: the id or one of its names, in any letter case, width or spacing."""
    spellings = _spellings(names)
    ids = spellings.get(_plain(typed), [])
    if typed in ids:
        return typed
    return ids[0] if len(ids) == 1 else None


def suggested(typed: str, names: Candidates) -> str | None:
    """The id that was most likely meant, allowing for a typing error too. Pass only ids the reader may see."""
    spellings = _spellings(names)
    plain = _plain(typed)
    if plain in spellings:
        return typed if typed in spellings[plain] else spellings[plain][0]
    closest = get_close_matches(plain, spellings, n=1, cutoff=_TYPO_SIMILARITY)
    return spellings[closest[0]][0] if closest else None


def did_you_mean(typed: str, names: Candidates) -> Message | None:
    """The sentence that ends a refusal of `typed`, if some id is close to it."""
    meant = suggested(typed, names)
    return None if meant is None or meant == typed else message(DID_YOU_MEAN, meant=meant)


def _spellings(names: Candidates) -> dict[str, list[str]]:
    """Maps each plain spelling to the ids that it stands for."""
    others = names if isinstance(names, Mapping) else dict.fromkeys(names, ())
    spellings: dict[str, list[str]] = {}
    for identity, aliases in others.items():
        for spelling in {_plain(name) for name in (identity, *aliases) if name}:
            spellings.setdefault(spelling, []).append(identity)
    return spellings


def _plain(name: str) -> str:
    return _SEPARATORS.sub("", folded(name))
