"""Every event, command and rule of every ruleset can be told in both languages."""

import ast
import re
import sys
from enum import Enum
from pathlib import Path

import pytest

from ransen.domain.explain.field_writers import field_types, item_type
from ransen.domain.explain.phrases import event_types, parse
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.log import catalogue
from ransen.domain.kernel.words import SHARED
from ransen.domain.rulesets import RULESETS

JAPANESE = re.compile("[ぁ-んァ-ヶ一-龠]")

pytestmark = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def source_nodes(ruleset):
    package = Path(sys.modules[ruleset.types.play.__module__].__file__).parents[1]
    return [node for path in package.rglob("*.py") for node in ast.walk(ast.parse(path.read_text("utf-8")))]


def test_every_event_has_phrases_that_fit_its_fields(ruleset):
    phrases, faults = glossary_of(ruleset).phrases, []
    assert sorted(event_types(ruleset).keys() ^ phrases.keys()) == []
    for tag, kind in event_types(ruleset).items():
        for text in (language.of(words) for words in phrases[tag] for language in Language):
            try:
                leftovers = [
                    part for part in parse(text, kind).parts if isinstance(part, str) and "{" in part
                ]
            except KeyError as error:
                leftovers = [error]
            faults += [(tag, text, each) for each in leftovers]
    assert faults == []


def test_a_phrase_names_the_same_fields_in_both_languages(ruleset):
    def slots(text):
        return set(re.findall(r"\{[^}]*\}", text))

    phrases = [words for sentences in glossary_of(ruleset).phrases.values() for words in sentences]
    assert [words for words in phrases if slots(words.en) != slots(words.ja)] == []


def test_every_rule_that_the_code_cites_has_a_gist_in_both_languages(ruleset):
    strings = {node.value for node in source_nodes(ruleset) if isinstance(node, ast.Constant)}
    cited = {text for text in strings if isinstance(text, str) and re.fullmatch(r"[ES]\d{1,2}", text)}
    rules = glossary_of(ruleset).rules
    assert cited and sorted(cited - rules.keys()) == []
    gists = [clause.gist for clauses in rules.values() for clause in clauses]
    assert [gist for gist in gists if not gist.en or not JAPANESE.search(gist.ja)] == []


def test_every_command_stat_reaction_and_value_has_a_term(ruleset):
    hints = [hint for kind in event_types(ruleset).values() for hint in field_types(kind).values()]
    kinds = [item_type(hint) or hint for hint in hints]
    words = {
        *(kind.tag() for kind in (*catalogue.COMMANDS, *ruleset.types.commands)),
        *ruleset.stats,
        *ruleset.reactions,
        *(tally.term for tally in ruleset.glossary.tallies),
        *(
            member.value
            for kind in kinds
            if isinstance(kind, type) and issubclass(kind, Enum)
            for member in kind
        ),
    }
    terms = glossary_of(ruleset).terms
    assert sorted(words - terms.keys()) == []
    assert [word for word, term in terms.items() if not (term.en and term.ja)] == []


def test_every_purpose_of_a_roll_and_source_of_a_modifier_in_the_code_has_a_term(ruleset):
    calls = [node for node in source_nodes(ruleset) if isinstance(node, ast.Call) and node.args]
    firsts = [call.args[0] for call in calls if re.search(r"\b(roll\w*|Modifier)$", ast.unparse(call.func))]
    words = {first.value for first in firsts if isinstance(first, ast.Constant)}
    assert words and sorted(words - glossary_of(ruleset).terms.keys()) == []


def test_every_tally_names_fields_of_its_event(ruleset):
    for tally in glossary_of(ruleset).tallies:
        kind = event_types(ruleset)[tally.event]
        assert {tally.whose, tally.amount or tally.whose} <= field_types(kind).keys()
        assert all(part == "" for part in parse(tally.when, kind).parts)


def test_no_term_repeats_a_shared_one(ruleset):
    repeated = {word for word, term in ruleset.glossary.terms.items() if SHARED.terms.get(word) == term}
    assert sorted(repeated) == []
