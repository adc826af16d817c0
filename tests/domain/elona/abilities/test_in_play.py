"""How abilities meet the rest of Elona: ammunition, long actions, previews, secrets and bad content."""

import json

import pytest

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from tests.domain.elona.abilities.table import (
    FIST,
    HIGH,
    LOW,
    act,
    attack,
    cast,
    foe,
    hero,
    made,
    offers,
    refusal,
    table,
    use,
)
from tests.domain.elona.party import BOW, SHIELD, finish_round, pack, rule, seen
from tests.domain.given import PLAYER, Given, only


def test_an_archer_readies_and_shoots_in_one_command():
    bow = {**BOW, "damage": "5", "ammunition": "arrow"}
    archer = hero(weapons=[bow], hands=[{"item": "bow", "ready": False}], pack=[{"item": "arrow"}])
    given = table(archer, foe())
    assert offers(given, "DeclareAttack")[0]["command"]["ready"] is True
    events = attack(given, "aria", "g1", LOW, ready=True)
    assert [each["change"] for each in only(events, "GearChanged")] == ["readied", "loaded", "shot"]
    assert (given["g1"].hp, pack(given)) == (35, {})
    assert refusal(given, "DeclareAttack", target="g1", ready=True) == "not_in_pack"


def test_a_feat_that_is_declared_on_a_long_spell_holds_when_it_completes():
    slow = {"id": "slow_burn", "rounds": 2, "range_m": 5, "effects": [{"type": "damage", "formula": 5}]}
    focus = {"id": "focus", "declared_on": ["spell"], "modifiers": [{"stat": "spell_damage", "value": 3}]}
    given = table(hero(spells=["slow_burn"], abilities=["focus"]), foe(), abilities=[focus], spells=[slow])
    aim = {"targets": ["g1"], "feats": ["focus"]}
    preview = given.preview("CastSpell", actor="aria", spell="slow_burn", **aim)
    assert preview["targets"][0]["odds"]["expected_damage"] == 8
    cast(given, "slow_burn", **aim)
    given.send("EndTurn", actor="g1", faces=[3, 3, 1, 1])
    assert given["g1"].hp == 32


def test_an_improvised_action_has_odds():
    zap = {"id": "zap", "resist": "endurance", "effects": [{"type": "damage", "formula": "1D6"}]}
    preview = table(hero(), foe()).preview(
        "Improvise", actor="aria", action=zap, targets=["g1"], reason="A test"
    )
    assert preview["targets"][0]["odds"] == {"hit": 0.7, "critical": 0, "fell": 0, "expected_damage": 2.45}


def test_a_weapon_s_effect_has_a_condition_and_a_quantity():
    burn = {"type": "damage", "formula": "{level}", "element": "fire", "when": {"tags": ["critical"]}}
    given = table(hero(weapons=[{**FIST, "effects": [burn]}]), foe())
    attack(given, "aria", "g1", LOW)
    attack(given, "aria", "g1", 11, keep_turn=True)
    assert given["g1"].hp == 21


def test_a_table_s_own_copy_of_shield_bash_differs_only_in_its_prompt():
    again = json.loads(ELONA.codec.stamp(ELONA.starter.any_ability("shield_bash")))["value"] | {"id": "again"}
    given = table(hero(abilities=["again"], weapons=[FIST, SHIELD]), foe(), abilities=[again], first="g1")
    attack(given, "g1", "aria", HIGH)
    assert given.prompt.kind == "ability"
    given.answer("UseAbility", PLAYER, faces=[LOW, 3])
    assert given["g1"].hp == 37


def test_until_the_next_turn_is_not_shortened_to_a_round_that_has_no_turn_left():
    def stance(identity, **lasts):
        return {
            "id": identity,
            "use": "minor",
            "effects": [{"type": "modifier", "stat": "pv", "value": 9, "key": "k", **lasts}],
        }

    given = table(
        hero(abilities=["a", "b"]), foe(), abilities=[stance("a", until="next_turn"), stance("b", rounds=1)]
    )
    act(given, "EndTurn", "aria")
    use(given, "aria", "a")
    use(given, "aria", "b")
    finish_round(given, 2, 20)
    assert seen(given, "aria")["pv"] == 9


def test_a_condition_that_eases_does_not_cut_short_or_outlast_the_milder_one():
    sleeper = hero(conditions=["deep_sleep", "sleep"], condition_rounds={"deep_sleep": 5, "sleep": 2})
    given = Given(ELONA, [sleeper, foe()])
    act(given, "Recover", "aria", LOW, condition="deep_sleep")
    assert [(each.id, each.until_round) for each in given["aria"].conditions] == [("sleep", 5)]


def test_a_concealed_passive_is_named_to_the_gm_alone():
    blur = {
        "id": "blur",
        "modifiers": [{"stat": "other.hit", "value": -5}, {"stat": "damage_taken", "value": -1}],
    }
    given = table(hero(), foe(abilities=["blur"]), abilities=[blur])
    assert given.preview("DeclareAttack", PLAYER, actor="aria", target="g1")["targets"][0]["odds"] is None
    before = given.fight
    attack(given, "aria", "g1", LOW)
    assert "blur" not in json.dumps([given.public, given.view(PLAYER), given.actions("aria", PLAYER)])
    told = explain(ELONA, Language.EN, given.commits[-1].full, before, given.fight, True)
    assert str(told).count("blur") >= 2


def test_an_ability_adds_to_hp_once():
    tough = {"id": "tough", "modifiers": [{"stat": "max_hp", "value": "{level}"}]}
    given = table(hero(abilities=["tough"]), foe(), abilities=[tough])
    rule(given, "EditCombatant", combatant="aria", sheet=seen(given, "aria")["sheet"] | {"name": "Aria"})
    assert (given["aria"].hp, given["aria"].max_hp) == (31, 31)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ({"spells": [{"id": "x", "resist": "endurance", "fixed_total": 12}]}, "resist_modifier"),
        ({"spells": [{"id": "x", "effects": [{"type": "damage", "power": 10}]}]}, "formula"),
        ({"spells": [made("immunity", element="fire")]}, "abilities"),
        ({"items": [{"id": "x", "modifiers": [{"stat": "pv", "percent": 50}]}]}, "plain numbers"),
        ({"fumbles": [{"id": "hit", "effects": [{"type": "attach"}]}]}, "attach"),
    ],
)
def test_what_elona_would_not_read_is_refused_when_saved(content, said):
    with pytest.raises(Refusal, match=said):
        Given(ELONA, [], content=content)
