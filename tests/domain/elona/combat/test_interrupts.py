import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.log.sealing import replay
from tests.domain.elona.party import BOW, SHIELD, SWORD, ally, aria, conditions, fight, goblin, one, rule
from tests.domain.given import PLAYER, only, types

LAYING_HANDS = ["HandsLaid", "AbilityTriggered", "UseCounted", "Cancelled", "HpChanged"]
BASHER = {"feats": ["shield_bash"], "weapons": [SWORD, SHIELD], "speed": 0}


def pet(id="pip", **changes):
    return ally(id, **{"owner": "aria", "feats": ["lay_hands"], **changes})


def restart(given):
    """Forget everything but the log."""
    stored = [commit.full for commit in given.commits]
    given.history[-1] = replay(ELONA, ELONA.blank, stored, given.fight.record.hash)
    return given.prompt.kind, given.prompt.combatant


def test_e28_a_shield_bash_follows_even_a_miss_once_a_round():
    given = fight(aria(**BASHER), goblin(pv=0), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[90])
    events = given.answer("ShieldBash", PLAYER, faces=[64, 3])
    assert (one(events, "AttackRolled")["weapon"], one(events, "DamageRolled")["formula"]) == (
        "buckler",
        "1D3",
    )
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[90])
    assert (one(events, "ReactionSettled")["why"], given["g1"].hp) == ("used_this_round", 9)


def test_e28_no_bash_answers_a_shot_or_a_killing_blow_or_comes_without_a_shield():
    shot = fight(aria(**BASHER), goblin(weapons=[BOW]), first="g1")
    assert only(shot.send("DeclareAttack", actor="g1", target="aria", faces=[90]), "PromptOpened") == []
    killed = fight(aria(**BASHER, hp=0), goblin(), first="g1")
    assert only(killed.send("DeclareAttack", actor="g1", target="aria", faces=[1, 6]), "PromptOpened") == []
    bare = fight(aria(**BASHER, hands=[{"item": "sword"}]), goblin(), first="g1")
    assert (
        one(bare.send("DeclareAttack", actor="g1", target="aria", faces=[90]), "ReactionSettled")["why"]
        == "no_shield"
    )


@pytest.mark.parametrize(("roll", "left"), [(60, {}), (61, {"cursed": 0})])
def test_e28_a_shaman_may_cancel_a_curse_on_an_ally_once_a_round(roll, left):
    shaman = aria(feats=["shaman"], skills={"casting": 60}, speed=0)
    given = fight(shaman, ally(), goblin(spells=["evil_eye"], mp=6), first="g1")
    given.send("CastSpell", actor="g1", spell="evil_eye", targets=["ben"])
    assert restart(given) == ("shaman", "aria")
    given.answer("Shaman", PLAYER, faces=[roll])
    assert conditions(given, "ben") == left
    events = given.send("CastSpell", actor="g1", spell="evil_eye", targets=["aria"], keep_turn=True)
    assert (one(events, "ReactionSettled")["why"], conditions(given, "aria")) == (
        "used_this_round",
        {"cursed": 0},
    )


def test_e28_lay_on_hands_turns_one_death_a_fight_into_full_hp():
    given = fight(aria(hp=2, max_hp=24, speed=0), pet(), goblin(), first="g1")
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[1, 6])
    assert types(events)[3:10] == ["DamageRolled", "ReactionSettled", *LAYING_HANDS]
    assert (given["aria"].hp, given["aria"].state) == (24, "active")
    rule(given, "SetHp", combatant="aria", hp=0)
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[1, 6])
    assert (only(events, "ReactionSettled")[1]["why"], given["aria"].state) == ("used_this_fight", "dead")


def test_e28_each_pet_is_asked_in_turn_and_hp_waits_for_them():
    pets = pet(reactions="ask"), pet("pop", reactions="ask", position=[0, 0])
    given = fight(aria(hp=2), *pets, goblin(), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1, 6])
    given.answer("Decline")
    assert (restart(given), given["aria"].hp) == (("lay_hands", "pop"), 2)
    given.answer("Decline")
    assert (given["aria"].hp, given["aria"].state) == (-3, "dead")


def test_e28_nested_interrupts_survive_a_restart_at_every_pause():
    both = {"feats": ["evade", "shield_bash"], "weapons": [SWORD, SHIELD], "reactions": "ask"}
    given = fight(aria(hp=0, max_hp=24, **both), pet(reactions="ask"), goblin(**both))
    given.send("DeclareAttack", actor="aria", target="g1", faces=[1])
    assert restart(given) == ("evade", "g1")
    given.answer("Evade", faces=[90, 1, 2])
    assert (restart(given), given["g1"].hp) == (("shield_bash", "g1"), 10)
    given.answer("ShieldBash", faces=[1])
    assert restart(given) == ("evade", "aria")
    given.answer("Evade", PLAYER, faces=[90])
    assert restart(given) == ("roll", "g1")
    given.send("SupplyDice", prompt=given.prompt.id, faces=[3])
    assert restart(given) == ("lay_hands", "pip")
    # The bash is not bashed back.
    assert types(given.answer("LayOnHands")) == [
        "PromptClosed",
        *LAYING_HANDS,
        "TurnEnded",
        "TurnBegan",
    ]
    assert (given["aria"].hp, given.play.counts["aria"]) == (24, 19)


def test_an_abandoned_attack_still_ends_its_turn():
    given = fight(aria(feats=["evade"]), goblin(), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    events = rule(given, "CancelPrompt", prompt=given.prompt.id, abandon=True)
    assert (one(events, "TurnEnded")["combatant"], given["aria"].hp) == ("g1", 24)
