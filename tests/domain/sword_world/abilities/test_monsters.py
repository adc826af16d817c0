"""A monster's own abilities, its parts (S25), and what players may know of them."""

import json

import pytest

from ransen.domain.kernel.mechanics.carrying_over import carried_over
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import GM, PLAYER, only, plain
from tests.domain.sword_world.abilities.table import (
    EVADED,
    FIST,
    FOUR,
    STRUCK,
    act,
    attack,
    cast,
    dealt,
    made,
    offer,
    pass_phase,
    refusal,
    seen,
    table,
    use,
)
from tests.domain.sword_world.board import HIT, MISS, added, event, next_round

BREATH = made(
    "breath", resist="fortitude", total=9, formula="7", element="fire", range_m=12, radius_m=3, cooldown=1
)
VENOM = made("venom", resist="fortitude", total=9, damage=3, rounds=2)
HUM = {"spells": ["moth-hum", "knit"], "mp": 20, "magic_power": 9}


def dragon(*abilities, **own):
    return {
        "main_part": {"id": "body"},
        "parts": [
            {"id": "head", "hp": 30, "core": True, "evasion": 3},
            {"id": "wing", "hp": 6, "evasion": 3},
        ],
        "weapons": [FIST, {**FIST, "id": "bite", "part": "head"}, {**FIST, "id": "flap", "part": "wing"}],
        "abilities": abilities,
        **own,
    }


def on(part, ability):
    return {"id": ability, "part": part}


def test_a_breath_takes_its_parts_action_is_halved_if_resisted_and_cools_down():
    given = table("A B . . a", BREATH, a=dragon(on("head", "breath")))
    pass_phase(given)
    assert refusal(given, "UseAbility", "a", ability="breath", at=[0, 0], with_part="wing") == "unknown_part"
    events = use(given, "a", "breath", *MISS, 5, 5, at=[0, 0])
    assert dealt(events) == [("A", 7), ("B", 4)] and given.play.turn.spent == ("head",)
    assert refusal(given, "UseAbility", "a", ability="breath", at=[0, 0]) == "major_action_spent"
    next_round(given)
    pass_phase(given)
    assert refusal(given, "UseAbility", "a", ability="breath", at=[0, 0]) == "cooling_down"
    assert seen(given, "a", GM)["abilities"][0]["ready_in_round"] == 3
    next_round(given)
    pass_phase(given)
    assert offer(given, "a", "UseAbility")["choose"] == "at"
    given.send("SetPartHp", combatant="a", part="wing", hp=0, reason="x")
    use(given, "a", "breath", 5, 5, 5, 5, at=[0, 0])


def test_two_heads_each_have_their_own_breath():
    given = table("A . . a", BREATH, a=dragon(on("head", "breath"), on("wing", "breath")))
    pass_phase(given)
    parts = [event(use(given, "a", "breath", 5, 5, at=[0, 0]), "AbilityUsed")["with_part"] for _ in range(2)]
    assert parts == ["head", "wing"] and not offer(given, "a", "UseAbility")


def test_a_power_of_the_whole_body_is_used_once_a_turn_and_not_once_for_each_part():
    puff = {"id": "puff", "fixed_total": 0, "effects": [{"type": "damage", "formula": 1}]}
    given = table("A a", spells=[puff], a=dragon(spells=["puff"]))
    pass_phase(given)
    cast(given, "a", "puff", ["A"])
    assert refusal(given, "CastSpell", "a", spell="puff", targets=["A"]) == "used_up"


def test_regeneration_heals_each_part_that_has_hp_once_at_the_rounds_end():
    given = table("A a", made("regeneration", hp=4), a=dragon("regeneration", hp=50, max_hp=60))
    for part, hp in (("head", 28), ("wing", 0)):
        given.send("SetPartHp", combatant="a", part=part, hp=hp, reason="x")
    assert only(pass_phase(given), "Healed") == []
    events = pass_phase(given)
    assert [(each["part"], each["hp"]) for each in only(events, "Healed")] == [("body", 54), ("head", 30)]
    assert given.play.round == 2


