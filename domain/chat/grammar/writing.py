"""Writes a command as a line that reads back as that command."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from ransen.domain.chat.grammar.filling import Fields
from ransen.domain.chat.grammar.lexicon import Kind, exactly, spelled
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.verbs import Slot, without_articles
from ransen.domain.explain.voice import NUMBERED_PART
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.names import FightNames

_PLAIN_ID = re.compile(r"[A-Za-z][A-Za-z0-9_~-]*")
_PLAIN_NAME = re.compile(r"[^\W\d][\w ・()（）'-]{0,39}")


def fields_of(command: Command[Any]) -> Fields:
    """Those that are not at their defaults, with its `type`."""
    fields: Fields = msgspec.to_builtins(command)
    return fields


class Writer:
    def __init__(self, speaker: Speaker, language: Language) -> None:
        self._speaker, self._language = speaker, language
        fight = speaker.fight
        self.names = FightNames(speaker.ruleset, fight.play, fight.record, speaker.is_gm, guarded=False)

    def verb(self, tag: str) -> str:
        """Its term, unless that could be read as another verb."""
        grammar = self._speaker.grammar
        term = without_articles(self.names.term(tag, self._language))
        verbs = [
            it for it in exactly([grammar.actions, grammar.rulings], spelled(term)) if it.kind is Kind.VERB
        ]
        return term.lower() if len(verbs) == 1 else tag

    def actor(self, combatant_id: str) -> str:
        """The name, or `actor=ID` where the name would not do."""
        name, grammar = self.names.who(combatant_id), self._speaker.grammar
        meanings = exactly([self._speaker.roster, grammar.actions, grammar.rulings], spelled(name))
        return (
            name if len(meanings) == 1 and _PLAIN_NAME.fullmatch(name) else f"actor={_quoted(combatant_id)}"
        )

    def words(self, fields: Fields, aimed_at: Sequence[str] = ()) -> list[str]:
        """The verb and what follows it, by name. Two things may share a name, so this can be ambiguous.

        Where the fields leave the target open, `aimed_at` says whose part they name.
        """
        words = [self.verb(fields["type"])]
        for slot, value in self._values(fields):
            if slot.kind is Kind.WHO:
                words.append(self.names.who(value))
            elif slot.kind is Kind.THING:
                targets = (fields.get("target"), *fields.get("targets", ()), *aimed_at)
                owners = targets if slot.name == "part" else (fields.get("actor"),)
                name = self.names.name(value, self._language, tuple(filter(None, owners)))
                is_numbered = slot.name == "part" and name.isdecimal()
                words.append(self._language.of(NUMBERED_PART).format(number=name) if is_numbered else name)
            elif slot.kind is Kind.ENUM or value is True:
                words.append(self.names.term(slot.name if value is True else value, self._language))
            elif slot.kind is Kind.FLAG or (slot.kind is Kind.NUMBER and not slot.required):
                words.append(f"{self.names.term(slot.name, self._language)}={_exact(slot, value)}")
            else:
                words.append(value if slot.kind is Kind.TEXT else _exact(slot, value))
        return words

    def line(self, fields: Fields, exact: bool = False) -> str:
        """An `exact` line gives each field by name and id, so nothing in it can be mistaken."""
        if not exact:
            words = self.words(fields)
        elif self._speaker.grammar.verbs[fields["type"]].says_the_rest:
            words = [fields["type"], *(value for it, value in self._values(fields) if it.kind is Kind.TEXT)]
        else:
            named = (f"{slot.name}={_exact(slot, value)}" for slot, value in self._values(fields))
            words = [self.verb(fields["type"]), *named]
        actor = [self.actor(fields["actor"])] if "actor" in fields else []
        return " ".join([*actor, *words, *([f"#{fields['prompt']}"] if "prompt" in fields else [])])

    def _values(self, fields: Fields) -> Iterator[tuple[Slot, Any]]:
        """Things first, then combatants, and a target's part after its target."""
        slots = [it for it in self._speaker.grammar.verbs[fields["type"]].slots.values() if it.name in fields]
        for slot in sorted(slots, key=lambda slot: (slot.name == "part", slot.kind is not Kind.THING)):
            for value in fields[slot.name] if slot.many else (fields[slot.name],):
                if value is not None:
                    yield slot, value["id"] if isinstance(value, dict) else value


def _exact(slot: Slot, value: Any) -> str:
    match slot.kind:
        case Kind.CELL:
            return f"{value[0]},{value[1]}"
        case Kind.FLAG:
            return "yes" if value else "no"
        case Kind.NUMBER:
            return str(value)
    return _quoted(value)


def _quoted(text: str) -> str:
    return text if _PLAIN_ID.fullmatch(text) else msgspec.json.encode(text).decode()
