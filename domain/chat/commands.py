"""Makes a reading into a command, through the same decoder and checks as one sent in JSON."""

import msgspec

from ransen.domain.chat.grammar.filling import Fields, Reading
from ransen.domain.chat.grammar.lexicon import Kind
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.tokens import NOT_UNDERSTOOD, Line
from ransen.domain.kernel.base.causes import cause_of
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.prompts import Answer
from ransen.domain.kernel.log.decide import AnyCommand, check

# Everyone reads a ruling's reason, and the line itself could hold a secret number.
NO_REASON_GIVEN = "—"

INCOMPLETE = Refusal.declare(
    "incomplete_line",
    "'{verb:term}' also needs: {fields:term}.",
    "「{verb:term}」には、次も必要です：{fields:term}。",
)
BAD_VALUE = Refusal.declare(
    "not_understood", "That line has a value that cannot be used: {cause}", "使えない値があります：{cause}"
)
NOTHING_ASKED = Refusal.declare(
    "no_such_prompt",
    "Nobody is being asked anything just now. The dice for an action go at the end of its own line.",
    "今は、返答を待っている確認はありません。行動の出目は、その行動の行の末尾に書きます。",
)
DICE_TO_TYPE = Refusal.declare(
    "dice_needed",
    "Roll {count}D{sides} for {purpose:term}, and send the line again with this at its end: dice {faces}",
    "{purpose:term}の {count}D{sides} を振り、行の末尾に出目を付けてもう一度送ってください：出目 {faces}",
)
REASON_TO_TYPE = Refusal.declare(
    "bad_claim",
    "A claimed modifier needs a reason after //, as in: // from behind",
    "修正の自己申告には、// の後に理由が必要です（例：// 背後から）。",
)

_encode = msgspec.json.Encoder().encode


def command_of(speaker: Speaker, reading: Reading, line: Line) -> AnyCommand:
    """Raises `Refusal`."""
    verb, fields = reading.verb, {"type": reading.verb.tag, **reading.fields}
    if line.faces is not None:
        fields["faces"] = line.faces
    if verb.has_prompt or line.prompt:
        fields |= _prompt(speaker, reading, line)
    if "modifiers" in fields:
        fields |= _modifiers(speaker, fields.pop("modifiers"), line.comment)
    for slot in verb.by_kind.get(Kind.TEXT, ()):
        if line.comment or (slot.required and slot.name == "reason"):
            fields.setdefault(slot.name, line.comment or NO_REASON_GIVEN)
    if line.roll is not None:
        if not verb.sign or "difference" in fields:
            raise NOT_UNDERSTOOD(word=f"#{line.roll}", hint=None)
        fields["difference"] = 1  # It is multiplied by the roll's total, which only the log has.
    if verb.sign and "difference" in fields:
        fields["difference"] = verb.sign * abs(fields["difference"])
    if missing := tuple(name for name in verb.required if name not in fields):
        raise INCOMPLETE(verb=verb.tag, fields=missing)
    return decoded(speaker, fields)


def decoded(speaker: Speaker, fields: Fields) -> AnyCommand:
    try:
        return speaker.ruleset.codec.command(_encode(fields))
    except msgspec.ValidationError as error:
        raise BAD_VALUE(cause=cause_of(error)) from None


def refusal_of(speaker: Speaker, command: AnyCommand) -> Refusal | None:
    """A command that reads the table or the past cannot be judged here, and passes."""
    try:
        if not command.needs and not command.looks_back():
            check(speaker.ruleset, speaker.fight, command, speaker.context)
    except Refusal as refusal:
        return refusal
    return None


def worded_for_typing(refusal: Refusal, command: AnyCommand) -> Refusal:
    """The rules ask for physical dice by a field's name, and a typist needs to know what to type."""
    if (roll := refusal.roll) is None or refusal.code != DICE_TO_TYPE.code:
        return refusal
    faces = " ".join([*map(str, command.faces or ()), *"NNNNNN"[: roll.count]])
    worded = DICE_TO_TYPE(count=roll.count, sides=roll.sides, purpose=roll.purpose, faces=faces)
    worded.roll, worded.names = roll, refusal.names
    return worded


def _prompt(speaker: Speaker, reading: Reading, line: Line) -> Fields:
    verb, prompt = reading.verb, speaker.prompt
    if not verb.has_prompt:
        raise NOT_UNDERSTOOD(word=f"#{line.prompt}", hint=None)
    only_answers = issubclass(verb.command, Answer) or not verb.has_actor
    if line.prompt is not None:
        return {"prompt": line.prompt}
    if prompt is not None and (only_answers or verb.tag in prompt.options):
        return {"prompt": prompt.id}
    if only_answers:
        raise NOTHING_ASKED()
    return {}


def _modifiers(speaker: Speaker, modifiers: list[Fields], reason: str) -> Fields:
    """The GM gives a modifier. A player claims one, with its reason."""
    if speaker.is_gm:
        return {"modifiers": [each | {"source": reason} if reason else each for each in modifiers]}
    if not reason:
        raise REASON_TO_TYPE()
    return {"claims": [each | {"reason": reason} for each in modifiers]}
