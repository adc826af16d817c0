"""Fights in which everyone has abilities picked at random, played by legal actions picked at random."""

import json
from random import Random

import msgspec
import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from tests.domain.given import GM, PLAYER, Given
from tests.services.audit.logs import export, verified
from tests.support.templates import filled_templates

COMMANDS = 40
LIVELY = ("DeclareAttack", "CastSpell", "UseAbility", "ShieldBash", "Shaman", "LayOnHands", "Evade")
TABLE = msgspec.to_builtins(filled_templates(ELONA))


def staged(chance):
    demo = json.loads(ELONA.demo.creation)
    for place, sheet in enumerate(demo["combatants"]):
        sheet |= {"position": [2 + place % 3, 2 + place // 3], "hp": 30, "mp": 40}
        for section, count in (("abilities", 7), ("spells", 3)):
            sheet[section] = [each["id"] for each in chance.sample(TABLE[section], count)]
    return Given(ELONA, demo["combatants"], content=TABLE, dice="server", key=chance.randbytes(32))


def pick(given, chance):
    actors = [given.prompt.combatant] if given.prompt else given.play.actors
    listed = given.actions(chance.choice(actors))
    lively = [each for each in listed if each["command"]["type"] in LIVELY and chance.random() < 0.9]
    offer = chance.choice(lively or [it for it in listed if it["command"]["type"] != "Surrender"])
    command = offer["command"]
    if offer["targets"] and offer["max_targets"] > 1:
        return {**command, "targets": offer["targets"][: offer["max_targets"]]} | (
            {"target": None} if "target" in command else {}
        )
    return command


@pytest.mark.parametrize("seed", range(4))
def test_what_is_offered_is_previewed_accepted_explained_redone_and_verified(seed):
    chance = Random(seed)
    given = staged(chance)
    given.send("StartFight")
    for number in range(COMMANDS):
        if given.play.status != "running" or given.play.paused:
            break
        command, before = pick(given, chance), given.fight
        if number % 8 == 0:
            given.preview(**command)
        given.send(**command)
        for half, by in ((given.commits[-1].full, GM), (given.commits[-1].public, PLAYER)):
            assert explain(ELONA, chance.choice(list(Language)), half, before, given.fight, by.is_gm).headline
        if given["spider"].hidden:
            assert '"spider"' not in json.dumps([given.public, given.view(PLAYER)])
        if number % 10 == 5 and given.prompt is None:
            hp = [each.hp for each in given.play.combatants.values()]
            given.send("Redo", version=given.version, reason="Again")
            assert [each.hp for each in given.play.combatants.values()] == hp
    assert verified(export(given)).rules.differing == 0
