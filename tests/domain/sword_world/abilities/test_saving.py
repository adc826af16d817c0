"""Bad abilities are refused when they are saved, and a fight keeps only the content that it names."""

import json
import re

import msgspec
import pytest

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.views.abilities import readable_content
from ransen.domain.sword_world.model.content import SwordContent
from tests.domain.sword_world.abilities.table import FOUR, attack, dealt, made, table
from tests.domain.sword_world.board import HIT, set_up, sheet

HURT = {"type": "damage", "formula": 1}
IF_RESISTED = HURT | {"when": {"tags": ["resisted"]}}
RESISTIBLE = {"range_m": 3, "resist": "willpower", "fixed_total": 9}


def hurting(**fields):
    return {"range_m": 3, "effects": [HURT | fields]}


def answering(on, **fields):
    return {"triggers": [{"on": on, "effects": [{"type": "heal", "formula": 1}]} | fields]}


def passive(when):
    return {"modifiers": [{"stat": "damage", "value": 1, "when": when}]}


def nested(depth):
    return {"tags": ["melee"]} if depth == 1 else {"not": nested(depth - 1)}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"template": "swep"}, r"\['x'\].template: There is no template `swep`.*Did you mean `sweep`"),
        ({"template": "sweep", "with": {"targets": 3}}, r"\['x'\].with: .*needs `damage`"),
        ({"template": "sweep", "with": {"targets": "3", "damage": 1}}, r"needs `targets`.*whole number"),
        ({"template": "guard", "with": {"times": 1, "time": 2}}, r"`time` is not one of: times"),
        ({"template": "guard", "with": {"times": 0}}, r"\['x'\].with: .*needs `times`.*1 or more"),
        (made("sweep", "x", targets=0, damage=1), r"needs `targets`.*1 or more"),
        (made("regeneration", "x", hp=-3), r"needs `hp`.*1 or more"),
        ({"effects": [{"type": "damage", "formula": "{amount}"}]}, r"`{amount}` could have no effect"),
        ({"template": "mana_stone", "with": {"mp": 1}}, r"no template `mana_stone` for this section"),
        (
            made("technique", "x", stat="luck", value=1, rounds=1, cost_mp=1),
            r"effects\[0\].stat: Nothing reads",
        ),
        (passive({"tags": ["meele"]}), r"modifiers\[0\].when.tags: Nothing has the tag `meele`.*`melee`"),
        (passive({"other": ["melee"]}), r"when.other: Nothing has the tag `melee`"),
        (passive({"tags": ["element:Fire"]}), r"Did you mean `element:fire`"),
        (passive({"self": ["condition:asleep"]}), r"There is no condition 'asleep'"),
        (passive({"test": "{hp}"}), r"when.test: .*compares nothing"),
        (passive({"test": "{levle} > 1"}), r"`levle` is not one of.*Did you mean `level`"),
        (passive({"test": "{counter:rage} > 1"}), r"There is no counter 'rage'"),
        (passive(nested(5)), r"nested 4 deep"),
        ({"modifiers": [{"stat": "damage", "value": "1d6"}]}, r"modifiers\[0\].value: .*no dice"),
        (
            {"effects": [{"type": "damage", "formula": "2d6 * 2"}]},
            r"effects\[0\].formula: .*not a dice formula",
        ),
        ({"effects": [{"type": "damage", "formula": "__import__('os')"}]}, r"not a dice formula"),
        ({"effects": [{"type": "damage", "formula": "9**9**9"}]}, r"not a dice formula"),
        ({"effects": [{"type": "cancel"}]}, r"`cancel` needs a trigger"),
        ({"effects": [{"type": "attach"}]}, r"`attach` needs `lasting`"),
        ({"effects": [{"type": "recovery_check"}]}, r"could have no effect"),
        ({"effects": [{"type": "summon", "creature": "imp"}]}, r"There is no creature 'imp'"),
        ({"effects": [HURT], "range_m": 3, "resist": "willpower"}, r"needs a total to beat"),
        ({**passive({"tags": ["melee"]}), "limit": {"uses": 1}}, r"`limit` could have no effect"),
        ({"triggers": [{"on": "damaged", "effects": [HURT]}]}, r"triggers\[0\]: .*set it off again"),
        ({"triggers": [{"on": "action_done", "effects": [{"type": "grant"}]}]}, r"set it off again"),
        ({"use": "minor", "effects": [{"type": "grant"}]}, r"set it off again"),
        ({"triggers": [{"on": "round_end", "target": "other", "effects": [HURT]}]}, r"involves nobody else"),
        ({"triggers": [{"on": "round_end", "effects": [HURT] * 20}] * 10}, r"at most 200"),
        ({}, r"needs `effects`"),
        ({"effects": [HURT], "range_m": 3, "resisted": "halved"}, r"\['x'\]: `resisted` needs `resist`"),
        ({"effects": [IF_RESISTED], "range_m": 3}, r"`resisted` needs `resist`"),
        ({"effects": [IF_RESISTED], **RESISTIBLE}, r"`when` needs `resisted` set to partial"),
        ({"effects": [IF_RESISTED | {"to": "self"}], **RESISTIBLE}, r"effect on the target knows"),
        (passive({"tags": ["resisted"]}), r"modifiers\[0\]: `resisted` could have no effect"),
        (hurting(formula="1/0"), r"effects\[0\].formula: `1/0` divides by 0"),
        (hurting(bonus="{level} % (2 - min(2, 3))"), r"effects\[0\].bonus: .*divides by 0"),
        (hurting(formula="0d6+1"), r"formula: `0d6\+1` has dice whose number is always 0"),
        ({"modifiers": [{"stat": "damage", "value": 0}]}, r"modifiers\[0\]: `0` is always 0"),
        ({"effects": [{"type": "modifier", "stat": "damage", "value": "2-2"}]}, r"`2-2` is always 0"),
        (
            {"effects": [HURT], "cost": [{"resource": "item:nettle-salvee"}]},
            r"cost\[0\].resource: .*`nettle-salve`",
        ),
        (hurting(formula=-5), r"formula: `-5` is below 0"),
        (hurting(element="fier"), r"effects\[0\].element: .*Did you mean `fire`"),
        (hurting(element="fyre"), r"Did you mean `fire`"),
        (hurting(physical=True, pure=True), r"`physical` could have no effect"),
        (hurting(critical=8), r"`critical` needs `power`"),
        (hurting(bonus="{amount}"), r"`{amount}` could have no effect"),
        (made("element_reduction", "x", element="wnid", amount=1), r"Did you mean `wind`"),
        (passive({"tags": ["school:sorceror"]}), r"when.tags: .*`sorcerer`"),
        (passive({"tags": ["shape:lien"]}), r"Did you mean `line`"),
        (passive({"tags": ["roll:evaed"]}), r"Did you mean `evade`"),
        (passive({"tags": ["melee", "ranged"]}), r"when: Nothing is both `melee` and `ranged`.*`any`"),
        (passive({"other": ["kind:orc", "kind:imp"]}), r"Nothing is both"),
        (passive({"self": ["opponent"]}), r"never its own `opponent`"),
        (passive({"tags": ["melee", "attack"], "not": {"tags": ["melee"]}}), r"never holds"),
        (passive({"test": "1 > 2"}), r"when.test: `1 > 2` is never true"),
        (answering("turn_start", when={"tags": ["melee"]}), r"belongs to no action"),
        (answering("hit", when={"test": "{amount} > 3"}), r"`{amount}` could have no effect"),
        (answering("hit", while_unable=True), r"`while_unable` needs `optional`"),
        (answering("before_damage", effects=[{"type": "change_amount"}]), r"needs `by` / `percent`"),
        ({"effects": [HURT], "affects": "opponents"}, r"reaches only its user"),
    ],
)
def test_a_bad_ability_is_refused_with_its_path_and_cause(fields, message):
    with pytest.raises((Refusal, msgspec.ValidationError), match=message):
        set_up("A a", content={"abilities": [{"id": "x", **fields}]})


