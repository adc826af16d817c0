"""Decides what a typed line is: a roll, a request for help, an answer or a command. If unsure, it asks."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.chat import telling
from ransen.domain.chat.choosing import choose, may_lack_something
from ransen.domain.chat.commands import NOTHING_ASKED, command_of, decoded
from ransen.domain.chat.grammar.everyday import AGREEING, ASKING_FOR_HELP, ASKING_FOR_STATUS, DECLINING
from ransen.domain.chat.grammar.filling import NO, YES, Fields
from ransen.domain.chat.grammar.lexicon import Kind, spelled
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.readings import MAX_ACTORS, actor_at, combatants_in, readings_of
from ransen.domain.chat.grammar.scanning import scan
from ransen.domain.chat.grammar.tokens import Line
from ransen.domain.chat.grammar.writing import fields_of
from ransen.domain.chat.offered import help_for, offered_names, offers_to
from ransen.domain.chat.replies import Remark
from ransen.domain.explain.plain_text import one_line
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.dice.notation import is_a_roll
from ransen.domain.kernel.engine.admission import SPECTATOR
from ransen.domain.kernel.engine.context import SenderRole
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.prompts import ROLL, Ending
from ransen.domain.kernel.log.decide import AnyCommand

MAX_NAME_WORDS = 8
QUICK_READINGS = 8
# A line is read once for each combatant who might be its actor.
QUICK_CHARACTERS = 400
_HELP, _STATUS, _AGREEING, _DECLINING = (
    frozenset(map(spelled, words))
    for words in (ASKING_FOR_HELP, ASKING_FOR_STATUS, (*YES, *AGREEING), (*NO, *DECLINING))
)
_ROLLING = ("roll", "r", "ロール")


class Order(Struct, frozen=True):
    """With `roll`, the command's `difference` is 1 or -1, to be multiplied by that commit's total."""

    command: AnyCommand
    roll: int | None = None


def interpret(
    speaker: Speaker, text: str, language: Language, quickly: bool = False
) -> Order | Remark | None:
    """Raises `Refusal`. A command with only one reading is not tried here: deciding it will refuse it.

    With `quickly`, it gives None for a line that would need the legal actions, or many tries.
    """
    try:
        return _interpret(speaker, Line(one_line(text).strip()), language, quickly)
    except Refusal as refusal:
        fight = speaker.fight
        refusal.names = FightNames(speaker.ruleset, fight.play, fight.record, speaker.is_gm)
        raise


def needs_no_actor(speaker: Speaker, text: str) -> bool:
    """Whether the line is a roll, or asks for help or the state of play."""
    return _is_a_roll(speaker, text) or is_a_question(text)


def is_a_question(text: str) -> bool:
    return _is_one_of(spelled(text), _HELP | _STATUS)


def _is_one_of(key: str, phrases: frozenset[str]) -> bool:
    return (key.rstrip("?") or key[:1]) in phrases


def _is_a_roll(speaker: Speaker, text: str) -> bool:
    """`d1 attack imp` is no roll of one die, where someone is called d1."""
    first, *more = text.split(maxsplit=1) or [""]
    return is_a_roll(text) and not (more and spelled(first) in speaker.roster.whole)


def actors_named(speaker: Speaker, text: str) -> list[str]:
    """Whom the line itself names as its actor, whoever commands them."""
    words = scan(Line(one_line(text).strip()), speaker.grammar, speaker.lexicons(None))
    at = actor_at(speaker, words)
    return [] if at is None else combatants_in(words[at])


def _interpret(speaker: Speaker, line: Line, language: Language, quickly: bool) -> Order | Remark | None:
    if roll := _roll(speaker, line):
        return Order(roll)
    if _is_among(speaker, line, _STATUS):
        return Remark(telling.status(speaker, language))
    if _is_among(speaker, line, _HELP):
        return None if quickly else _help(speaker, line, language)
    if answer := _short_answer(speaker, line):
        return Order(answer)
    if speaker.context.sender.role is SenderRole.SPECTATOR:
        raise SPECTATOR()
    if quickly and len(line.text) * min(len(speaker.likely_actors()), MAX_ACTORS) > QUICK_CHARACTERS:
        return None
    try:
        readings = readings_of(speaker, line)
    except Refusal as refusal:
        if refusal.code != "not_understood":
            raise
        if quickly:
            return None
        if line.tokens and line.tokens[0].key in _HELP:
            return _help(speaker, line, language)
        offered = offered_names(speaker, offers_to(speaker, _actors(speaker, line.text)))
        readings = readings_of(speaker, line, [offered])
    if len(readings) == 1 and not may_lack_something(readings[0]):
        return Order(command_of(speaker, readings[0], line), line.roll)
    if quickly and (len(readings) > QUICK_READINGS or any(map(may_lack_something, readings))):
        return None
    chosen = choose(speaker, line, readings, language)
    return chosen if isinstance(chosen, Remark) else Order(chosen, line.roll)


def _actors(speaker: Speaker, text: str) -> list[str]:
    return [
        each for each in actors_named(speaker, text) if each in speaker.commands
    ] or speaker.likely_actors()


def _roll(speaker: Speaker, line: Line) -> AnyCommand | None:
    """A name may come first, and then labels the roll."""
    text, name = line.text, ""
    if not _is_a_roll(speaker, text):
        first = line.tokens[0] if len(line.tokens) > 1 else None
        if first is None or not is_a_roll(text := text[first.end :].strip()):
            return None
        if first.key not in _ROLLING:
            if first.key not in speaker.roster.whole:
                return None
            name = speaker.combatants[next(iter(speaker.roster.whole[first.key])).value].name
    fields: Fields = {"type": "RollDice", "formula": text, "label": name}
    if line.faces is not None:
        fields |= {"formula": text[: line.faces_at - len(line.text)].strip(), "faces": line.faces}
    return decoded(speaker, fields)


def _is_among(speaker: Speaker, line: Line, phrases: frozenset[str]) -> bool:
    """Whether the line is one of these, perhaps after a name."""
    keys = [each.key for each in line.tokens if each.key and each.field is None]
    return len(keys) == len(line.tokens) and any(
        _is_one_of("".join(keys[start:]), phrases) and _is_only_a_name(speaker, line, start)
        for start in range(min(len(keys), MAX_NAME_WORDS + 1))
    )


def _help(speaker: Speaker, line: Line, language: Language) -> Remark:
    remark = help_for(speaker, language, _actors(speaker, line.text))
    return replace(remark, text=f"{telling.situation(speaker, language)[0]}\n{remark.text}")


def _short_answer(speaker: Speaker, line: Line) -> AnyCommand | None:
    """Yes, no, or the faces that a prompt waits for."""
    faces: Sequence[int] | None = None
    if line.faces is not None and _is_only_a_name(speaker, line, len(line.tokens)):
        faces = line.faces
    elif speaker.prompt and speaker.prompt.kind == ROLL and line.faces is None:
        numbers = [it.literal.value for it in line.tokens if it.literal and it.literal.kind is Kind.NUMBER]
        faces = numbers if len(numbers) == len(line.tokens) else None
    if faces:
        return decoded(speaker, {"type": "SupplyDice", "prompt": _prompt_id(speaker, line), "faces": faces})
    if line.tokens and line.tokens[-1].key.endswith("?"):
        return None
    for yes, always, when_asked in ((True, YES, _AGREEING), (False, NO, _DECLINING)):
        if _is_among(speaker, line, when_asked if speaker.prompt else always):
            return _answer(speaker, line, yes)
    return None


def _is_only_a_name(speaker: Speaker, line: Line, count: int) -> bool:
    """Whether the first `count` tokens are nothing but one combatant's name, if there are any."""
    if not count:
        return True
    words = scan(Line(line.text[: line.tokens[count - 1].end]), speaker.grammar, [speaker.roster])
    return len(words) == 1 and bool(words[0].meanings)


def _prompt_id(speaker: Speaker, line: Line) -> str:
    if speaker.prompt is None:
        raise NOTHING_ASKED()
    return line.prompt or speaker.prompt.id


def _answer(speaker: Speaker, line: Line, yes: bool) -> AnyCommand:
    """The prompt's first way to agree, or to decline. One who is named must be the one asked."""
    prompt_id, answers = _prompt_id(speaker, line), telling.answers(speaker)
    fitting = [each for each in answers if (getattr(each, "ending", None) is Ending.DECLINED) != yes]
    if not fitting:
        raise NOTHING_ASKED()
    fields, named = fields_of(fitting[0]), actors_named(speaker, line.text)
    actor = fields["actor"] if not named or fields["actor"] in named else named[0]
    return decoded(speaker, fields | {"actor": actor, "prompt": prompt_id, "faces": line.faces})
