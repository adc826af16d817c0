"""ytsheet2 characters and monsters: what is read, what is asked, and what is reported."""

import unicodedata
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransen.domain.sword_world.model.content import PowerEntry, SwordContent
from ransen.services.base.errors import TooLarge, Unprocessable
from ransen.services.imports.reading import Unreadable
from tests.services.imports.samples import open_questions, read, report, sheets
from tests.services.imports.ytsheets import ARCHER, ARCHER_ANSWERS, CRAB, ytsheet

ROW = list(range(1, 11))


def archer(answers=None, **changes):
    return read(ytsheet(ARCHER, **changes), ARCHER_ANSWERS | (answers or {}))


def crab(answers=None, **changes):
    return read(ytsheet(CRAB, **changes), answers)


def test_a_character_is_withheld_until_its_range_and_power_row_are_given():
    asked = read(ytsheet(ARCHER))
    assert (open_questions(asked), asked.sheets) == (["weapon1.range_m", "power12"], [])
    assert asked.questions[0].text.ja == "葦の弓 2H: 射程は何mですか？（近接なら 0）"


def test_a_character_comes_over_with_its_numbers_weapons_and_the_feats_of_its_level():
    result = archer()
    bow = {"id": "葦の弓 2H", "name": "葦の弓 2H", "kind": "ranged", "accuracy": 5, "range_m": 30, "bonus": 4}
    knife = {"id": "小刀", "name": "小刀", "accuracy": 3, "critical": 9, "bonus": -1}
    bow["tags"] = ["two_handed"]
    reminder = {"template": "by_hand", "with": {"text": "戦闘特技。効果は卓で処理してください。"}}
    assert sheets(result) == [
        {
            "abilities": ["狙撃"],
            "carried_abilities": [{"id": "狙撃", "name": "狙撃"} | reminder],
            "id": "美羅 & Co.",
            "name": "美羅 & Co.",
            "side": "friendly",
            "pc": True,
            "position": [0, 0],
            "level": 3,
            "hp": 22,
            "mp": 18,
            "move_m": 17,
            "full_move_m": 51,
            "evasion": 4,
            "defense": 3,
            "initiative": 4,
            "lore": 5,
            "fortitude": 5,
            "willpower": 6,
            "feats": ["targeting"],
            "magic_power": 4,
            "magic_power_by_school": {"sorcerer": 4},
            "weapons": [weapon | {"power": 12, "power_row": ROW} for weapon in (bow, knife)],
        }
    ]
    assert "Planned for a later level: “鷹の目”" in report(result)


def test_a_row_that_the_table_has_is_not_asked_for():
    content = {"sword-world": SwordContent(power_table=(PowerEntry(id="12", row=tuple(ROW)),))}
    [sheet] = sheets(read(ytsheet(ARCHER), {"weapon1.range_m": "30"}, contents=content))
    assert [(weapon["power"], "power_row" in weapon) for weapon in sheet["weapons"]] == [(12, False)] * 2


@pytest.mark.parametrize(
    "row", ["１、２、３、４、５、６、７、８、９、１０", "*\t1\t2\t3\t4\t5\t6\t7\t8\t9\t10", str(ROW)]
)
def test_a_power_row_is_read_as_people_type_it(row):
    assert sheets(archer({"power12": row}))[0]["weapons"][0]["power_row"] == ROW


def test_a_short_power_row_is_asked_again_with_the_reason():
    [question] = [each for each in archer({"power12": "1 2 3"}).questions if each.blocking]
    assert question.problem.en == "Give ten numbers, not 3."


def test_a_gun_is_asked_its_bullets_power_and_only_then_that_row():
    gun = {"weapon1Category": "ガン", "weapon1Rate": None}
    assert open_questions(archer(**gun)) == ["weapon1Rate"]
    assert open_questions(archer({"weapon1Rate": "20"}, **gun)) == ["power20"]
    assert sheets(archer({"weapon1Rate": "12"}, **gun))[0]["weapons"][0]["magic"] is True