@pytest.mark.parametrize(
    ("own", "code", "told"),
    [
        ({"abilities": ["extra_atack"]}, "unknown_content", "Did you mean `extra_attack`"),
        ({"abilities": ["wide-swign"]}, "unknown_content", "Did you mean `wide-swing`"),
        ({"abilities": ["かばう"]}, "needs_numbers", "times"),
        ({"abilities": [{"id": "extra_attack", "part": "tail"}]}, "unknown_part", "tail"),
        ({"tags": ["undaed"]}, "unknown_tag", "Did you mean `undead`"),
        ({"counters": {"rage": 1}}, "unknown_resource", "rage"),
    ],
)
def test_a_sheet_that_names_what_is_not_there_is_refused(own, code, told):
    given = set_up("A .", content={"abilities": [made("sweep", "wide-swing", targets=2, damage=0)]})
    refusal = given.refused("Join", combatant=sheet("a", [1, 0], **own))
    assert refusal.code == code and told in refusal.detail


def test_a_sheet_finds_the_tables_entry_by_its_name_or_by_its_templates():
    entries = [
        made("sweep", "wide", targets=2, damage=0),
        {**made("guard", "cover", times=1), "name": "Step In"},
    ]
    given = table("A a", *entries, A={"abilities": ["薙ぎ払い", "step in", "Extra Attack"]})
    assert given["A"].sheet.abilities == ("wide", "cover", "extra_attack")


