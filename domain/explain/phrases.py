"""Parses the glossary's phrases once, and fills them in from events. `Glossary` describes the syntax."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from msgspec import Struct

from ransen.domain.explain.field_writers import Writer, field_types, is_optional, item_type, writer_for
from ransen.domain.explain.inferring import INFERRED, Inferred
from ransen.domain.explain.reading import Fields
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.engine.messages import Message
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log import catalogue

_SLOT = re.compile(r"\{([?!*~]?)([\w./]*)(?:[:=]([^{}]*))?\}")
_LITERALS = {None: "null", True: "true", False: "false"}

Path = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Guard:
    """A `{?field}` or `{!field}` in a phrase: the sentence is kept only if it holds.

    A null in a field that is not `optional` means that the value was concealed. `holds` then returns None.
    """

    path: Path
    wanted: bool
    equals: str | None
    optional: bool

    def holds(self, fields: Fields) -> bool | None:
        value = value_at(fields, self.path)
        if value is None and not self.optional and self.equals != "null":
            return None
        if self.equals is None:
            return bool(value) == self.wanted
        text = _LITERALS[value] if value is None or isinstance(value, bool) else str(value)
        return (text == self.equals) == self.wanted


@dataclass(frozen=True, slots=True)
class Slot:
    """A `{field}` in a phrase. In `{field/part}`, `part` is the field that has that combatant's part."""

    path: Path
    write: Writer
    part: str = ""

    def text(self, voice: Voice, fields: Fields) -> str:
        """Empty if there is nothing to write."""
        if (value := value_at(fields, self.path)) in (None, "", []):
            return ""
        part = value_at(fields, tuple(self.part.split("."))) if self.part else None
        return self.write(voice, value) if part is None else voice.name_with_part(value, part)


@dataclass(slots=True)
class Sentence:
    parts: list[str | Slot] = field(default_factory=list)
    guards: list[Guard] = field(default_factory=list)
    repeated: str | None = None
    detail: bool = False

    def write(self, voice: Voice, event: Fields, texts: list[str]) -> None:
        """Add the sentence to `texts`: once, once for each item if it is `repeated`, or not at all."""
        scopes = (event,) if self.repeated is None else [{**event, **it} for it in event[self.repeated] or ()]
        for fields in scopes:
            for guard in self.guards:
                if not guard.holds(fields):
                    break
            else:
                if text := self._filled(voice, fields):
                    texts.append(text)

    def _filled(self, voice: Voice, fields: Fields) -> str | None:
        pieces = []
        for part in self.parts:
            if isinstance(part, str):
                pieces.append(part)
            elif text := part.text(voice, fields):
                pieces.append(text)
            else:
                return None
        return "".join(pieces)


def value_at(fields: Fields, path: Path) -> Any:
    if len(path) == 1:
        return fields.get(path[0])
    value: Any = fields
    for name in path:
        value = None if value is None else value.get(name)
    return value


def parse(phrase: str, kind: type[Struct]) -> Sentence:
    """Raises KeyError if the phrase names a field that the event does not have."""
    sentence, scopes, end = Sentence(), [kind], 0
    if repeat := re.search(r"\{\*(\w+)\}", phrase):
        sentence.repeated = repeat[1]
        scopes.insert(0, item_type(field_types(kind)[repeat[1]]))
    for slot in _SLOT.finditer(phrase):
        name, _, part = slot[2].partition("/")
        mark, path, argument = slot[1], tuple(name.split(".")), slot[3]
        sentence.parts.append(phrase[end : slot.start()])
        end = slot.end()
        if mark == "~":
            sentence.detail = True
        elif mark in ("?", "!"):
            optional = is_optional(_owner(scopes, path), path[-1])
            sentence.guards.append(Guard(path, mark == "?", argument, optional))
        elif not mark:
            if part:
                _owner(scopes, tuple(part.split(".")))
            sentence.parts.append(
                Slot(path, writer_for(_owner(scopes, path), path[-1], argument or ""), part)
            )
    sentence.parts = [part for part in (*sentence.parts, phrase[end:]) if part]
    return sentence


def _owner(scopes: Sequence[type[Struct]], path: Path) -> type[Struct]:
    """The struct that has the last field of a path."""
    owner = next((scope for scope in scopes if path[0] in field_types(scope)), scopes[-1])
    for name in path[:-1]:
        owner = Inferred if name == INFERRED else field_types(owner)[name]
    if path[-1] not in field_types(owner):
        raise KeyError(f"{owner.__name__} has no field {path[-1]!r}")
    return owner


@cache
def event_types(ruleset: Ruleset) -> dict[str, type[Message]]:
    return {kind.tag(): kind for kind in (*catalogue.EVENTS, *ruleset.types.events)}


@cache
def sentences_of(ruleset: Ruleset, language: Language, tag: str) -> tuple[Sentence, ...]:
    phrases = glossary_of(ruleset).phrases.get(tag, ())
    return tuple(parse(language.of(words), event_types(ruleset)[tag]) for words in phrases)


@cache
def _telling(
    ruleset: Ruleset, language: Language, tag: str, details: bool
) -> tuple[tuple[Sentence, ...], tuple[str, ...]]:
    """The sentences to try for a type of event, and its fields that say whom it is about."""
    wanted = tuple(each for each in sentences_of(ruleset, language, tag) if details or not each.detail)
    return wanted, plan_of(event_types(ruleset)[tag]).subjects if wanted else ()


def tell(voice: Voice, event: Fields, details: bool) -> str:
    """Empty if the event has nothing to say to this reader."""
    sentences, subjects = _telling(voice.ruleset, voice.language, event["type"], details)
    if not sentences:
        return ""
    # The actor's sheet names the feats that changed its roll, even in an event about its target.
    voice = voice.about([event[name] for name in (*subjects, "actor") if event.get(name) is not None])
    texts: list[str] = []
    for sentence in sentences:
        sentence.write(voice, event, texts)
    return texts[0] if len(texts) == 1 else voice.language.prose(texts)
