"""Picks among the readings of a line by what is legal, fills in what it left out, or asks."""

from collections.abc import Iterator

from ransen.domain.chat.commands import command_of, refusal_of
from ransen.domain.chat.grammar.filling import Reading
from ransen.domain.chat.grammar.lexicon import Kind
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.tokens import Line
from ransen.domain.chat.grammar.writing import fields_of
from ransen.domain.chat.offered import choices_of, offers_to, variants
from ransen.domain.chat.replies import Remark
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.log.decide import AnyCommand

_AIMS = frozenset({"target", "targets", "to", "at", "path"})
MAX_ASKED = 6

NOBODY_IN_REACH = Refusal.declare(
    "incomplete_line",
    "'{verb:term}' needs a target, and none is in reach now.",
    "「{verb:term}」には対象が必要ですが、今届く相手はいません。",
)
_WHICH = Words("Which do you mean? {lines}", "どれですか？ {lines}")
_WHERE = Words(
    "Where? Add a cell as column,row: {lines}", "どこですか？ マスを「列,行」で書いてください：{lines}"
)


def may_lack_something(reading: Reading) -> bool:
    slots = reading.verb.slots
    unaimed = not _AIMS.isdisjoint(slots) and _AIMS.isdisjoint(reading.fields)
    return reading.verb.has_actor and (unaimed or bool(reading.missing))


def choose(speaker: Speaker, line: Line, readings: list[Reading], language: Language) -> AnyCommand | Remark:
    """The rules narrow the readings down. They may settle who acts and on which foe, but not what is used."""
    refusals: list[Refusal] = []
    legal: dict[AnyCommand, Reading] = {}
    least = readings[0].strain
    for reading in readings:
        if reading.strain > least + 1 or (legal and reading.strain > next(iter(legal.values())).strain):
            break
        try:
            command = command_of(speaker, reading, line)
            if refusal := refusal_of(speaker, command):
                raise refusal
            legal.setdefault(command, reading)
        except Refusal as refusal:
            refusals.append(refusal)
    closest = [each for each in readings if each.strain == least]
    commands = list(legal) or list(dict.fromkeys(_completed(speaker, line, closest)))
    if not commands:
        raise _no_target(closest[0], refusals[0])
    needs_a_cell = not legal and any(getattr(commands[0], name, None) for name in ("to", "at"))
    needs_a_cell &= all(_AIMS.isdisjoint(each.fields) for each in closest)
    is_plain = bool(legal) or not (needs_a_cell or _aims_at_an_ally(speaker, commands[0]))
    if len(commands) == 1 and is_plain and len({_intent(speaker, it) for it in closest}) == 1:
        return commands[0]
    choices = choices_of(speaker, language, map(fields_of, commands))
    lines = " / ".join([each.text for each in choices[:MAX_ASKED]] + ["…"] * (len(choices) > MAX_ASKED))
    return Remark(language.of(_WHERE if needs_a_cell else _WHICH).format(lines=lines), choices)


def _no_target(reading: Reading, refusal: Refusal) -> Refusal:
    """Where the rules ask for the field by its name, no target was named and none is in reach."""
    lacks_one = _AIMS.isdisjoint(reading.fields) and "`target" in refusal.message.words.en
    return NOBODY_IN_REACH(verb=reading.verb.tag) if lacks_one else refusal


def _aims_at_an_ally(speaker: Speaker, command: AnyCommand) -> bool:
    """An ally is never taken as a target that the line did not name."""
    fields = fields_of(command)
    actor = speaker.combatants[fields["actor"]]
    targets = [
        speaker.combatants.get(each) for each in (fields.get("target", ""), *fields.get("targets", ()))
    ]
    return any(each is not None and each is not actor and each.side is actor.side for each in targets)


def _intent(speaker: Speaker, reading: Reading) -> frozenset[object]:
    """The things that a reading names, and the sides of those that it is aimed at."""
    found = set[object]()
    for name, given in reading.fields.items():
        slot = reading.verb.slots.get(name)
        if slot is not None and slot.kind in (Kind.THING, Kind.WHO):
            ids = [it["id"] if isinstance(it, dict) else it for it in (given if slot.many else [given])]
            aimed = slot.kind is Kind.WHO
            found.update(
                speaker.combatants[it].side if aimed and it in speaker.combatants else it for it in ids
            )
    return frozenset(found)


def _completed(speaker: Speaker, line: Line, readings: list[Reading]) -> Iterator[AnyCommand]:
    """The legal commands that supply what the line left out: its target, its cell, or a required field."""
    for reading in filter(may_lack_something, readings):
        wanted = set(reading.missing) | (_AIMS if _AIMS.isdisjoint(reading.fields) else set())
        if not any(name in reading.fields for name in reading.verb.slots if name not in _AIMS):
            wanted.add("ability")
        for offer in offers_to(speaker, [reading.fields["actor"]]):
            for fields in variants(offer) if offer.command.tag() == reading.verb.tag else ():
                if all(
                    fields.get(name, value) == value
                    for name, value in reading.fields.items()
                    if isinstance(value, str)
                ):
                    added = {name: value for name, value in fields.items() if name in wanted}
                    try:
                        command = command_of(speaker, reading._replace(fields=added | reading.fields), line)
                    except Refusal:
                        continue
                    if refusal_of(speaker, command) is None:
                        yield command
