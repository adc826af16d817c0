"""A short line of the log has the rolls and totals that its reader may see, and no others."""

import pytest

from ransen.domain.explain.explanation import explain
from ransen.domain.explain.narration import lines_of
from ransen.domain.explain.reading import read
from ransen.domain.explain.voice import Voice
from ransen.domain.kernel.base.glossary import Language
from tests.domain.elona.abilities import table as elona
from tests.domain.given import PLAYER
from tests.domain.kernel.conftest import SYSTEMS
from tests.domain.sword_world.abilities.table import (
    FIST,
    FOUR,
    STRUCK,
    accept,
    act,
    attack,
    made,
    pass_phase,
    table,
    use,
)
from tests.domain.sword_world.board import HIT, MISS

EN, JA = Language.EN, Language.JA
HOUND = {
    "main_part": {"id": "body", "name": "Body", "core": True},
    "parts": [{"id": "head", "name": "Head", "hp": 1}],
    "weapons": [FIST | {"part": "head"}],
}
HOWL = {"id": "howl", "name": "Howl", "range_m": 9, "fixed_total": 41, "resist": "willpower"}
HOWL |= {"effects": [{"type": "damage", "formula": "1D6"}]}


def told(given, language=EN, for_gm=False):
    commit = given.commits[-1]
    voice = Voice(given.ruleset, language, (given.history[-1], given.history[-2]), for_gm)
    return lines_of(voice, read(commit.full if for_gm else commit.public))


def test_a_player_reads_their_own_rolls_and_that_a_concealed_part_is_destroyed():
    given = table("A a", a=HOUND)
    attack(given, "A", "a", 5, 6, *FOUR, part="head")
    assert told(given)[0] == "A attacks a (part 2)."
    assert told(given)[-4:] == [
        "Accuracy 15. Dice [5, 6].",
        "a is hit.",
        "The damage roll is 6. Dice [3, 3].",
        "a (part 2) takes damage. That part is destroyed.",
    ]
    assert told(given, JA)[-2:] == [
        "ダメージロールは6。出目[3, 3]。",
        "a（部位2）にダメージ。この部位は破壊された。",
    ]
    assert told(given, for_gm=True)[-1] == "a (Head) takes 6 damage. HP 1 → -5. That part is destroyed."


def test_a_part_is_destroyed_once_and_can_work_again():
    given = table("A a", a=HOUND)
    for hp, ending in ((0, "That part is destroyed."), (-1, "HP 0 → -1."), (1, "That part works again.")):
        given.send("SetPartHp", combatant="a", part="head", hp=hp, reason="A test")
        assert told(given, for_gm=True)[-1].endswith(ending)


def test_resistance_has_its_total_but_not_a_concealed_monsters_numbers():
    given = table("A a", HOWL, A={"willpower": 2}, a={"abilities": ["howl"]})
    pass_phase(given)
    use(given, "a", "howl", 1, 2, 5, targets=["A"])
    resisted = "A fails to resist. Its willpower comes to 5. Dice [1, 2]."
    assert told(given)[2:-1] == [resisted]
    assert told(given, JA)[2] == "Aは抵抗に失敗。精神抵抗力5。出目[1, 2]。"
    assert told(given, for_gm=True)[2:-1] == [
        f"{resisted} It needed 41 or more.",
        "The damage roll is 5. Dice [5].",
    ]


def test_a_feat_on_the_attackers_sheet_is_named_in_its_damage_roll():
    feat = {"id": "heave-1", "name": "Heave", "attack": [{"stat": "damage", "value": 3}]}
    given = table("A a", A={"declared_feats": [feat]})
    attack(given, "A", "a", *HIT, *FOUR, feats=["heave-1"])
    steps = explain(given.ruleset, EN, given.commits[-1].public, *given.history[-2:], False).steps
    assert "Heave +3" in next(step.text for step in steps if step.event == "PowerRolled")


def test_the_loot_line_has_its_roll():
    given = table("A a", A={"loot_bonus": 1}, a={"hp": 1, "loot": [{"item": "fang"}]})
    attack(given, "A", "a", *HIT, *FOUR)
    act(given, "Loot", "A", 2, 5)
    assert told(given) == ["A searches a. Total 8. Dice [2, 5]. Found: fang ×1."]