def bitten(*faces, **own):
    given = table("A a B", VENOM, a={"abilities": ["venom"]}, A={"defense": 4, **own})
    pass_phase(given)
    return given, attack(given, "a", "A", *STRUCK, *faces)


@pytest.mark.parametrize("ending", ["EndTurn", "EndSideTurn", "asleep"])
def test_venom_ticks_at_the_end_of_each_of_the_victims_turns_and_ignores_defense(ending):
    given, _ = bitten(*MISS)
    assert [(each["ability"], each["until_round"]) for each in seen(given, "A")["effects"]] == [("venom", 3)]
    hp = []
    for _ in range(3):
        if ending == "asleep":
            given.send("SetCondition", combatant="A", condition="drowsing", reason="x")
        next_round(given)
        if ending == "EndTurn":
            act(given, "EndTurn", "A")
        pass_phase(given)
        hp.append(given["A"].hp)
    assert hp == [15, 12, 12]


def test_venom_needs_damage_and_a_failed_resistance():
    assert bitten(5, 4)[0]["A"].effects == ()
    assert only(bitten(defense=6)[1], "ResistanceChecked") == []


def test_venom_outlives_its_source_and_can_end_the_fight():
    given = table("A a b", VENOM, a={"abilities": ["venom"]}, A={"hp": 8})
    pass_phase(given)
    attack(given, "a", "A", *STRUCK, *MISS)
    given.send("Remove", combatant="a")
    next_round(given)
    assert event(act(given, "EndTurn", "A", 5, 5), "FightEnded")["winner"] == "hostile"


def test_flight_gives_the_whole_body_its_bonus_while_the_wing_lives():
    given = table("A a B", made("flight", bonus=1), a=dragon(on("wing", "flight")))
    assert (
        added(event(attack(given, "A", "a", *MISS, part="head", end_turn=True), "EvasionChecked"))["flight"]
        == 1
    )
    attack(given, "B", "a", 5, 6, *FOUR, part="wing", end_turn=True)
    assert "flight" not in added(event(attack(given, "a", "A", *EVADED), "AccuracyChecked"))


SHIELDED = made("shielded_part", part="wing")


def test_a_part_is_out_of_reach_of_melee_while_another_stands():
    own = {"A": {"abilities": ["fast_action"], "feats": ["targeting"]}, "options": {"open_sheets": True}}
    given = table("A a", SHIELDED, a=dragon(on("head", "shielded_part")), **own)
    assert refusal(given, "DeclareAttack", "A", target="a", part="head") == "out_of_reach"
    assert offer(given, "A", "DeclareAttack", weapon="sword")["parts"] == {"a": ["body", "wing"]}
    assert offer(given, "A", "DeclareAttack", weapon="bow")["parts"] == {"a": ["body", "head", "wing"]}
    attack(given, "A", "a", *HIT, *FOUR, part="wing")
    assert dealt(attack(given, "A", "a", *HIT, *FOUR, part="head")) == [("head", 6)]


def test_a_concealed_obstacle_refuses_nothing_and_is_met_by_the_attack():
    shielded, bare = (table("A a", SHIELDED, a=dragon(*own)) for own in ([on("head", "shielded_part")], []))
    assert shielded.actions("A", PLAYER) == bare.actions("A", PLAYER)
    aim = {"actor": "A", "target": "a", "part": "head"}
    assert shielded.preview("DeclareAttack", PLAYER, **aim) == bare.preview("DeclareAttack", PLAYER, **aim)
    events = attack(shielded, "A", "a", *HIT, *FOUR, part="head")
    assert event(events, "OutOfReach")["instead"] == "body" and dealt(events) == [("body", 6)]


