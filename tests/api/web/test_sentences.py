"""Each sentence of the page and of the Owlbear extension is translated, and only once."""

import json
import re
import tomllib
from collections import Counter
from pathlib import Path

from ransen.api.words import sentences
from ransen.domain.kernel.words import SHARED

API = Path(__file__).parents[3] / "api"
SCRIPTS = [
    file.read_text("utf-8")
    for folder in ("web", "clients/owlbear")
    for file in (API / folder).rglob("*.js")
    if "vendor" not in file.parts
]
USED = {json.loads(text) for script in SCRIPTS for text in re.findall(r'\bt\(\s*("(?:[^"\\]|\\.)*")', script)}


def test_no_sentence_is_left_over():
    assert sorted(sentences().keys() - USED) == []


def test_no_sentence_is_in_two_files():
    files = (API / "words").glob("*.toml")
    counts = Counter(english for file in files for english in tomllib.loads(file.read_text("utf-8")))
    assert [english for english, count in counts.items() if count > 1] == []


def test_both_languages_are_filled_with_the_same_values():
    def slots(text):
        return set(re.findall(r"\{\w+\}", text))

    assert [words for words in sentences().values() if slots(words.en) != slots(words.ja)] == []


def test_no_sentence_repeats_a_game_term():
    terms = {(words.en.lower(), words.ja) for words in SHARED.terms.values()}
    assert [words.en for words in sentences().values() if (words.en.lower(), words.ja) in terms] == []


def test_every_sentence_has_its_japanese():
    assert sorted(USED - sentences().keys()) == [], "Add these to a file in api/words"
