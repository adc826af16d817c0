"""An ability that is being read from text: its fields so far, and an account of what they were read from."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any

from ransen.domain.kernel.base.glossary import Words

MAX_TEXT_CHARS = 2000

Json = dict[str, Any]

_DASHES = re.compile(r"[−–—―‐]|ー(?=[0-9])")
_CONTROLS = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


@dataclass
class AbilityDraft:
    """`fields` and `effects` are as in an entry of the table's content."""

    name: str
    text: str
    fields: Json = field(default_factory=dict)
    effects: list[Json] = field(default_factory=list)
    understood: list[Words] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def set(self, en: str, ja: str, **fields: Any) -> None:
        self.fields |= fields
        self.understood.append(Words(en, ja))

    def add_effect(self, en: str, ja: str, **effect: Any) -> None:
        self.effects.append({name: value for name, value in effect.items() if value is not None})
        self.understood.append(Words(en, ja))


def normal(text: str) -> str:
    """With half-width digits, letters and brackets, and one kind of minus. Japanese words are unchanged."""
    return _DASHES.sub("-", unicodedata.normalize("NFKC", text)).strip()


def storable(text: str) -> str:
    return _CONTROLS.sub(" ", text.replace("\r\n", "\n").strip()[:MAX_TEXT_CHARS])