def test_sleep_on_a_wing_stops_the_wing_alone_until_the_wing_is_hurt():
    given = table("A a B\n. . .", A=HUM, a=dragon())
    cast(given, "A", "moth-hum", ["a"], *HIT, part="wing", end_turn=True)
    assert (
        only(attack(given, "B", "a", *HIT, *FOUR, end_turn=True), "EvasionChecked", "ConditionEnded")[-1][
            "evaded"
        ]
        is False
    )
    assert refusal(given, "DeclareAttack", "a", target="A", weapon="flap") == "major_action_spent"
    assert offer(given, "a", "Move") and offer(given, "a", "DeclareAttack", weapon="bite")
    next_round(given)
    events = attack(given, "B", "a", *MISS, 1, 2, part="wing")
    assert only(events, "EvasionChecked") == [] and given["a"].conditions == ()


def test_a_monster_whose_parts_all_sleep_is_skipped():
    given = table("A a b", A={**HUM, "abilities": ["more_targets"]}, a=dragon())
    parts = [{"id": "a", "part": each} for each in ("body", "head", "wing")]
    cast(given, "A", "moth-hum", parts, *HIT, feats=["more_targets"], end_turn=True)
    assert given.play.offered == ("b",)


@pytest.mark.parametrize("as_ability", [False, True])
def test_one_parts_power_attack_lowers_only_its_own_evasion(as_ability):
    feat = {"id": "heave", "until_next_turn": [{"stat": "evasion", "value": -2}]}
    own = dragon(on("wing", "heave")) if as_ability else dragon(declared_feats=[feat])
    given = table("A a B", made("power_attack", "heave", damage=4, evasion=-2), a=own)
    pass_phase(given)
    if as_ability:
        assert refusal(given, "DeclareAttack", "a", target="A", weapon="bite", feats=["heave"]) == "no_feat"
    attack(given, "a", "A", *EVADED, weapon="flap", feats=["heave"], end_turn=True)
    evasions = [
        attack(given, pc, "a", *MISS, part=part, end_turn=True) for pc, part in [("A", "head"), ("B", "wing")]
    ]
    assert [event(each, "EvasionChecked")["total"] for each in evasions] == [10, 8]


def test_each_part_spends_its_own_mp_and_carries_it_over():
    eyes = made("technique", "eyes", stat="accuracy", value=1, rounds=3, cost_mp=3)
    own = dragon(on("head", "eyes"), on("body", "eyes"), mp=9)
    own["parts"][0]["mp"] = 4
    given = table("A a", eyes, a=own)
    pass_phase(given)
    use(given, "a", "eyes", with_part="head")
    assert refusal(given, "UseAbility", "a", ability="eyes", with_part="head") == "not_enough_mp"
    assert (given["a"].mp, [each["mp"] for each in seen(given, "a", GM)["parts"]]) == (9, [None, 1, None])
    assert [each.part for each in given["a"].modifiers] == ["head"]
    assert plain(carried_over(SWORD_WORLD, given.fight, "a", (0, 0)))["parts"][0]["mp"] == 1


def test_a_core_of_all_the_heads_falls_with_the_last():
    heads = [{"id": each, "hp": 5, "core": "all"} for each in ("left", "right")]
    given = table("A a b", A={"abilities": ["fast_action"]}, a={"parts": heads})
    attack(given, "A", "a", *HIT, *FOUR, part="left")
    assert given["a"].standing
    attack(given, "A", "a", *HIT, *FOUR, part="right")
    assert given["a"].state == "down"


def test_shards_add_hp_and_resistance_and_only_once():
    given = table(
        "A a .", made("shards", hp=4, per=3), A=HUM, a={"abilities": [{"id": "剣のかけら", "rank": 4}]}
    )
    assert (given["a"].hp, given["a"].max_hp) == (76, 76)
    assert added(event(cast(given, "A", "moth-hum", ["a"], *HIT), "ResistanceChecked"))["shards"] == 2
    given.send("Join", combatant={**plain(carried_over(SWORD_WORLD, given.fight, "a", (2, 0))), "id": "b"})
    given.send("EditCombatant", combatant="a", sheet={**plain(given["a"].sheet), "name": "Chief"}, reason="x")
    assert (given["a"].max_hp, given["b"].max_hp) == (76, 76)


