"""Every legal action and answer can be typed, in any ruleset, and no line breaks the reader."""

import sys
from importlib import import_module
from random import Random

import pytest

from ransen.domain.chat.grammar.tokens import MAX_LINE
from ransen.domain.chat.grammar.writing import Writer
from ransen.domain.chat.offered import choice_of, completions, variants
from ransen.domain.chat.telling import answers, situation
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command
from ransen.testing import GM, PLAYER, plain
from tests.domain.chat.typing_in import demo, read, say, speaker
from tests.package.conftest import BRAWL
from tests.support.memory import memory_cap

PIECES = [
    *'#=,"/\\()[]+-? 　、。がをにのー\x00\n\u202e😀²',
    "//",
    "#p",
    "dice ",
    "actor=",
    "rank=",
    "9" * 30,
    "k20",
    "2d6",
    "yes",
    *("して", "'s", "!", "「", "me", "hp-5", "5点", "3,4", "move"),
]


@pytest.fixture(params=[*RULESETS, "brawl"])
def ruleset(request, monkeypatch):
    if request.param in RULESETS:
        return RULESETS[request.param]
    monkeypatch.setattr(sys, "path", [*sys.path, str(BRAWL)])
    return import_module("ransen_brawl").BRAWL


def moments(ruleset, count):
    given, chance = demo(ruleset), Random(1)
    last = given.version + count
    while given.version < last and (command := next_command(ruleset, given.fight, chance, 0.3)):
        actor = given.prompt.combatant if given.prompt else getattr(command, "actor", None)
        if actor is not None:
            yield given, actor, PLAYER if actor in given.fight.record.seats else GM
        given.apply(command)


def test_each_legal_action_is_written_as_a_line_that_reads_back_as_it(ruleset):
    chance, seen = Random(2), set()
    for given, actor, by in moments(ruleset, 50):
        who = speaker(given, by)
        for offer in legal_actions(ruleset, given.fight, actor, who.context).actions:
            fields = chance.choice(list(variants(offer)))
            writer = Writer(who, chance.choice(list(Language)))
            for line in (choice_of(who, writer, fields).text, writer.line(fields, exact=True)):
                assert read(given, line, by) == plain(fields), line
            seen.add(fields["type"])
        if given.prompt:
            choices = situation(who, chance.choice(list(Language)))[1].choices
            assert [read(given, each.text, by) for each in choices] == plain(answers(who))
    assert seen >= ({"Punch"} if ruleset.id == "brawl" else {"DeclareAttack", "CastSpell", "Move", "Evade"})


def test_a_plugins_own_words_are_its_grammar(ruleset):
    if ruleset.id == "brawl":
        given = demo(ruleset)
        assert "Ann punch Ogre" in read(given, "help").text
        say(given, "pun og")
        assert given["ogre"].hp < 24


@pytest.mark.timeout(120)
def test_any_line_is_read_or_refused_in_bounded_memory(ruleset):
    chance, outcomes = Random(3), set()
    with memory_cap(mib=32):
        for given, _, by in moments(ruleset, 6):
            words = [
                word for it in completions(speaker(given, by), "", Language.JA) for word in it.text.split()
            ]
            for _ in range(16):
                parts = chance.choices(words * 2 + PIECES, k=chance.choice([1, 2, 3, 4, 8, 300]))
                line = chance.choice(["", " ", " "]).join(parts)[:MAX_LINE]
                try:
                    outcomes.add(type(read(given, line, by)))
                except Refusal as refusal:
                    assert all(refusal.say(each) for each in Language)
                    outcomes.add(Refusal)
    assert outcomes >= {dict, Refusal}
