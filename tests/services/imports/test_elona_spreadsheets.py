"""A group's list of Elona spells and abilities. Every name and number is invented."""

import json
import re

import pytest

from ransen.services.base.errors import Unprocessable
from ransen.services.imports.reading import Unreadable
from tests.services.imports.party import POWER_TABLE, SPELLS
from tests.services.imports.samples import open_questions, read, report, upload
from tests.support.client import ok

LIST = """名前,種別,MP,射程,対象,判定,抵抗,属性,ダメージ,回復,状態異常,修正,時間,詠唱時間,効果
霜の釘,魔法,3,10,1体,詠唱,忍耐／半減,冷気,2d8+1,,,,,,
眠りの霧,魔法,4,8m,半径2m,詠唱,忍耐,,,,睡眠,,3ラウンド,2,
癒しの息,魔法,5,接触,,,なし,,,3d4,,,,,
早駆け,特技,2,自身,,,,,,,,速度+5、戦術-10,2,,
雷の矢,魔法,2,15,,詠唱,,,,,,,,,対象に1d10+2の電撃ダメージを与える。水中では範囲が広がる。
"""


def imported(text, answers=None):
    result = read(text.encode() if isinstance(text, str) else text, answers, "elona")
    assert result.ready, open_questions(result)
    return result


def entries(result):
    sections = json.loads(bytes(result.content))
    return {
        (section, each["id"]): {key: it for key, it in each.items() if key not in ("id", "name", "text")}
        for section, listed in sections.items()
        for each in listed
    }


def test_columns_and_plain_sentences_become_spells_and_abilities():
    result = imported(LIST)
    cast = {"check": "casting"}
    assert entries(result) == {
        ("spells", "霜の釘"): cast
        | {"cost_mp": 3, "range_m": 10, "resist": "endurance", "resisted": "halved"}
        | {"effects": [{"type": "damage", "formula": "2d8+1", "element": "cold"}]},
        ("spells", "眠りの霧"): cast
        | {"cost_mp": 4, "range_m": 8, "radius_m": 2, "resist": "endurance", "rounds": 2}
        | {"effects": [{"type": "add_condition", "condition": "sleep", "rounds": 3}]},
        ("spells", "癒しの息"): {
            "cost_mp": 5,
            "shape": "touch",
            "effects": [{"type": "heal", "formula": "3d4"}],
        },
        ("abilities", "早駆け"): {"cost_mp": 2, "shape": "self"}
        | {
            "effects": [
                {"type": "modifier", "stat": "speed", "value": 5, "rounds": 2},
                {"type": "modifier", "stat": "skill:tactics", "value": -10, "rounds": 2},
            ]
        },
        ("spells", "雷の矢"): cast
        | {"cost_mp": 2, "range_m": 15}
        | {
            "effects": [
                {"type": "damage", "formula": "1d10+2", "element": "lightning"},
                {"type": "remind", "to": "self"},
            ]
        },
    }
    assert [text for each in result.abilities for text in each.unread] == ["水中では範囲が広がる。"]


def test_templates_passives_and_reminders():
    result = imported(
        "Name\tKind\tUse\tLevel\tModifier\tTemplate\tWith\tEffect\n"
        "Arc\t\t\t3\t\tbolt\tformula=2d6; element=電撃; range_m=9; cost_mp=4\n"
        "Thick hide\tfeat\tpassive\t\tPV +2\n"
        "二刀流\tfeat\n"
        "Night eyes\tfeat\t\t\t\t\t\tSees in the dark.\n"
    )
    bolt = {"formula": "2d6", "element": "lightning", "range_m": 9, "cost_mp": 4}
    assert entries(result) == {
        ("spells", "Arc"): {"template": "bolt", "with": bolt},
        ("abilities", "Thick hide"): {"modifiers": [{"stat": "pv", "value": 2}]},
        ("abilities", "二刀流"): {"template": "two_weapons"},
        ("abilities", "Night eyes"): {
            "template": "remind",
            "with": {"text": "Sees in the dark.", "on": "fight_start"},
        },
    }
    assert "Columns that were not read: “Level”" in report(result)


@pytest.mark.parametrize(
    "sentence",
    [
        "濡れている場合、2d6の電撃ダメージ。",
        "2d6×2のダメージ。",
        "Deals 2d6 damage if it is wet.",
        "MPを2d6回復する。",
        "術者は1d4のダメージを受ける。",
    ],
)
def test_a_sentence_in_doubt_is_shown_and_not_rolled(sentence):
    result = imported(f"name,MP,range,effect\nA,1,5,{sentence}")
    assert entries(result)["spells", "A"]["effects"] == [{"type": "remind", "to": "self"}]
    assert (result.abilities[0].match, result.abilities[0].unread) == ("reminder", [sentence])


def test_a_skill_may_be_the_tables_own():
    spell = entries(imported("name,MP,range,resist,total,damage\nA,1,5,魔法耐性,20,1d6"))["spells", "A"]
    assert (spell["resist"], spell["resist_modifier"]) == ("魔法耐性", -20)


def test_a_row_replaces_the_entry_of_its_name_unless_nothing_in_it_was_understood():
    result = imported("名前,MP,射程,ダメージ,効果\n火の粉の矢,1,9,1d4,\n傷繕い,3,2,,傷がふさがる。")
    [spell] = json.loads(bytes(result.content))["spells"]
    assert (spell["id"], spell["name"], spell["name_ja"]) == ("ember_dart", "Ember Dart", "火の粉の矢")
    assert [each.match for each in result.abilities] == ["understood", "table"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,MP,damage\nA,1,lots", "Line 2: “lots” is no number or dice formula."),
        ("name,MP,damage\nA,1,2d", "must say how many sides"),
        ("name,MP,damage,element\nA,1,2,fier", "Did you mean `fire`?"),
        ("name,MP,condition\nA,1,sleeep", "Did you mean `sleep`?"),
        ("name,template,with\nA,sweep,targets=3", "needs `damage`"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        imported(text)


@pytest.mark.parametrize("text", [SPELLS, POWER_TABLE])
def test_a_file_that_is_plainly_for_sword_world_is_not_read_as_elona(text):
    with pytest.raises(Unprocessable, match="for the ruleset sword-world"):
        imported(text)


def test_with_no_ruleset_named_the_report_says_which_was_taken():
    assert "For Elona, give the ruleset" in report(read(b"name,MP,damage\nA,1,2d6"))


def test_a_saved_spell_is_cast(table):
    ok(upload(table, LIST.encode("cp932"), {"encoding": "cp932"}, ruleset="elona", save="true"))
    mage = {
        "id": "mage",
        "side": "friendly",
        "position": [0, 0],
        "hp": 1,
        "max_hp": 50,
        "mp": 9,
        "speed": 900,
    }
    imp = {"id": "imp", "side": "hostile", "position": [5, 0], "hp": 9, "speed": 1}
    fight = table.fight("elona", [mage | {"spells": ["癒しの息"]}, imp])
    fight.do("StartFight")
    fight.do("CastSpell", actor="mage", spell="癒しの息", targets=["mage"])
    healed = fight.read()["combatants"][0]
    assert healed["mp"] == 4 and 4 <= healed["hp"] <= 13


def test_full_width_letters_and_digits_read_the_same():
    plain = entries(imported("name,kind,range,damage\nA,spell,5,2d6"))
    assert entries(imported("name,kind,range,damage\nA,ｓｐｅｌｌ,５,２ｄ６")) == plain
