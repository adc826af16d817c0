import msgspec
import pytest

from tests.domain.elona.party import (
    BOW,
    SHIELD,
    SWORD,
    aria,
    conditions,
    fight,
    finish_round,
    goblin,
    ground,
    hands,
    one,
    pack,
    rule,
    terms,
)
from tests.domain.given import OTHER_PLAYER, PLAYER, only, types


def attack(given, *faces, **fields):
    return given.send("DeclareAttack", actor="aria", target="g1", keep_turn=True, faces=faces, **fields)


def attacked(*faces, **sheet):
    given = fight(aria(**{"feats": ["evade"], **sheet}), goblin(), first="g1", counts=None)
    given.send("DeclareAttack", actor="g1", target="aria", faces=faces)
    return given


def test_e16_e19_a_melee_attack_in_full():
    assert attack(fight(aria(), goblin()), 64, 3, 4) == [
        {
            "type": "ActionTaken",
            "combatant": "aria",
            "action": "DeclareAttack",
            "keeps_turn": True,
            "rule": "E26",
        },
        {
            "type": "AttackRolled",
            "actor": "aria",
            "target": "g1",
            "weapon": "sword",
            "weapon_name": "",
            "roll": 64,
            "dv": [{"source": "sheet", "value": 19}],
            "modifiers": [{"source": "tactics", "value": 65}, {"source": "dv", "value": -1}],
            "own_modifiers": [{"source": "tactics", "value": 65}],
            "target_number": 64,
            "outcome": "success",
            "hit": True,
            "rule": "E16",
        },
        {
            "type": "ReactionSettled",
            "combatant": "g1",
            "kind": "evade",
            "taken": False,
            "why": "no_feat",
            "rule": "E18",
        },
        {
            "type": "DamageRolled",
            "actor": "aria",
            "target": "g1",
            "source": "sword",
            "element": "physical",
            "formula": "2D6+1",
            "faces": [3, 4],
            "modifiers": [],
            "rolled": 8,
            "pv": [{"source": "sheet", "value": 29}],
            "absorbed": 2,
            "halved": False,
            "adjustments": [],
            "damage": 6,
            "rule": "E19",
        },
        {"type": "HpChanged", "combatant": "g1", "before": 12, "hp": 6, "rule": "E19"},
    ]


def test_e16_one_over_the_target_number_misses():
    events = attack(fight(aria(), goblin()), 65)
    assert (types(events), events[1]["hit"]) == (["ActionTaken", "AttackRolled"], False)


@pytest.mark.parametrize(("weapon", "farthest"), [(SWORD, [4, 5]), (BOW, [7, 8])])
def test_e16_melee_reaches_2_m_and_a_shot_its_range(weapon, farthest):
    assert one(attack(fight(aria(weapons=[weapon]), goblin(position=farthest)), 90), "AttackRolled")
    beyond = fight(aria(weapons=[weapon]), goblin(position=[farthest[0] + 1, farthest[1]]))
    refusal = beyond.refused("DeclareAttack", actor="aria", target="g1")
    assert (refusal.code, refusal.rule) == ("out_of_range", "E16")


def test_e16_bare_hands_use_tactics_and_do_1d3():
    events = attack(fight(aria(weapons=[]), goblin(pv=0)), 64, 3)
    assert (events[1]["weapon"], events[3]["formula"], events[3]["damage"]) == ("unarmed", "1D3", 3)


def test_e27_a_shot_uses_shooting_and_spends_one_readied_round():
    given = fight(
        aria(weapons=[{**BOW, "ammunition": "arrow"}], pack=[{"item": "arrow", "count": 2}]), goblin()
    )
    assert given.refused("DeclareAttack", actor="aria", target="g1").code == "not_loaded"
    for left in ({"arrow": 1}, {}):
        assert one(given.send("ReadyAmmunition", actor="aria"), "GearChanged")["change"] == "loaded"
        assert terms(one(attack(given, 40), "AttackRolled")["modifiers"]) == [("shooting", 40), ("dv", -1)]
        assert (pack(given), given["aria"].gear.hands[0].loaded) == (left, False)
        given.send("EndTurn", actor="aria")
    assert given.refused("ReadyAmmunition", actor="aria").code == "not_in_pack"


def test_e27_a_thrown_weapon_lands_on_the_cell_of_its_target():
    given = fight(aria(weapons=[{"id": "axe", "kind": "thrown", "damage": "1D6", "range_m": 6}]), goblin())
    assert one(attack(given, 39, 6), "DamageRolled")["damage"] == 4
    assert (hands(given), given["aria"].gear.weapons, ground(given)) == ([], (), [("axe", [3, 3])])


@pytest.mark.parametrize(
    ("die", "faces", "formula"),
    [(None, [1, 1, 1], "2D8+1D4"), (4, [1, 1, 1], "1D8+2D4"), (0, [1, 1], "1D8+1D4")],
)
def test_e17_a_critical_adds_the_die_that_the_attacker_chose(die, faces, formula):
    events = attack(fight(aria(weapons=[BOW]), goblin()), 33, *faces, critical_die=die)
    assert (events[1]["rule"], one(events, "DamageRolled")["formula"]) == ("E17", formula)


def test_e17_the_critical_die_is_one_of_the_weapon():
    assert (
        fight(aria(), goblin()).refused("DeclareAttack", actor="aria", target="g1", critical_die=20).rule
        == "E17"
    )


def test_e17_a_critical_cannot_be_evaded_even_with_a_shield():
    given = attacked(44, 6, 6, feats=["evade", "shield_evade"], weapons=[SHIELD])
    assert one(given.full["events"], "ReactionSettled")["why"] == "critical_hit"
    assert (given.prompt, given["aria"].hp) == (None, 13)


