"""Groups a line's tokens into words, each with all that it could mean."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from ransen.domain.chat.grammar.everyday import ENDINGS, FILLERS, REQUEST
from ransen.domain.chat.grammar.lexicon import (
    MAX_SPELLING,
    Kind,
    Lexicons,
    Meaning,
    beginning_with,
    exactly,
    meanings_of,
    spelled,
)
from ransen.domain.chat.grammar.tokens import MAX_TOKENS, Line, Token, number_of
from ransen.domain.chat.grammar.verbs import Grammar
from ransen.domain.kernel.base.refusal import Refusal


class Role(Enum):
    """What a particle or a preposition says of a name."""

    SUBJECT = auto()
    OBJECT = auto()
    OWNER = auto()


_PARTICLES = (
    dict.fromkeys("がはで", Role.SUBJECT) | dict.fromkeys("をにへと", Role.OBJECT) | {"の": Role.OWNER}
)
_PARTICLE = re.compile(f"[{''.join(_PARTICLES)}]")
_ENDING = re.compile("|".join(ENDINGS))
_FILLERS = FILLERS | frozenset(ENDINGS)
_MODIFIER = re.compile(r"(.*[^+-])([+-][0-9]{1,6})")
_LETTERED = re.compile(r"(.+?)([0-9]+|[a-z])")
MODIFIER = "modifier"
MAX_NUMBERING = 3
# Of all a line's words together. The work of reading it grows with their number.
MAX_MEANINGS = 1200

TOO_VAGUE = Refusal.declare(
    "incomplete_line",
    "That line could mean too many things. Use fewer words, and more of each name.",
    "その行は候補が多すぎます。語を減らし、名前を長めに書いてください。",
)


class Word(NamedTuple):
    """A word with no `meanings` is unknown. `field` is given as in `rank=2`."""

    typed: str
    meanings: tuple[Meaning, ...]
    role: Role | None = None
    field: str | None = None


def scan(line: Line, grammar: Grammar, lexicons: Lexicons) -> list[Word]:
    """The longest run of tokens that is a name is one word, so names need no quotes."""
    words: list[Word] = []
    meanings = 0
    for word in _words(line, grammar, lexicons):
        meanings += len(word.meanings)
        if meanings > MAX_MEANINGS or len(words) >= MAX_TOKENS:
            raise TOO_VAGUE()
        if word.meanings or word.role is None:
            words.append(word)
        elif words:
            words[-1] = words[-1]._replace(role=word.role)
    return words


def _words(line: Line, grammar: Grammar, lexicons: Lexicons) -> Iterator[Word]:
    """A particle that stands alone comes as a word with only a role."""
    tokens, at = _cut_at_names(line.tokens, lexicons), 0
    while at < len(tokens):
        token = tokens[at]
        if token.field or token.quoted or (token.literal and _longest(tokens, at, lexicons)[0] == 1):
            yield _alone(token, lexicons)
            at += 1
            continue
        count, key = _longest(tokens, at, lexicons)
        last, at = tokens[at + count - 1], at + count
        if count == 1 and key in _PARTICLES:
            yield Word(key, (), _PARTICLES[key])
        elif count == 1 and key in _FILLERS and not exactly(lexicons, key):
            continue
        elif key and (meanings := meanings_of(lexicons, key)):
            yield Word(token.typed, meanings)
            if meanings[0].kind is Kind.VERB and grammar.verbs[meanings[0].value].says_the_rest:
                if rest := line.text[last.end :].strip():
                    yield Word(rest, (Meaning(Kind.TEXT, rest),))
                return
        else:
            yield from _unlisted(token, grammar, lexicons)
    if tokens and tokens[-1].key.endswith(REQUEST) and not (tokens[-1].field or tokens[-1].quoted):
        yield Word(REQUEST, ())


def _cut_at_names(tokens: list[Token], lexicons: Lexicons) -> list[Token]:
    """A name with a space in it may touch a particle at either end, as in `ミラがMarsh impを攻撃`."""
    cut = tokens[:1]
    for right in tokens[1:]:
        left = cut[-1]
        tail, head = _PARTICLE.split(left.key)[-1], _PARTICLE.split(right.key)[0]
        is_plain = not (left.field or left.quoted or right.field or right.quoted)
        if is_plain and tail and head and any(each.continues(tail + head) for each in lexicons):
            cut[-1:] = [*_in_two(left, len(left.key) - len(tail)), *_in_two(right, len(head))]
        else:
            cut.append(right)
    return cut


def _in_two(token: Token, at: int) -> list[Token]:
    halves = token.key[:at], token.key[at:]
    return [Token(each, each, token.end) for each in halves] if all(halves) else [token]


def _longest(tokens: list[Token], at: int, lexicons: Lexicons) -> tuple[int, str]:
    best = 1, tokens[at].key
    if not (key := best[1]):
        return best
    for count, token in enumerate(tokens[at + 1 : at + 12], 2):
        key += token.key
        if token.field or not token.key:
            break
        if not any(each.continues(key) for each in lexicons):
            return (count, key[:-1]) if token.key[1:] and _without_s(key, lexicons) else best
        # A number or a small word after a name only belongs to it if it completes it.
        small = token.literal or token.key in _FILLERS or token.key in _PARTICLES
        if (exactly if small else meanings_of)(lexicons, key) and token.typed[0] not in "+-":
            best = count, key
    return best


def _alone(token: Token, lexicons: Lexicons) -> Word:
    meanings = meanings_of(lexicons, token.key) if token.key and not token.literal else ()
    if token.literal:
        meanings = (token.literal,)
    elif same := tuple(each for each in meanings if each.value == token.typed):
        meanings = same
    return Word(token.typed, meanings, field=token.field)


def _unlisted(token: Token, grammar: Grammar, lexicons: Lexicons) -> Iterable[Word]:
    """`accuracy+2`, `hp-5`, a short form such as `gobB`, an ending in s, or Japanese without spaces."""
    if found := _MODIFIER.fullmatch(token.typed):
        name, amount = spelled(found[1]), (number_of(found[2]),)
        if stats := exactly([grammar.stats], name):
            return [Word(token.typed, amount, field=f"{MODIFIER} {stats[0].value}")]
        if name in ("hp", "mp"):
            return [Word(found[1], exactly(lexicons, name)), Word(found[2], amount)]
    if meanings := _lettered(token.key, lexicons) or _without_s(token.key, lexicons):
        return [Word(token.typed, meanings)]
    return [Word(token.typed, ())] if token.key.isascii() else _unspaced(token.key, lexicons)


def _lettered(key: str, lexicons: Lexicons) -> tuple[Meaning, ...]:
    found = _LETTERED.fullmatch(key) if len(key) <= MAX_SPELLING else None
    if found is None or (found[1].isascii() and found[2].isalpha()):  # That would forgive too many typos.
        return ()
    return tuple(each for each in beginning_with(lexicons, found[1], found[2]) if each.kind is Kind.WHO)


def _without_s(key: str, lexicons: Lexicons) -> tuple[Meaning, ...]:
    """`attacks`, or `crab's`."""
    stem = key.removesuffix("s")
    if stem in (key, ""):
        return ()
    return exactly(lexicons, stem) or beginning_with(lexicons, stem, ending=stem)


def _longest_cut(key: str, lexicons: Lexicons) -> int:
    """No word at the start of `key` is longer than this: a name's beginning, and a number after it."""
    most, known = min(len(key), MAX_SPELLING), 0
    while known < most and any(each.continues(key[: known + 1]) for each in lexicons):
        known += 1
    return known and min(known + MAX_NUMBERING, most)


def _unspaced(key: str, lexicons: Lexicons) -> Iterator[Word]:
    """Only a whole name, or a beginning that ends at a particle, an ending or the end, is cut off."""
    unread = key
    while key:
        for cut in range(_longest_cut(key, lexicons), 0, -1):
            head, role = key[:cut], _PARTICLES.get(key[cut : cut + 1])
            meanings = exactly(lexicons, head)
            ending = _ENDING.match(key, cut)
            if not meanings and (role or ending or cut == len(key)) and head not in _FILLERS:
                meanings = beginning_with(lexicons, head) or _lettered(head, lexicons)
            if meanings:
                yield Word(head, meanings)
                unread = key = key[cut:]
                if role and not ending:
                    yield Word(key[0], (), role)
                    unread = key = key[1:]
                break
        else:
            if ending := _ENDING.match(key):
                key = key[ending.end() :]
            elif role := _PARTICLES.get(key[0]):
                yield Word(key[0], (), role)
                key = key[1:]
            else:
                yield Word(unread, ())
                return
