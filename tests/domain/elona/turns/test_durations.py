import pytest

from tests.domain.elona.party import aria, conditions, fight, finish_round, goblin, one, rule
from tests.domain.given import PLAYER, only, types

RITUAL = {
    "id": "ritual",
    "mp": 4,
    "range_m": 3,
    "rounds": 2,
    "effects": [{"type": "damage", "formula": "5", "element": "fire"}],
}


@pytest.mark.parametrize("turns_before", [0, 2])
def test_e14_two_rounds_end_with_round_2_whenever_in_round_1_they_began(turns_before):
    given = fight(aria(abilities=["brace"]), goblin(), counts=[21, 2])
    for _ in range(turns_before):
        given.send("EndTurn", actor="aria")
    if turns_before:
        given.send("EndTurn", actor="g1")
    given.send("UseAbility", actor="aria", ability="brace", keep_turn=True)
    assert only(finish_round(given, 20, 2), "ModifierEnded") == []
    events = finish_round(given, 20, 2)
    assert types(events)[1:4] == ["RoundEnded", "ModifierEnded", "RoundStarted"]
    assert (events[1]["round"], events[2]["rule"]) == (2, "E14")


def test_e14_a_slow_that_expires_with_the_round_gives_no_turn_in_it():
    given = fight(
        aria(conditions=["slow"], condition_rounds={"slow": 1}, orders={"recovery": "never"}), goblin()
    )
    assert only(finish_round(given, 20, 2), "CountChanged") == []


def test_e14_a_duration_ends_even_if_the_gm_cancels_a_roll_at_the_end_of_its_round():
    foe = goblin(conditions=["poison"], orders={"recovery": "never"})
    given = fight(aria(speed=0), foe, counts=[2, 5])
    rule(given, "SetModifier", combatant="aria", stat="dv", value=10, rounds=1)
    given.send("EndTurn", actor="g1")
    given.send("EndTurn", PLAYER, actor="aria")
    rule(given, "CancelPrompt", prompt=given.prompt.id, faces=[5, 5, 1, 1])
    assert (given.play.round, given["aria"].modifiers) == (2, ())


def test_a_rewind_across_an_expiry_restores_everything_and_it_expires_once_more():
    given = fight(aria(feats=["evade"], conditions=["fear"], speed=0), goblin(), counts=[10, 5], then=[90])
    rule(given, "SetModifier", combatant="aria", stat="dv", value=10, rounds=1)
    given.send("EndTurn", actor="aria")
    given.send("DeclareAttack", actor="g1", target="aria", keep_turn=True, faces=[1])
    given.answer("Evade", faces=[90, 6])
    version, before = given.version, given.view()["combatants"]
    assert len(only(finish_round(given, 20, 2, after=[90]), "ModifierEnded")) == 1
    rule(given, "SetHp", combatant="aria", hp=1)
    rule(given, "Rewind", to_version=version)
    assert given.view()["combatants"] == before
    assert (before[0]["hp"], before[0]["spent"], conditions(given, "aria")) == (19, ["evade"], {"fear": 10})
    assert len(only(finish_round(given, 20, 2, after=[1]), "ModifierEnded")) == 1
    assert only(finish_round(given, 20, 2), "ModifierEnded") == []


def chanting():
    given = fight(aria(spells=["ritual"]), goblin(), content={"spells": [RITUAL]})
    return given, given.send("CastSpell", actor="aria", spell="ritual", targets=["g1"])


def test_e14_a_long_action_uses_every_turn_until_it_completes():
    given, events = chanting()
    assert [each["action"] for each in only(events, "ActionTaken")] == [
        "CastSpell",
        "long_action",
        "long_action",
    ]
    assert (given["aria"].mp, given["g1"].hp, given.play.holder) == (6, 12, "g1")
    assert one(finish_round(given, 20, 2), "LongActionEnded")["why"] == "completed"
    assert (given["g1"].hp, given.play.holder, given.play.counts["aria"]) == (7, "aria", 19)


def test_e14_a_long_action_is_lost_by_cancelling_or_by_becoming_unable_to_act():
    given, _ = chanting()
    assert one(given.send("CancelAction", actor="aria"), "LongActionEnded")["why"] == "cancelled"
    given, _ = chanting()
    assert (
        one(rule(given, "SetCondition", combatant="aria", condition="dazed"), "LongActionEnded")["why"]
        == "cannot_act"
    )
    finish_round(given, 20, 2, after=[1])
    assert (given["g1"].hp, given["aria"].mp) == (12, 6)


def test_e14_a_long_action_misses_a_target_that_has_left_its_range():
    given, _ = chanting()
    rule(given, "SetPosition", combatant="g1", position=[9, 9])
    assert only(finish_round(given, 20, 2), "DamageRolled") == []