def test_e18_hp_waits_for_the_answer_and_only_the_owner_gives_it():
    given = attacked(48)
    assert (given.prompt.kind, given.prompt.options, given["aria"].hp) == ("evade", ("Evade", "Decline"), 24)
    assert given.refused("Evade", OTHER_PLAYER, actor="aria", prompt=given.prompt.id).code == "forbidden"
    events = given.answer("Evade", PLAYER, shield=False, faces=[35])
    assert types(events) == ["PromptClosed", "ReactionSpent", "CheckRolled", "TurnEnded", "TurnBegan"]
    assert (events[2]["skill"], given["aria"].hp) == ("evasion", 24)


def test_e18_evade_and_shield_evade_share_one_try_a_round():
    given = fight(aria(feats=["evade", "shield_evade"], weapons=[SHIELD], speed=0), goblin(), first="g1")
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    assert one(given.answer("Evade", shield=True, faces=[26, 4]), "CheckRolled")["skill"] == "shield"
    events = given.send("DeclareAttack", actor="g1", target="aria", faces=[1, 4])
    assert (one(events, "ReactionSettled")["why"], given["aria"].hp) == ("used_this_round", 18)
    finish_round(given, 2, 20)
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    assert given.prompt.kind == "evade"


def test_e18_declining_does_not_spend_the_try():
    given = attacked(1, speed=0)
    given.answer("Decline", faces=[4])
    given.send("DeclareAttack", actor="g1", target="aria", faces=[1])
    assert (given["aria"].hp, given.prompt.kind) == (21, "evade")


@pytest.mark.parametrize(
    ("sheet", "why"),
    [
        ({"feats": []}, "no_feat"),
        ({"feats": ["shield_evade"]}, "no_shield"),
        ({"conditions": ["paralysis"], "speed": 0}, "cannot_act"),
        ({"reactions": "never"}, "order_never"),
    ],
)
def test_e18_the_log_says_why_no_evade_was_offered(sheet, why):
    given = fight(aria(**{"feats": ["evade"], **sheet}), goblin(), first="g1")
    events = given.send("DeclareAttack", actor="g1", target="aria", keep_turn=True, faces=[1, 1])
    assert one(events, "ReactionSettled")["why"] == why


def test_e18_no_try_is_spent_on_an_attacker_whom_the_gm_removes():
    given = attacked(1)
    assert one(given.send("Remove", combatant="g1"), "PromptClosed")["ending"] == "lapsed"
    assert (given["aria"].hp, given.play.spent) == (24, {})


def test_e18_a_monster_with_the_feat_evades_unasked():
    events = attack(fight(aria(), goblin(feats=["evade"], skills={"evasion": 20})), 1, 20)
    assert types(events)[2:] == ["ReactionSettled", "ReactionSpent", "CheckRolled"]


def test_e18_the_shield_cannot_be_claimed_without_its_feat():
    given = attacked(1)
    assert given.refused("Evade", actor="aria", prompt=given.prompt.id, shield=True).code == "cannot_evade"


def test_e19_damage_is_never_below_0_and_other_elements_ignore_pv():
    events = attack(fight(aria(), goblin(pv=90)), 1, 1, 1)
    assert (one(events, "DamageRolled")["damage"], only(events, "HpChanged")) == (0, [])
    flaming = aria(weapons=[{**SWORD, "element": "fire"}], modifiers=[{"stat": "damage", "value": 2}])
    assert one(attack(fight(flaming, goblin(pv=90)), 1, 1, 1), "DamageRolled")["damage"] == 5


@pytest.mark.parametrize(("hp", "state"), [(6, "active"), (5, "dead")])
def test_e20_one_dies_below_0_and_fights_on_at_0(hp, state):
    given = fight(aria(), goblin(hp=hp))
    attack(given, 1, 3, 4)
    assert (given["g1"].hp, given["g1"].state) == (hp - 6, state)


def test_e20_the_gm_kills_by_setting_hp_and_stands_up_at_0():
    given = fight(aria(), goblin(), goblin("g2", position=[5, 5]))
    assert one(rule(given, "SetHp", combatant="g1", hp=-4), "StateChanged")["rule"] == "E20"
    rule(given, "SetState", combatant="g1", state="active")
    assert (given["g1"].hp, given["g1"].state) == (0, "active")


def test_e30_the_effects_of_a_weapon_come_with_its_hit():
    fang = {**SWORD, "effects": [{"type": "add_condition", "condition": "poison"}]}
    given = fight(aria(weapons=[fang]), goblin())
    attack(given, 1, 1, 1)
    assert conditions(given, "g1") == {"poison": 0}


@pytest.mark.parametrize("typed", ["２Ｄ１０＋５", "2d10 + 5", "2D10+5"])
def test_a_formula_reads_the_same_however_it_is_typed_and_names_stay_as_typed(typed):
    given = fight(aria(name="ｱﾘｱ　Ａ", weapons=[{"id": "sword", "damage": typed}]), goblin(hp=99))
    damage = one(attack(given, 1, 10, 9), "DamageRolled")
    assert (damage["formula"], damage["rolled"], given["aria"].name) == ("2D10+5", 24, "ｱﾘｱ　Ａ")


@pytest.mark.parametrize(
    ("weapons", "said"),
    [
        ([{"id": "x", "damage": "2D"}], "how many sides"),
        ([{"id": "x", "kind": "ranged"}], "range_m"),
        ([SWORD, SWORD], "id of its own"),
    ],
)
def test_a_sheet_with_a_bad_weapon_is_refused_by_cause(weapons, said):
    with pytest.raises(msgspec.ValidationError, match=said):
        fight(aria(weapons=weapons), goblin())
