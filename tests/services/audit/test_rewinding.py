"""A rewind across the end of a round puts durations, and all else, back as they were."""

from ransen.domain.rulesets import RULESETS
from tests.domain.given import Given, only
from tests.services.audit.logs import export, verified

SWORD = {"id": "sword", "kind": "melee", "damage": "1D6"}


def bless(given, stat):
    given.send(
        "SetModifier", combatant="hero", stat=stat, value=2, source="charm", rounds=1, reason="A charm"
    )


def expiries(events):
    return [event["source"] for event in only(events, "ModifierEnded")]


def test_in_elona_the_effect_hp_spent_evade_and_recovery_bonus_come_back_and_it_expires_once_more():
    hero = {"id": "hero", "side": "friendly", "position": [0, 0], "feats": ["evade"], "reactions": "always"}
    ogre = {
        "id": "ogre",
        "side": "hostile",
        "position": [1, 0],
        "skills": {"tactics": 90},
        "weapons": [SWORD],
    }
    given = Given(RULESETS["elona"], [sheet | {"hp": 20, "speed": 0} for sheet in (hero, ogre)])

    def hero_now():
        seen = given.view()["combatants"][0]
        return seen["hp"], len(seen["modifiers"]), seen["spent"], seen["conditions"][0]["recovery_bonus"]

    def end_the_round():
        # Poison, the next initiative, and the recovery check that opens the hero's turn.
        return given.send("EndTurn", actor="hero", faces=[2, 4, 4, 1, 1, 98])

    given.send("StartFight", faces=[1, 1, 4, 4])
    bless(given, "dv")
    given.send("SetCondition", combatant="hero", condition="poison", reason="A sting")
    # The hit, the failed Evade, the damage, and the failed recovery check.
    given.send("DeclareAttack", actor="ogre", target="hero", faces=[10, 98, 3, 98])
    moment, before = given.version, given.play
    assert hero_now() == (17, 1, ["evade"], 10)
    assert expiries(end_the_round()) == ["charm"]
    assert hero_now() == (15, 0, [], 20)

    assert expiries(given.send("Rewind", to_version=moment, reason="Too soon")) == []
    assert (hero_now(), given.play) == ((17, 1, ["evade"], 10), before)
    assert expiries(end_the_round()) == ["charm"]
    assert hero_now() == (15, 0, [], 20)
    assert verified(export(given)).rules.same == given.version


def test_in_sword_world_the_effect_hp_and_turns_come_back_and_it_expires_once_more():
    hero = {"id": "hero", "side": "friendly", "pc": True, "position": [0, 0], "initiative": 9}
    ogre = {"id": "ogre", "side": "hostile", "position": [9, 9], "fixed": True, "initiative": 5}
    given = Given(RULESETS["sword-world"], [sheet | {"hp": 20, "move_m": 9} for sheet in (hero, ogre)])
    given.send("StartFight", skip_lore=["hero"], faces=[3, 4])
    bless(given, "evasion")
    given.send("EndTurn", actor="hero")
    moment, before = given.version, given.play
    given.send("SetHp", combatant="hero", hp=5, reason="A trap")
    assert expiries(given.send("EndTurn", actor="ogre")) == ["charm"]

    assert expiries(given.send("Rewind", to_version=moment, reason="Too soon")) == []
    assert (given["hero"].hp, len(given["hero"].modifiers), given.play) == (20, 1, before)
    assert expiries(given.send("EndTurn", actor="ogre")) == ["charm"]
    assert expiries(given.send("EndTurn", actor="hero") + given.send("EndTurn", actor="ogre")) == []
    assert verified(export(given)).rules.same == given.version
