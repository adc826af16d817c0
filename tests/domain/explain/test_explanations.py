"""A commit in words, for the GM and for the table."""

import re
from random import Random

import msgspec
import pytest

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.rulesets import RULESETS
from tests.domain.given import PLAYER, Given
from tests.services.audit.logs import demo, each_ruleset, play_on
from tests.support.client import ok


def explained(given, version=None, lang="en", for_gm=True):
    version = version or given.version
    sealed, moments = given.commits[version - 1], given.history[version - 1 : version + 1]
    return explain(given.ruleset, Language(lang), sealed.full if for_gm else sealed.public, *moments, for_gm)


def step(explanation, event):
    return next(each.text for each in explanation.steps if each.event == event)


@pytest.fixture
def duel():
    """Elona. It is the ogre's turn, twice over."""
    aria = {"id": "aria", "name": "アリア", "side": "friendly", "pc": True, "seat": PLAYER.seat, "speed": 0}
    aria |= {"position": [0, 0], "hp": 20, "dv": 27, "feats": ["evade"], "skills": {"evasion": 35}}
    club = {"id": "w1", "name": "Secret club", "damage": "1D6"}
    ogre = {"id": "ogre", "side": "hostile", "position": [1, 0], "hp": 30, "speed": 20, "weapons": [club]}
    given = Given(RULESETS["elona"], [aria, ogre | {"skills": {"tactics": 73}}])
    given.send("StartFight", faces=[1, 1, 1, 1])
    return given


def test_an_attack_shows_its_die_each_modifier_the_comparison_and_the_rule(duel):
    cover = [{"stat": "hit", "value": -20, "source": "pillar"}]
    duel.send("DeclareAttack", actor="ogre", target="aria", modifiers=cover, faces=[52])
    told = explained(duel)
    assert [roll.text for roll in told.rolls] == ["ogre, hit: 1D100 → [52], supplied by GM."]
    for piece in ("Secret club", "52", "51 or less", "Tactics +73", "DV −2", "pillar −20"):
        assert piece in step(told, "AttackRolled")
    clauses = next(rule.clauses for rule in told.rules if rule.id == "E16")
    assert [clause.basis_text for clause in clauses] == ["from the rules page", "Ransen's ruling"]
    assert "戦術 +73" in step(explained(duel, lang="ja"), "AttackRolled")


def test_a_player_reads_the_open_die_but_nothing_of_the_enemys_sheet(duel):
    duel.send("DeclareAttack", actor="ogre", target="aria", faces=[90])
    told = msgspec.json.encode(msgspec.structs.replace(explained(duel, for_gm=False), hash="")).decode()
    assert "[90]" in told and not re.search("73|71|Secret club", told)


def test_it_says_why_a_reaction_was_or_was_not_offered_and_what_changed(duel):
    duel.send("DeclareAttack", actor="ogre", target="aria", faces=[10])
    assert step(explained(duel), "PromptOpened") == "アリア is offered a reaction: Evade."
    duel.answer("Evade", faces=[90, 4])
    answer = explained(duel, for_gm=False)
    assert (answer.follows, [change.text for change in answer.changes]) == (3, ["アリア: HP 20 → 16"])
    duel.send("DeclareAttack", actor="ogre", target="aria", faces=[10, 1])
    barred = step(explained(duel, for_gm=False), "ReactionSettled")
    assert barred.startswith("アリア was not offered Evade: ") and "round" in barred


@each_ruleset
@pytest.mark.parametrize("seed", range(2))
def test_random_play_is_told_with_no_word_left_untranslated(ruleset, seed):
    given = demo(ruleset, key=bytes([seed]) * 32)
    play_on(given, 100, Random(seed), whim=0.6)
    for version in range(1, given.version + 1):
        for lang, for_gm in (("en", False), ("ja", True)):
            told = explained(given, version, lang, for_gm)
            texts = [told.headline, *(each.text for each in (*told.steps, *told.rolls, *told.changes))]
            assert [text for text in texts if re.search(r"[a-z]_[a-z]|[{}]|None", text)] == []
            assert all(rule.clauses for rule in told.rules)
        assert told.steps


def test_the_log_is_paged_with_an_entry_for_every_commit(served):
    head = served.fight.do("RaiseDispute", served.player, version=1, comment="/roll [[1d6]]\n@all")["version"]
    first = served.fight.read("/log", served.player, limit=2)
    rest = served.fight.read("/log", served.player, after=first["next"], lang="ja")
    assert [entry["version"] for entry in first["entries"] + rest["entries"]] == list(range(1, head + 1))
    last = rest["entries"][-1]
    assert (rest["next"], last["mark"]) == (None, "dispute")
    assert last["chat"] == f"▶ #{head} Mika：異議 — #1への異議：「/roll ((1d6)) ＠all」"
    assert served.fight.read(f"/commits/{head}/explanation", lang="ja")["chat"] == last["chat"]
    assert served.fight.read("/log", after=head + 5) == {"entries": [], "next": None}


def test_the_transcript_marks_what_was_rewound_and_escapes_what_was_typed(served):
    rolled = served.fight.do("RollDice", formula="1D1", label="<b>*x*</b>")["version"]
    served.fight.do("Rewind", to_version=rolled - 1, reason="No\n# Heading")
    text = served.text("/transcript")
    assert "\n## Round 1\n" in text and "\n# Heading" not in text
    assert (
        f"- **{rolled}** *(rewound)* GM: Roll dice — 1D1 → \\[1\\] = 1. For: \\<b\\>\\*x\\*\\</b\\>\n" in text
    )


def test_a_bad_version_or_language_is_named(served):
    parts = {"0/explanation": 400, "x/explanation": 400, "999/explanation": 404, "1/explanation?lang=fr": 400}
    assert {part: served.gm.get(f"{served.fight.path}/commits/{part}").status_code for part in parts} == parts


def test_the_glossary_needs_no_token(server):
    glossary = ok(server.http.get("/v1/rulesets/elona/glossary?lang=ja"))
    assert (glossary["terms"]["Rewind"], glossary["terms"]["dazed"]) == ("巻き戻し", "朦朧")
    assert glossary["rules"]["E8"][0]["basis"] == "page"
