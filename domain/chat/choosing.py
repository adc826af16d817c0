"""Picks among the readings of a line by what is legal, fills in what it left out, or asks."""

from collections.abc import Iterator
from math import dist

from ransen.domain.chat.commands import command_of, refusal_of
from ransen.domain.chat.grammar.filling import TOWARDS, Fields, Reading
from ransen.domain.chat.grammar.lexicon import Kind
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.tokens import Line
from ransen.domain.chat.grammar.writing import fields_of
from ransen.domain.chat.offered import choices_of, offers_to, variants
from ransen.domain.chat.replies import Remark
from ransen.domain.kernel.base.glossary import Language, Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.footprints import Footprint, gap, on_map
from ransen.domain.kernel.log.decide import AnyCommand

_AIMS = frozenset({"target", "targets", "to", "at", "path"})
MAX_ASKED = 6
MAX_NEAREST = 3

NOBODY_IN_REACH = Refusal.declare(
    "incomplete_line",
    "'{verb:term}' needs a target, and none is in reach now.",
    "「{verb:term}」には対象が必要ですが、今届く相手はいません。",
)
_WHICH = Words("Which do you mean? {lines}", "どれですか？ {lines}")
_THIS = Words("Do you mean this? {lines}", "これですか？ {lines}")
_WHERE = Words(
    "Where? Add a cell as column,row: {lines}", "どこですか？ マスを「列,行」で書いてください：{lines}"
)


def may_lack_something(reading: Reading) -> bool:
    slots = reading.verb.slots
    unaimed = not _AIMS.isdisjoint(slots) and _AIMS.isdisjoint(reading.fields)
    return reading.verb.has_actor and (unaimed or bool(reading.missing))


def choose(speaker: Speaker, line: Line, readings: list[Reading], language: Language) -> AnyCommand | Remark:
    """The rules narrow the readings down. They may settle who acts and on which foe, but not what is used."""
    if moves := [each for each in readings if TOWARDS in each.fields]:
        return _asking(speaker, language, _WHERE, _nearest(speaker, line, moves[0]))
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
    return _asking(speaker, language, _WHERE if needs_a_cell else _WHICH if commands[1:] else _THIS, commands)


def _asking(speaker: Speaker, language: Language, question: Words, commands: list[AnyCommand]) -> Remark:
    choices = choices_of(speaker, language, map(fields_of, commands))
    lines = " / ".join([each.text for each in choices[:MAX_ASKED]] + ["…"] * (len(choices) > MAX_ASKED))
    return Remark(language.of(question).format(lines=lines), choices)


def _nearest(speaker: Speaker, line: Line, reading: Reading) -> list[AnyCommand]:
    """The legal moves that end nearest to the combatant that the line named."""
    fields = dict(reading.fields)
    goal, actor = speaker.combatants[fields.pop(TOWARDS)].footprint, speaker.combatants[fields["actor"]]
    offers = offers_to(speaker, [actor.id])
    ranked = sorted(
        (gap(Footprint(cell, actor.footprint.size), goal), place, dist(cell, actor.position), cell)
        for place, offer in enumerate(offers)
        if offer.command.tag() == reading.verb.tag and _agrees(fields_of(offer.command), reading)
        for cell in offer.cells
        if on_map(speaker.fight.play.map, Footprint(cell, actor.footprint.size))
    )
    ways = [
        fields_of(offers[place].command) | fields | {"to": cell} for _, place, _, cell in ranked[:MAX_NEAREST]
    ]
    commands = [command_of(speaker, reading._replace(fields=each), line) for each in ways]
    if not commands:
        standing = command_of(speaker, reading._replace(fields=fields | {"to": goal.position}), line)
        raise refusal_of(speaker, standing) or NOBODY_IN_REACH(verb=reading.verb.tag)
    return commands


def _agrees(offered: Fields, reading: Reading) -> bool:
    return all(offered.get(name, it) == it for name, it in reading.fields.items() if isinstance(it, str))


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
                if _agrees(fields, reading):
                    added = {name: value for name, value in fields.items() if name in wanted}
                    try:
                        command = command_of(speaker, reading._replace(fields=added | reading.fields), line)
                    except Refusal:
                        continue
                    if refusal_of(speaker, command) is None:
                        yield command