def test_a_weapon_with_no_name_is_another_grip_of_the_one_above():
    grip = {"weapon3Usage": "2H", "weapon3Category": "ソード", "weapon3Rate": "12", "weapon3Crit": "10"}
    assert sheets(archer(**grip))[0]["weapons"][2]["name"] == "小刀 2H"


@pytest.mark.parametrize(("feat", "feats"), [("精密射撃", ["targeting"]), ("鷹の目", ["hawk_eye"])])
def test_feats_are_known_by_either_editions_name(feat, feats):
    assert sheets(archer(combatFeatsLv1=feat))[0]["feats"] == feats


def test_a_sheet_with_decomposed_kana_and_a_bom_is_the_same_sheet():
    data = unicodedata.normalize("NFD", ytsheet(ARCHER, level=3.0).decode()).encode("utf-8-sig")
    assert sheets(read(data, ARCHER_ANSWERS)) == sheets(archer())


def test_a_sheet_with_no_name_is_asked_for_one():
    assert open_questions(archer(characterName=None)) == ["name"]
    assert sheets(archer({"name": "レン"}, characterName=None))[0]["id"] == "レン"


def test_two_sets_of_armour_in_use_are_asked_about():
    shield = {"defTotal2CheckArmour1": "1", "defenseTotal2Eva": "5", "defenseTotal2Def": "4"}
    assert open_questions(archer(**shield)) == ["defense_set"]
    [sheet] = sheets(archer({"defense_set": "2"}, **shield))
    assert (sheet["evasion"], sheet["defense"]) == (5, 4)


@pytest.mark.parametrize("text", ["約20", "20/25", "1,200", "2.5", "20 5", "2²", "", None])
def test_hit_points_that_are_no_plain_number_are_asked_for(text):
    assert open_questions(archer(hpTotal=text)) == ["hpTotal"]


def test_a_blank_that_can_be_zero_is_reported_and_may_be_answered():
    assert "Blank on the sheet, so 0 or unset: Monster knowledge." in report(archer(monsterLore=None))
    assert sheets(archer({"monsterLore": "7"}, monsterLore=None))[0]["lore"] == 7


def test_a_monster_comes_over_with_its_parts_weakness_and_loot():
    result = crab()
    claw = {"name": "ハサミ(腕)", "accuracy": 5, "damage": "2D6+4"}
    arm = {"hp": 18, "evasion": 4, "defense": 4}
    [foam] = result.abilities
    reminder = {"template": "remind", "with": {"text": "○泡\n泡を吹く。", "on": "turn_start"}}
    assert sheets(result) == [
        {
            "abilities": [foam.id],
            "carried_abilities": [{"id": foam.id, "name": "泡"} | reminder],
            "id": "ヌマガニ",
            "name": "ヌマガニ",
            "kind": "ヌマガニ",
            "side": "hostile",
            "position": [0, 0],
            "level": 4,
            "fixed": True,
            "hp": 40,
            "mp": 8,
            "move_m": 9,
            "evasion": 3,
            "defense": 6,
            "initiative": 10,
            "fortitude": 6,
            "willpower": 4,
            "fame": 9,
            "weakness_value": 13,
            "weakness": {"to": "lightning", "bonus": 3},
            "main_part": {"id": "part-1", "name": "胴体", "core": True},
            "parts": [
                arm | {"id": "part-2", "name": "腕A", "mp": 0},
                arm | {"id": "part-3", "name": "腕B", "mp": 2},
            ],
            "weapons": [
                claw | {"id": "ハサミ(腕)", "part": "part-2"},
                claw | {"id": "ハサミ(腕)-2", "part": "part-3"},
            ],
            "loot": [
                {"item": "甲羅（20G／赤B）"},
                {"item": "爪（50G）", "count": 2, "min_roll": 7, "max_roll": 12},
                {"item": "沼真珠", "min_roll": 13},
            ],
        }
    ]
    for words in ("these are melee attacks", "fixed values"):
        assert words in report(result)