EXAMPLES = {
    "number": 2,
    "quantity": 2,
    "formula": "1d6",
    "text": "x",
    "name": "melee",
    "stat": "evasion",
    "condition": "mired",
}


@pytest.mark.parametrize("with_optional", [False, True])
def test_every_template_has_its_words_in_both_languages_and_makes_a_sound_ability(with_optional):
    content = {"abilities": [], "spells": [], "items": []}
    for template in SwordContent.templates.values():
        labels = [(it.label, it.label_ja) for it in (*template.parameters,)] + [
            (template.text, template.text_ja)
        ]
        assert all(en and re.search("[ぁ-んァ-ヶ一-龠]|MP|HP", ja) for en, ja in labels), template.id
        wanted = [each for each in template.parameters if each.required or with_optional]
        arguments = {each.id: each.choices[0] if each.choices else EXAMPLES[each.type] for each in wanted}
        content[template.section].append(
            made(template.id, **arguments | ({"critical": 9} if "critical" in arguments else {}))
        )
        assert set(re.findall(r"\$(\w+)", json.dumps(template.ability))) == {
            it.id for it in template.parameters
        }
    set_up("A a", content=content)


def test_no_two_templates_share_a_name():
    names = [name for each in SwordContent.templates.values() for name in set(each.names)]
    assert len(names) == len(set(names))


def many(count):
    return {
        "spells": [
            {"id": f"spell-{n}", "effects": [{"type": "add_condition", "condition": f"hex-{n}"}]}
            for n in range(count)
        ],
        "conditions": [{"id": f"hex-{n}"} for n in range(count)],
    }


def test_a_fight_stores_the_same_bytes_however_much_content_its_table_has():
    small, large = (set_up("A a", content=many(count), A={"spells": ["spell-3"]}) for count in (10, 1000))
    assert small.commits[0].full == large.commits[0].full
    assert "hex-3" in large.play.content.section("conditions") and "hex-4" not in large.play.content.section(
        "conditions"
    )


def test_a_ruling_brings_in_the_entry_that_it_names_and_no_edit_to_another():
    given = set_up("A a", content=many(3), A={"spells": ["spell-0"]})
    given.load_content({**many(3), "conditions": [{"id": f"hex-{n}", "cannot_act": True} for n in range(3)]})
    given.send("SetCondition", combatant="a", condition="hex-2", reason="x")
    held = given.play.content.section("conditions")
    assert (held["hex-2"].cannot_act, held["hex-0"].cannot_act) == (True, False)
    given.send("LoadContent")
    assert given.play.content.section("conditions")["hex-0"].cannot_act


def test_players_read_the_content_of_their_own_sheets_and_not_of_a_concealed_one():
    given = set_up(
        "A a",
        content=many(3),
        A={"spells": ["spell-0"], "abilities": ["extra_attack"]},
        a={"spells": ["spell-1"], "abilities": ["drain"]},
    )
    content = readable_content(given.fight, for_gm=False)
    ids = [each.id for section in (content.abilities, content.spells, content.conditions) for each in section]
    assert ids == ["extra_attack", "spell-0", "hex-0"]


def test_abilities_that_answer_each_other_come_to_an_end():
    thorns = {"id": "thorns", "triggers": [{"on": "damaged", "target": "other", "effects": [HURT]}]}
    given = table("A a", thorns, A={"abilities": ["thorns"]}, a={"abilities": ["thorns"]})
    assert dealt(attack(given, "A", "a", *HIT, *FOUR)) == [("a", 6), ("A", 1), ("a", 1)]


def test_a_slip_in_the_name_of_an_entry_that_the_fight_lacks_is_refused():
    given = set_up("A .", content={"items": [made("mana_stone", "moonstone", mp=5)]})
    refusal = given.refused("Join", combatant=sheet("a", [1, 0], pack=[{"item": "moonstome"}]))
    assert refusal.code == "near_miss" and "moonstone" in refusal.detail
