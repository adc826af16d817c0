"""Guarding, countering, turning the dice, and immunity; and the prompt that offers an ability."""

import pytest

from ransen.domain.kernel.engine.context import SERVER
from tests.domain.given import OTHER_PLAYER, PLAYER, only, types
from tests.domain.sword_world.abilities.table import (
    EVADED,
    FOUR,
    STRUCK,
    accept,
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
from tests.domain.sword_world.board import HIT, MISS, added, event, next_round, set_up

LUCK = made("turn_dice", "luck", uses=1)
LUCKY = {"abilities": ["luck"]}
COVER = made("guard", "cover", times=1)


def guarded(**own):
    given = table("A B a\n. b .", COVER, A={"abilities": ["cover"]}, B={"reactions": "ask"}, **own)
    use(given, "A", "cover", targets=["B"])
    return given


def test_a_guard_takes_the_next_attack_with_no_evasion_and_no_prompt():
    given = guarded()
    assert [(each["ability"], each["by"], each["uses"]) for each in seen(given, "B")["effects"]] == [
        ("cover", "A", 1)
    ]
    attack(given, "A", "b", *MISS)
    pass_phase(given)
    assert [
        each["combatant"] for each in given.preview("DeclareAttack", actor="a", target="B")["targets"]
    ] == ["B", "A"]
    events = attack(given, "a", "B", end_turn=True)
    assert dealt(events) == [("A", 6)] and only(events, "EvasionChecked", "PromptOpened") == []
    attack(given, "b", "B")
    assert (given.prompt.kind, given.prompt.combatant) == ("evade", "B")


def test_a_guard_ends_as_its_users_next_turn_begins():
    given = guarded()
    next_round(given)
    assert given["B"].effects
    act(given, "BeginTurn", "A")
    assert given["B"].effects == ()


def test_a_guard_who_cannot_act_takes_nothing():
    given = guarded()
    given.send("SetCondition", combatant="A", condition="drowsing", reason="x")
    pass_phase(given)
    attack(given, "a", "B")
    assert given.prompt.combatant == "B"


def test_a_guard_is_for_an_adjacent_ally_and_is_the_turns_declaration():
    given = table("A B C\na . .", COVER, A={"abilities": ["cover"]})
    assert offer(given, "A", "UseAbility")["targets"] == ["B"]
    codes = [refusal(given, "UseAbility", "A", ability="cover", targets=[each]) for each in "AaC"]
    assert codes == ["bad_target", "bad_target", "out_of_range"]
    use(given, "A", "cover", targets=["B"])
    assert refusal(given, "UseAbility", "A", ability="cover", targets=["B"]) == "too_many_declarations"


@pytest.mark.parametrize(("faces", "wounds"), [([3, 3, *MISS, *FOUR], [("a", 6)]), (MISS, [("A", 8)])])
def test_a_counter_meets_a_blow_with_accuracy_and_answers_it(faces, wounds):
    given = table("A a", made("counter", penalty=2), A={"abilities": ["counter"]})
    pass_phase(given)
    attack(given, "a", "A")
    assert (given.prompt.ability, given.prompt.source) == ("counter", "a")
    assert dealt(accept(given, *faces)) == wounds and given["A"].effects == ()


def test_two_who_riposte_do_not_answer_each_other():
    own = {"abilities": ["riposte"], "reactions": "always"}
    given = table("A a", A=own, a=own)
    events = attack(given, "A", "a", *MISS, *EVADED)
    assert [each["actor"] for each in only(events, "AttackResolved")] == ["A", "a"]


def test_turning_the_dice_makes_a_miss_a_hit_once():
    given = table("A a", LUCK, A={"abilities": ["luck", "extra_attack"]})
    attack(given, "A", "a", *MISS)
    assert (given.prompt.kind, given.prompt.options) == ("ability", ("UseAbility", "Decline"))
    assert [each["command"]["type"] for each in given.actions("A", PLAYER)] == ["UseAbility", "Decline"]
    assert given.refused("UseAbility", OTHER_PLAYER, actor="A", prompt=given.prompt.id).code == "forbidden"
    assert refusal(given, "UseAbility", "A", prompt=given.prompt.id, targets=["a"]) == "wrong_answer"
    assert refusal(given, "UseAbility", "A", ability="luck") == "prompt_open"
    events = accept(given, *FOUR)
    assert event(events, "DiceChanged")["faces"] == [6, 5] and dealt(events) == [("a", 6)]
    events = attack(given, "A", "a", *MISS)
    assert given.prompt is None and event(events, "AbilitySkipped")["why"] == "used_up"
    assert seen(given, "A")["abilities"][0]["uses_left"] == 0


def test_a_check_that_succeeds_offers_nothing_and_declining_spends_nothing():
    given = table("A a", LUCK, A={"abilities": ["luck", "extra_attack"]})
    assert only(attack(given, "A", "a", *HIT, *FOUR), "PromptOpened", "AbilitySkipped") == []
    attack(given, "A", "a", *MISS)
    assert not event(act(given, "Decline", "A", prompt=given.prompt.id), "AttackResolved")["hit"]
    assert given["A"].uses == ()


def test_double_ones_turn_into_double_sixes_before_anyone_evades():
    given = table("A a", LUCK, A=LUCKY, a={"evasion": 40})
    attack(given, "A", "a", 1, 1)
    assert dealt(accept(given, *FOUR)) == [("a", 6)]


def test_the_dice_of_an_evasion_can_be_turned():
    given = table("A a", LUCK, A=LUCKY)
    pass_phase(given)
    attack(given, "a", "A", *STRUCK)
    checked = event(accept(given), "EvasionChecked")
    assert (checked["faces"], checked["evaded"], given["A"].hp) == ([6, 5], True, 20)


def test_the_dice_of_a_spell_and_of_a_resistance_can_be_turned():
    hum = {"spells": ["moth-hum"], "mp": 9, "magic_power": 2, "willpower": 2}
    given = table(
        "A . a", LUCK, made("turn_dice", "more", uses=1), A={**hum, "abilities": ["luck", "more"]}, a=hum
    )
    cast(given, "A", "moth-hum", ["a"], *MISS)
    accept(given)
    assert given["a"].conditions
    given.send("SetCondition", combatant="a", condition="drowsing", present=False, reason="x")
    pass_phase(given)
    cast(given, "a", "moth-hum", ["A"], *MISS)
    assert given.prompt.ability == "more" and event(accept(given), "ResistanceChecked")["resisted"]


def test_double_ones_on_a_casting_check_can_be_turned():
    caster = {"spells": ["moth-hum"], "mp": 9, "magic_power": 2, **LUCKY}
    given = table("A . a", LUCK, A=caster, a={"willpower": 2})
    offered = event(cast(given, "A", "moth-hum", ["a"], 1, 1), "AbilityOffered")
    assert (offered["check"], offered["faces"]) == ("casting", [1, 1])
    assert event(accept(given), "DiceChanged")["faces"] == [6, 6]
    assert [each.id for each in given["a"].conditions] == ["drowsing"]


@pytest.mark.parametrize(("faces", "state"), [([1, 2], "down"), ([1, 1], "active")])
def test_the_dice_of_a_death_check_can_be_turned_before_anyone_dies(faces, state):
    given = table("A a B", LUCK, A={**LUCKY, "hp": 1, "orders": {"evade": "never"}})
    pass_phase(given)
    assert event(attack(given, "a", "A", *faces), "AbilityOffered")["check"] == "death"
    assert given["A"].state == "down"
    accept(given)
    assert given["A"].state == state


@pytest.mark.parametrize(("faces", "asked"), [([1, 2], True), ([5, 6], False)])
def test_initiative_and_knowledge_offer_the_dice_only_where_that_changes_something(faces, asked):
    imp = {"kind": "imp", "fame": 11, "initiative": 11}
    given = set_up("A a", content={"abilities": [made("turn_dice", "luck", uses=2)]}, A=LUCKY, a=imp)
    given.send("StartFight", faces=faces if asked else faces * 2)
    if asked:
        assert event(accept(given, *faces), "LoreChecked")["level"] == "identified"
        accept(given)
    assert (given.prompt, given.play.first_side) == (None, "friendly")


@pytest.mark.parametrize(
    ("orders", "evasion", "outcome"),
    [
        ({"orders": {"ability": "if_decisive"}}, 3, "DiceChanged"),
        ({"orders": {"ability": "if_decisive"}}, 30, "AbilitySkipped"),
        ({"orders": {"luck": "ask_if_decisive"}}, 3, "PromptOpened"),
        ({"orders": {"luck": "ask_if_decisive"}}, 30, "AbilitySkipped"),
        ({"orders": {"luck": "never", "ability": "always"}}, 3, "AbilitySkipped"),
        ({"reactions": "always"}, 30, "DiceChanged"),
    ],
)
def test_a_standing_order_can_say_only_if_it_would_change_the_result(orders, evasion, outcome):
    given = table("A a", LUCK, A=LUCKY, a={"evasion": evasion})
    given.send("SetOrders", PLAYER, actor="A", **orders)
    events = attack(given, "A", "a", *MISS, *(FOUR if (outcome, evasion) == ("DiceChanged", 3) else ()))
    assert types(only(events, "DiceChanged", "AbilitySkipped", "PromptOpened")) == [outcome]


def test_an_order_for_an_ability_that_is_never_asked_about_is_refused():
    given = table("A a", A={"abilities": ["extra_attack"]})
    assert refusal(given, "SetOrders", "A", orders={"extra_attack": "never"}) == "unknown_reaction"


def test_at_the_deadline_the_dice_are_not_spent_on_nothing():
    given = table("A a", LUCK, A=LUCKY, a={"evasion": 30}, dice="server", options={"prompt_deadline_s": 5})
    while given.prompt is None:
        next_round(given)
        given.send("DeclareAttack", actor="A", target="a")
    faces = event(given.full["events"], "AbilityOffered")["faces"]
    events = given.send("ExpirePrompt", SERVER, prompt=given.prompt.id)
    assert bool(only(events, "DiceChanged")) is (faces == [1, 1])


def test_a_use_counts_for_the_play_session_until_a_rewind_takes_it_back():
    given = table("A a", LUCK, A=LUCKY)
    before = given.version
    attack(given, "A", "a", *MISS)
    accept(given, *FOUR)

    def left_in_the_next_fight():
        return seen(table("A a", LUCK, A=LUCKY, memory=given.memory), "A")["abilities"][0]["uses_left"]

    assert left_in_the_next_fight() == 0
    given.send("Rewind", to_version=before, reason="x")
    assert left_in_the_next_fight() == seen(given, "A")["abilities"][0]["uses_left"] == 1
    given.send("Undo", reason="x")
    assert left_in_the_next_fight() == seen(given, "A")["abilities"][0]["uses_left"] == 0


def test_a_preview_takes_it_that_the_dice_are_turned_where_that_helps():
    given = table("A a", LUCK, A=LUCKY)
    assert given.preview("DeclareAttack", actor="A", target="a")["targets"][0]["odds"]["hit"] == 1


@pytest.mark.parametrize(
    ("ability", "amounts"),
    [
        (made("immunity", "ward", element="炎"), [0, 6]),
        (made("element_reduction", "ward", element="fire", amount=2), [5, 6]),
        (made("magic_reduction", "ward", amount=3), [4, 6]),
    ],
)
def test_immunity_and_reduction_go_by_element_or_by_magic(ability, amounts):
    given = table(
        "A a",
        ability,
        A={"pack": [{"item": "pitch-pot"}], "abilities": ["fast_action"], "hp": 50},
        a={"abilities": ["ward"]},
    )
    burnt = only(act(given, "UseItem", "A", 5, 5, item="pitch-pot", targets=["a"]), "DamageDealt")[1]
    assert [burnt["amount"], dealt(attack(given, "A", "a", *HIT, *FOUR))[0][1]] == amounts
    assert list(added(burnt, "adjustments")) == ["ward"]


def test_a_modifier_may_ask_which_roll_it_is_on():
    rolls = {"accuracy": "hit", "evasion": "evade", "craft": "casting", "fortitude": "resist"}
    knack = {
        "id": "knack",
        "modifiers": [{"stat": it, "value": 1, "when": {"tags": [f"roll:{rolls[it]}"]}} for it in rolls],
    }
    hex = {"id": "hex", "use": "minor", "range_m": 9, "check": "craft", "resist": "fortitude"}
    hex["effects"] = [{"type": "damage", "formula": 1}]
    given = table("A a", knack, hex, A={"abilities": ["knack", "hex"]}, a={"abilities": ["knack"]})
    events = use(given, "A", "hex", 3, 3, targets=["a"]) + attack(given, "A", "a", 1, 2)
    checks = ("CastingChecked", "ResistanceChecked", "AccuracyChecked", "EvasionChecked")
    assert [added(event(events, each))["knack"] for each in checks] == [1, 1, 1, 1]