def test_healing_harms_the_undead():
    given = table("A a", A=HUM, a={"abilities": ["harmed_by_healing"], "max_hp": 90})
    events = cast(given, "A", "knit", ["a"], *HIT, *FOUR)
    assert dealt(events) == [("a", 11)] and only(events, "Healed") == []


def test_a_weakness_to_healing_adds_to_that_harm_once_it_is_found():
    ghoul = {"abilities": ["harmed_by_healing"], "kind": "ghoul", "weakness": {"to": "healing", "bonus": 3}}
    for lore, amount in (("identified", 11), ("weakness", 14)):
        given = table("A a", A=HUM, a=ghoul, memory={"ghoul": lore})
        assert dealt(cast(given, "A", "knit", ["a"], *HIT, *FOUR)) == [("a", amount)]


def test_the_gm_improvises_on_a_part_and_rules_on_one():
    given = table("A a", a=dragon())
    rock = {
        "id": "rock",
        "fixed_total": 0,
        "effects": [{"type": "damage", "formula": 2}, {"type": "add_condition", "condition": "dazzled"}],
    }
    aim = {"actor": "A", "action": rock, "targets": ["a"], "part": "wing", "free": True, "reason": "x"}
    assert given.preview("Improvise", **aim)["targets"][0]["odds"]["expected_damage"] == 2
    events = given.send(
        "Improvise", actor="A", action=rock, targets=["a"], part="wing", free=True, reason="x"
    )
    given.send("SetModifier", combatant="a", part="head", stat="evasion", value=5, reason="x")
    assert dealt(events) == [("wing", 2)] and given["a"].conditions[0].part == "wing"
    assert event(attack(given, "A", "a", *MISS), "EvasionChecked")["total"] == 10
    assert (
        given.refused("SetCondition", combatant="a", part="fin", condition="mired", reason="x").code
        == "unknown_part"
    )


def test_a_concealed_monsters_abilities_are_secret_until_they_are_used():
    note = made("remind", "whisper", text="It knows the password")
    stealth = {"id": "slippery", "modifiers": [{"stat": "evasion", "value": 1}]}
    given = table(
        "A a", BREATH, VENOM, note, stealth, a={"abilities": ["breath", "venom", "whisper", "slippery"]}
    )
    attack(given, "A", "a", *MISS, end_turn=True)
    assert event(act(given, "BeginTurn", "a"), "Reminded")["text"] == "It knows the password"
    attack(given, "a", "A", *STRUCK, *MISS)
    told = (
        json.dumps([given.view(PLAYER), given.actions("A", PLAYER)])
        + b"".join(it.public for it in given.commits).decode()
    )
    assert [each in told for each in ("breath", "whisper", "password", "slippery", "venom")] == [
        False
    ] * 4 + [True]
    assert '"lasting":{' not in told


def test_an_effect_does_not_name_a_source_that_is_hidden():
    given, _ = bitten(*MISS)
    given.send("Hide", combatant="a")
    (effect,) = seen(given, "A")["effects"]
    assert (effect["by"], effect["ends"]) == (None, {"at": "turn", "side": "hostile"})
    next_round(given)
    act(given, "EndTurn", "A")
    assert '"a"' not in json.dumps(given.public) and given["A"].hp == 15


def test_a_condition_does_not_name_the_spell_of_a_concealed_caster_but_can_be_dispelled():
    dispel = {"id": "dispel", "range_m": 9, "effects": [{"type": "end_effect", "tagged": "spell"}]}
    given = table("A B . a", dispel, A={"abilities": ["dispel"]}, a=HUM)
    pass_phase(given)
    cast(given, "a", "moth-hum", ["B"], *MISS, end_turn=True)
    assert "moth-hum" not in json.dumps([given.public, given.view(PLAYER)])
    assert seen(given, "B", GM)["conditions"][0]["source"] == "moth-hum"
    use(given, "A", "dispel", targets=["B"])
    assert given["B"].conditions == ()
