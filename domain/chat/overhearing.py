"""Tells commands from talk, for a dice bot that hears a whole chat and is not told who speaks."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from ransen.domain.chat.grammar.everyday import ASKING_FOR_HELP, ASKING_FOR_STATUS
from ransen.domain.chat.grammar.lexicon import Kind, in_hiragana
from ransen.domain.chat.grammar.naming import Speaker
from ransen.domain.chat.grammar.scanning import scan
from ransen.domain.chat.grammar.tokens import Line
from ransen.domain.chat.grammar.verbs import ALIASES, grammar_of, names_of
from ransen.domain.kernel.base.values import folded
from ransen.domain.kernel.dice import notation
from ransen.domain.kernel.engine.ruleset import Ruleset

# A line that begins `rs ` is always a command. After `rs.`, dots stand for spaces.
_PREFIX = r"rs[.:\s]"
_ANSWERS = ("yes", "no", "dice", "はい", "いいえ", "出目", "help", "ヘルプ")
_SPECIAL = re.compile(r"[\\^$.*+?()\[\]{}|/]")


def without_prefix(text: str) -> tuple[str, bool]:
    """The line, and whether it had the prefix."""
    if not re.match(_PREFIX, start := folded(text[:3])):
        return text, False
    return (re.sub(r"\.(?![0-9]+$)", " ", text[3:]) if start == "rs." else text[3:]), True


def command_pattern(rulesets: Iterable[Ruleset], names: Sequence[str]) -> str:
    """A regular expression, for JavaScript or Java, that finds the lines which a chat should pass on.

    A chat reads it once, and a line such as `Mira fireball 4,1` is known only by its name. So until the
    players' `names` are known, every line is asked for.
    """
    if not names:
        return r"^\S"
    short = [name[: 3 if name.isascii() else 2] for name in names]
    starts = _either(
        [
            *(each for each in ASKING_FOR_HELP if each != "?"),
            *ASKING_FOR_STATUS,
            *short,
            *map(in_hiragana, short),
        ]
    )
    verbs = _verbs(tuple(rulesets))
    return f"^(?:{notation.BEGINNING}|{_PREFIX}|{starts}|.{{0,80}}?{verbs})"


def has_a_verb(ruleset: Ruleset, text: str) -> bool:
    return re.search(_verbs((ruleset,)), folded(text), re.IGNORECASE) is not None


def lacks_only_its_actor(speaker: Speaker, text: str) -> bool:
    """Whether every word is known, and one is a verb that was typed whole."""
    if not has_a_verb(speaker.ruleset, text):
        return False
    words = scan(Line(text), speaker.grammar, speaker.lexicons(None))
    return all(each.meanings for each in words) and any(
        it.kind is Kind.VERB for each in words for it in each.meanings
    )


@cache
def _verbs(rulesets: tuple[Ruleset, ...]) -> str:
    """The first word of each English verb, and each half of a Japanese one."""
    words = set(_ANSWERS)
    for ruleset in rulesets:
        for tag, verb in grammar_of(ruleset).verbs.items():
            for name in () if verb.command.gm_only else (*names_of(ruleset, tag)[1:], *ALIASES.get(tag, ())):
                words.update(name.lower().split()[:1] if name.isascii() else re.split("を|から", name))
    english, japanese = (
        [each for each in sorted(words) if each.isascii() is wanted] for wanted in (True, False)
    )
    return rf"(?:\b{_either(english)}\b|{_either(japanese)})"


def _either(words: Iterable[str]) -> str:
    return "(?:{})".format("|".join(_SPECIAL.sub(r"\\\g<0>", each) for each in dict.fromkeys(words) if each))
