"""Works out who acts in a line, and every command that the line could be."""

from collections.abc import Sequence

from ransen.domain.chat.grammar.filling import Fields, Reading, fill, verbs_in
from ransen.domain.chat.grammar.lexicon import Kind, Lexicon, Lexicons, spelled
from ransen.domain.chat.grammar.naming import SELF, Speaker
from ransen.domain.chat.grammar.scanning import Role, Word, scan
from ransen.domain.chat.grammar.tokens import NOT_UNDERSTOOD, Line
from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.engine.admission import NOT_YOUR_COMBATANT

# With more actors to choose from than this, a line must name its own.
MAX_ACTORS = 25
MAX_HINTED_SPELLINGS = 2000

NOBODY_TO_COMMAND = NotAllowed.declare(
    "forbidden",
    "Your seat commands nobody in this fight. The GM can hand a combatant over.",
    "この戦闘に、この席が担当する参加者はいません。GM が担当を変更できます。",
)
NAME_THE_ACTOR = Refusal.declare(
    "incomplete_line",
    "Begin the line with the name of whoever acts.",
    "行動する者の名前を、行の先頭に書いてください。",
)
_NO_VERB = Words("Say what to do.", "何をするかも書いてください。")
_A_CELL = Words("A cell is its column and row, as in 3,4.", "マスは「3,4」のように、列と行で書きます。")


def readings_of(speaker: Speaker, line: Line, more: Sequence[Lexicon] = ()) -> list[Reading]:
    """The least strained first. Raises `Refusal` if there is none."""
    likely = speaker.likely_actors()
    first = likely[0] if likely else None
    lexicons = [*speaker.lexicons(first), *more]
    words = scan(line, speaker.grammar, lexicons)
    at = actor_at(speaker, words)
    actors = likely if at is None else _commanded(speaker, words[at])
    found: list[Reading] = []
    stuck: Word | None = None
    for actor in actors[:MAX_ACTORS] or (None,):
        own = words if actor == first else scan(line, speaker.grammar, [*speaker.lexicons(actor), *more])
        named = own[at] if at is not None and at < len(own) and _names(own[at], actor) else None
        for verb, rest in verbs_in(speaker, own):
            given: Fields = {"actor": actor} if verb.has_actor else {}
            if verb.has_actor and actor is None:
                raise NOBODY_TO_COMMAND()
            if verb.has_actor and len(actors) > MAX_ACTORS:
                raise NAME_THE_ACTOR()
            if named is not None and (verb.has_actor or Kind.WHO not in verb.by_kind):
                rest = [each for each in rest if each is not named]
            filled = fill(speaker, verb, given, rest)
            if isinstance(filled, Word):
                stuck = stuck if stuck and stuck.meanings else filled
            else:
                found += filled
    if not found:
        raise _not_understood(line, words, stuck, lexicons)
    return sorted(found, key=lambda reading: reading.strain)


def actor_at(speaker: Speaker, words: Sequence[Word]) -> int | None:
    """The place of the word that names the actor: `actor=`, a name with が, は or で, or a name that leads.

    A player's `goblin attack` has its target first, as Japanese does.
    """
    for at, word in enumerate(words):
        if word.role is Role.SUBJECT and _is_a_name(word):
            return at
        if word.role is Role.OWNER and _is_a_name(word) and any(map(_is_a_verb, words[at + 1 : at + 2])):
            return at  # ガントの攻撃
        if word.field is not None and spelled(word.field) == "actor":
            return at
    if not words or words[0].role or words[0].field or not _is_a_name(words[0]):
        return None
    seats = speaker.fight.record.seats
    is_a_target = not speaker.is_gm and not any(each.value in seats for each in words[0].meanings)
    return None if is_a_target and not any(map(combatants_in, words[1:])) else 0


def combatants_in(word: Word) -> list[str]:
    return [each.value for each in word.meanings if each.kind is Kind.WHO]


def _is_a_name(word: Word) -> bool:
    return bool(word.meanings) and all(it.kind is Kind.WHO and it.group != SELF for it in word.meanings)


def _is_a_verb(word: Word) -> bool:
    return any(each.kind is Kind.VERB for each in word.meanings)


def _names(word: Word, actor: str | None) -> bool:
    return actor in combatants_in(word)


def _commanded(speaker: Speaker, word: Word) -> list[str]:
    if not (named := combatants_in(word)):
        raise NOT_UNDERSTOOD(word=word.typed, hint=None)
    if not (own := [each for each in named if each in speaker.commands]):
        raise NOT_YOUR_COMBATANT(actor=named[0])
    return own


def _not_understood(line: Line, words: Sequence[Word], stuck: Word | None, lexicons: Lexicons) -> Refusal:
    if stuck is None and (stuck := next((each for each in words if not each.meanings), None)) is None:
        return NOT_UNDERSTOOD(word=line.text, hint=_NO_VERB)
    if stuck.meanings or stuck.field:
        return NOT_UNDERSTOOD(word=f"{stuck.field}={stuck.typed}" if stuck.field else stuck.typed, hint=None)
    if any(it.kind is Kind.VERB and it.value == "Move" for each in words for it in each.meanings):
        return NOT_UNDERSTOOD(word=stuck.typed, hint=_A_CELL)
    near = [key for each in lexicons for key in each.whole if abs(len(key) - len(stuck.typed)) <= 2]
    return NOT_UNDERSTOOD(word=stuck.typed, hint=did_you_mean(stuck.typed, near[:MAX_HINTED_SPELLINGS]))
