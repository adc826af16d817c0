"""A modifier or a claim that the action could never read is refused."""

from tests.domain.given import PLAYER

ATTACK = {"actor": "hero", "target": "foe"}
UNREAD = {"elona": "pv", "sword-world": "loot"}
TO_HIT = {"elona": "hit", "sword-world": "accuracy"}


def test_a_claim_on_a_stat_that_an_attack_never_reads_is_refused(system):
    claim = {"stat": UNREAD[system.id], "value": 2, "reason": "high ground"}

    refusal = system.running().refused("DeclareAttack", PLAYER, **ATTACK, claims=[claim], faces=system.hit)

    assert refusal.code == "modifier_unused"


def test_so_is_the_gms_modifier(system):
    modifier = {"stat": UNREAD[system.id], "value": 2}

    refusal = system.running().refused("DeclareAttack", **ATTACK, modifiers=[modifier], faces=system.hit)

    assert refusal.code == "modifier_unused"


def test_a_modifier_on_damage_is_taken_however_unlikely_the_hit(system):
    fight = system.given(dice="server")
    fight.send("StartFight")
    while "hero" not in fight.play.actors:
        fight.send("EndTurn", actor="foe")
    modifiers = [{"stat": TO_HIT[system.id], "value": -59}, {"stat": "damage", "value": 2}]

    fight.send("DeclareAttack", **ATTACK, modifiers=modifiers)

    assert [each["value"] for each in fight.full["command"]["modifiers"]] == [-59, 2]