@pytest.mark.parametrize(
    ("text", "bounds"),
    [
        ("2-8", (2, 8)),
        ("２－８", (2, 8)),
        ("2ー8", (2, 8)),
        ("2 ~ 8", (2, 8)),
        ("～5", (None, 5)),
        ("7", (7, 7)),
    ],
)
def test_a_loot_roll_is_read_with_any_dash(text, bounds):
    row = sheets(crab(loots1Num=text))[0]["loot"][0]
    assert (row.get("min_roll"), row.get("max_roll")) == bounds


@pytest.mark.parametrize(
    ("changes", "question", "answer"),
    [
        ({"mobility": "9／20（水中）"}, "mobility", "20"),
        ({"coreParts": "胴体、腕"}, "coreParts", "none"),
        ({"coreParts": "腕"}, "coreParts", "腕-2"),
        ({"status2Damage": "2d+"}, "status2Damage", "2d+1"),
        ({"status2Accuracy": "5(12)/7(14)"}, "status2Accuracy", "7"),
        ({"status2Style": "水鉄砲（腕）"}, "status2.range_m", "10"),
        ({"loots1Num": "8～2"}, "loots1Num", "auto"),
        ({"loots1Num": None}, "loots1Num", "2-5"),
    ],
)
def test_what_a_monsters_sheet_leaves_open_is_asked(changes, question, answer):
    assert open_questions(crab(**changes)) == [question]
    assert crab({question: answer}, **changes).ready


def test_a_weakness_that_the_rules_lack_is_reported():
    result = crab(weakness="銀の武器ダメージ+3点")
    assert "weakness" not in sheets(result)[0]
    assert "The weakness “銀の武器ダメージ+3点”." in report(result)


def test_a_weakness_to_healing_makes_healing_harm_it():
    [sheet] = sheets(crab(weakness="回復効果ダメージ+3点"))
    assert sheet["weakness"] == {"to": "healing", "bonus": 3} and "harmed_by_healing" in sheet["abilities"]


def test_a_mount_is_read_at_the_level_chosen():
    mount = {"mount": "1", "lv": None, "lvMin": "3", "lvMax": "5", "statusNum": "1"}
    mount |= {"status1-2Hp": "33", "status1-2Vit": "7"}
    assert open_questions(crab(**mount)) == ["lv"]
    [sheet] = sheets(crab({"lv": "4"}, **mount))
    assert (sheet["level"], sheet["hp"], sheet["fortitude"], sheet["side"]) == (4, 33, 7, "friendly")


@pytest.mark.parametrize(
    "fields",
    [{"type": "i", "itemName": "壺"}, {"characterName": "別", "hpTotal": "30"}, {"result": "見つかりません"}],
)
def test_an_item_another_games_sheet_or_an_error_is_refused(fields):
    with pytest.raises(Unreadable):
        read(ytsheet(fields))


def test_a_sheet_is_refused_for_another_ruleset():
    with pytest.raises(Unprocessable, match="for the ruleset sword-world, not elona"):
        read(ytsheet(CRAB), ruleset="elona")


ODD = (
    st.none()
    | st.integers()
    | st.text("0123９+-～/(（）d×な し\n\0", max_size=6)
    | st.lists(st.none(), max_size=1)
)


@given(
    st.sampled_from([ARCHER, CRAB]), st.dictionaries(st.sampled_from(sorted(ARCHER | CRAB)), ODD, max_size=4)
)
def test_any_field_may_hold_anything(sheet, changes):
    with suppress(Unreadable, TooLarge):
        result = read(ytsheet(sheet, **changes), ARCHER_ANSWERS)
        assert len(result.sheets) == result.ready == (not open_questions(result))