@pytest.fixture
def countering():
    given = table("A a", A={"abilities": ["counter"]}, a=HOUND)
    pass_phase(given)
    attack(given, "a", "A")
    return given


def test_a_prompt_names_the_part_that_attacks_and_its_answer_names_the_ability(countering):
    assert (told(countering)[0], told(countering)[-1]) == ("a (part 2) attacks A.", "A may use Counter.")
    assert told(countering, JA, for_gm=True)[0] == "a（Head）はAを攻撃する。"
    act(countering, "Decline", "A", *STRUCK, prompt=countering.prompt.id)
    assert (told(countering)[0], told(countering, JA)[0]) == (
        "A does not use Counter.",
        "Aはカウンターを使わない。",
    )


def test_a_change_of_0_and_the_counting_of_uses_are_not_told(countering):
    accept(countering, *STRUCK)
    steps = explain(
        countering.ruleset, EN, countering.commits[-1].public, *countering.history[-2:], False
    ).steps
    assert steps[0].text == "A chooses to use Counter."
    assert "UseCounted" not in [step.event for step in steps]
    assert "+0" not in "".join(told(countering)) and "A takes 6 damage." in told(countering)[-1]


def test_a_concealed_ability_is_not_named_when_it_is_offered_or_declined():
    given = table("A a", a={"abilities": ["counter"]})
    given.send("SetOrders", actor="a", orders={"ability": "ask"})
    given.send("DeclareAttack", actor="A", target="a")
    assert told(given)[-1] == "a may use an ability."
    given.send("Decline", actor="a", prompt=given.prompt.id)
    assert told(given)[0] == "a does not use the ability."
    assert told(given, for_gm=True)[0] == "a does not use Counter."


def test_the_offer_to_turn_the_dice_says_what_they_would_become():
    given = table("A a", made("turn_dice", uses=1), A={"abilities": ["turn_dice"]})
    attack(given, "A", "a", *MISS)
    assert told(given)[-1].endswith("The dice show [1, 2], for 7. They would become [6, 5], for 15.")
    assert told(given, JA)[-1].endswith("使うと出目は[6, 5]、達成値15になる。")


@pytest.mark.parametrize(("faces", "asked"), [([6, 3], False), ([3, 4], False), ([3, 3], True)])
def test_turning_the_dice_is_offered_only_if_it_raises_them(faces, asked):
    given = table("A a", made("turn_dice", uses=1), A={"abilities": ["turn_dice"]}, a={"evasion": 30})
    attack(given, "A", "a", *faces)
    assert (given.prompt is not None) == asked


def test_in_elona_a_player_reads_their_dice_and_the_gm_the_target_number_too():
    hero = elona.hero(skills={"tactics": 60}, weapons=[{"id": "axe", "damage": "2D6+1"}])
    given = elona.table(hero, elona.foe(dv=70))
    elona.attack(given, "aria", "g1", 20, 3, 4)
    assert told(given)[0].endswith("20. A hit.") and told(given)[1] == "The damage roll is 8. Dice [3, 4]."
    assert told(given, JA, for_gm=True)[0].endswith("20。命中。目標値53。")


def test_in_elona_the_offer_to_turn_the_die_says_what_it_would_become():
    given = elona.table(
        elona.hero(abilities=["turn_dice"]), elona.foe(), abilities=[made("turn_dice", uses=1)]
    )
    elona.attack(given, "aria", "g1", 98)
    assert told(given)[-1].endswith("The die shows 98. It would become 3.")
    given.answer("UseAbility", PLAYER)
    assert "出目98が3になる。" in told(given, JA)


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_a_standing_order_is_told_with_its_exceptions(system):
    given = system.given()
    given.send("SetOrders", PLAYER, actor="hero", reactions="ask", orders={"evade": "never"})
    evading = {"elona": "Evade", "sword-world": "evasion"}[system.id]
    assert told(given) == [f"Standing order of hero: ask each time. Exceptions: {evading} → never react."]
    given.send("SetOrders", PLAYER, actor="hero", orders={})
    assert told(given) == ["Standing order of hero: ask each time."]
