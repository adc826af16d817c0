"""Previews, against every way that the dice of the real command can fall."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.log.decide import decide
from tests.domain.elona.party import BOW, SHIELD, ally, aria, fight, goblin
from tests.domain.given import GM, NOON, PLAYER

HEX = {
    "id": "hex",
    "range_m": 5,
    "check": "casting",
    "resist": "endurance",
    "effects": [{"type": "damage", "formula": "1D3+2"}],
}
BANE = {
    "id": "bane",
    "range_m": 5,
    "curse": True,
    "effects": [{"type": "damage", "formula": "2D3", "element": "dark"}],
}
DIRK = {"id": "dirk", "damage": "1D3+1D2"}
ATTACK = {"type": "DeclareAttack"}

CASES = {
    "a plain attack": ({"weapons": [DIRK]}, {}, {**ATTACK, "target": "g1"}),
    "a chosen critical die": ({"weapons": [DIRK]}, {}, {**ATTACK, "target": "g1", "critical_die": 2}),
    "the GM's modifiers": (
        {"weapons": [DIRK]},
        {},
        {
            **ATTACK,
            "target": "g1",
            "modifiers": [{"stat": "hit", "value": 50}, {"stat": "damage", "value": -1}],
        },
    ),
    "the likelier evasion": (
        {"weapons": [], "skills": {"tactics": 13}},
        {
            "feats": ["evade", "shield_evade"],
            "weapons": [SHIELD],
            "skills": {"evasion": 20, "shield": 70},
            "pv": 0,
        },
        {**ATTACK, "target": "g1"},
    ),
    "a pet that lays hands": ({"weapons": [DIRK]}, {"id": "master"}, {**ATTACK, "target": "master"}),
    "a thrown flask": (
        {"pack": [{"item": "fire_flask"}]},
        {},
        {"type": "ThrowItem", "item": "fire_flask", "target": "g1"},
    ),
    "a resisted spell": (
        {"spells": ["hex"], "skills": {"casting": 12}},
        {},
        {"type": "CastSpell", "spell": "hex", "targets": ["g1"]},
    ),
    "a curse on a shaman": (
        {"spells": ["bane"]},
        {"feats": ["shaman"], "skills": {"casting": 40}},
        {"type": "CastSpell", "spell": "bane", "targets": ["g1"]},
    ),
}


def every_outcome(fight, command, faces=(), chance=Fraction(1)):
    try:
        yield chance, decide(ELONA, fight, replace(command, faces=faces), Context(GM, NOON))
    except Refusal as refusal:
        roll = refusal.roll
        for rolled in product(range(1, roll.sides + 1), repeat=roll.count):
            yield from every_outcome(fight, command, faces + rolled, chance / roll.sides**roll.count)


@pytest.mark.parametrize(("attacker", "defender", "command"), CASES.values(), ids=CASES)
def test_previewed_odds_are_those_of_the_command(attacker, defender, command):
    target = goblin(**{"hp": 2, "pv": 19, **defender})
    pet = goblin("pet", position=[9, 9], owner="master", feats=["lay_hands"])
    given = fight(aria(**attacker), target, pet, content={"spells": [HEX, BANE]})
    fields = {"actor": "aria", "keep_turn": True, **command}
    odds = dict.fromkeys(["hit", "critical", "fell", "expected_damage"], 0)
    for chance, decision in every_outcome(given.fight, given._command(fields.pop("type"), fields)):
        damages = [event.damage for event in decision.events if event.tag() == "DamageRolled"]
        first_roll = next(event for event in decision.events if hasattr(event, "outcome"))
        mine = getattr(first_roll, "purpose", "hit") != "shaman"
        odds["hit"] += chance * bool(damages)
        odds["critical"] += chance * (mine and first_roll.outcome == "critical")
        odds["fell"] += chance * (not decision.plays[-1].combatants[target["id"]].standing)
        odds["expected_damage"] += chance * sum(damages)
    (affected,) = given.preview(command["type"], **fields)["targets"]
    assert affected["odds"] == {name: round(float(value), 12) for name, value in odds.items()}
    assert 0 < odds["hit"] <= 1


def test_a_preview_shows_the_line_the_area_and_the_cost():
    given = fight(aria(weapons=[BOW], spells=["hailburst"]), ally(), goblin(position=[5, 3]))
    assert given.preview("DeclareAttack", actor="aria", target="g1")["line"] == [[3, 3], [4, 3], [5, 3]]
    area = given.preview("CastSpell", actor="aria", spell="hailburst", at=[0, 3])
    assert (len(area["cells"]), area["cost_mp"], [each["combatant"] for each in area["targets"]]) == (
        6,
        5,
        ["ben"],
    )


def test_a_player_gets_odds_only_against_a_known_sheet():
    given = fight(aria(), goblin())
    assert given.preview("DeclareAttack", PLAYER, actor="aria", target="g1")["targets"][0]["odds"] is None
    given.send("Reveal", combatant="g1", sheet=True)
    assert (
        given.preview("DeclareAttack", PLAYER, actor="aria", target="g1")["targets"][0]["odds"]["hit"] == 0.64
    )


def test_a_preview_of_an_answer_gives_the_odds_of_the_blow_that_it_meets_or_makes():
    given = fight(aria(feats=["evade", "shield_bash"], weapons=[SHIELD], hp=3), goblin(), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    (struck,) = given.preview("Evade", PLAYER, actor="aria", prompt=given.prompt.id)["targets"]
    assert struck["odds"] == {"hit": 0.65, "critical": 0, "fell": None, "expected_damage": None}
    given.answer("Evade", faces=[1])
    (bashed,) = given.preview("ShieldBash", actor="aria", prompt=given.prompt.id)["targets"]
    assert (bashed["combatant"], bashed["odds"]["hit"]) == ("g1", 0.64)
