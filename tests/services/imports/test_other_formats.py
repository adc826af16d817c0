"""Spell sheets, spreadsheets, vampire-blood sheets, and the pieces that ytsheet2 writes for other tools."""

import json
import re

import pytest

from ransen.services.base.errors import TooLarge
from ransen.services.imports.reading import Unreadable
from tests.services.imports.party import SPELL_SHEET, SPELLS, VAMPIRE_BLOOD
from tests.services.imports.samples import open_questions, read, report, room, sheets
from tests.services.imports.ytsheets import ytsheet

ANY_ROW = {f"power{power}": "table" for power in (5, 12, 15)}


def content(text, answers=None):
    result = read(text.encode() if isinstance(text, str) else text, answers)
    assert result.ready, open_questions(result)
    return json.loads(bytes(result.content))


def without_text(entry):
    return {key: value for key, value in entry.items() if key not in ("text", "name")}


def test_a_spell_sheet_becomes_a_spell_and_shows_what_it_cannot_do():
    result = read(ytsheet(SPELL_SHEET))
    assert without_text(json.loads(bytes(result.content))["spells"][0]) == {
        "id": "霜の針",
        "school": "sorcerer",
        "level": 2,
        "cost_mp": 5,
        "shape": "line",
        "range_m": 20,
        "resist": "willpower",
        "resisted": "halved",
        "effects": [{"type": "damage", "power": 20, "element": "ice"}, {"type": "remind", "to": "self"}],
    }
    assert result.abilities[0].unread == ["水面は凍りつきます。"]
    assert "these rows before a fight needs them: 20." in report(result)


def test_a_spreadsheet_in_the_books_layout_gives_spells():
    effects = {each["id"]: each["effects"] for each in content(SPELLS)["spells"]}
    assert effects == {
        "火の粉": [{"type": "damage", "power": 10, "element": "fire"}],
        "重い足": [{"type": "modifier", "stat": "evasion", "value": -2, "rounds": 3}],
        "雷の檻": [{"type": "damage", "power": 30, "critical": 11, "element": "lightning"}],
        "手当て": [{"type": "heal", "power": 10}],
    }


def test_a_spreadsheet_may_have_columns_of_numbers_and_templates():
    found = content(
        "Name\tSchool\tLv\tMP\tRange (m)\tResist\tPower\tHeal\tTemplate\tWith\n"
        "Spark\tsorcerer\t1\t4\t30\tfortitude halved\t10\n"
        "Mend\tpriest\t1\t3\ttouch\t\t\t2d+1\n"
        "Wide\t\t\t\t\t\t\t\tsweep\ttargets=3; damage=-3\n"
    )
    assert [without_text(each) for each in found["spells"]] == [
        {"id": "Spark", "school": "sorcerer", "level": 1, "cost_mp": 4, "range_m": 30, "resist": "fortitude"}
        | {"resisted": "halved", "effects": [{"type": "damage", "power": 10}]},
        {"id": "Mend", "school": "priest", "level": 1, "cost_mp": 3, "shape": "touch"}
        | {"effects": [{"type": "heal", "formula": "2D6+1"}]},
    ]
    assert found["abilities"][0]["with"] == {"targets": 3, "damage": -3}


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(",", "\t").replace("\n", "\r\n"),
        lambda text: "\ufeffうちの卓の魔法\n\n" + text.replace(",", ";") + ";;;\n",
        lambda text: text.replace("MP4", "ＭＰ４").replace(",2,", ",2.0,"),
        lambda text: text + text,
    ],
)
def test_a_spreadsheet_reads_the_same_however_it_was_saved(saved):
    assert content(saved(SPELLS)) == content(SPELLS)


def test_a_spreadsheet_that_is_not_utf8_is_asked_its_encoding():
    assert open_questions(read(SPELLS.encode("cp932"))) == ["encoding"]
    assert content(SPELLS.encode("cp932"), {"encoding": "cp932"}) == content(SPELLS)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,power\nA,lots", "Line 2: Its `power`, “lots”, is not a whole number."),
        ("name,power\nA,1\nＡ,2", "Line 3: Line 2 has this name too."),
        ("name,effect\nA,one, two", "Line 2: It has more cells"),
        ("name,template\nA,sweeep", "No template is called “sweeep”"),
        ("name,template,with\nA,sweep,targets=3", "needs `damage`"),
        ("name,power\n", "no rows"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(text, cause):
    with pytest.raises(Unreadable, match=re.escape(cause)):
        read(text.encode())


def test_a_vampire_blood_sheet_comes_over_with_its_totals_feats_and_crafts():
    [sheet] = sheets(read(ytsheet(VAMPIRE_BLOOD), ANY_ROW))
    numbers = ("hp", "mp", "move_m", "evasion", "defense", "fortitude", "willpower", "initiative")
    assert [sheet[each] for each in numbers] == [25, 21, 16, 4, 3, 5, 6, 1 + 16 // 6]
    assert sheet["abilities"] == ["全力攻撃Ⅰ", "魔法拡大/数", "キャッツアイ"]
    assert (sheet["schools"], sheet["magic_power"]) == ([{"school": "priest", "level": 2}], 5)
    assert sheet["weapons"] == [
        {"id": "鉈 1H", "name": "鉈 1H", "accuracy": 5, "power": 12, "critical": 11, "bonus": 6}
    ]
    with pytest.raises(Unreadable, match="for the game “coc”"):
        read(ytsheet(VAMPIRE_BLOOD, game="coc"))


def test_a_ccfolia_piece_of_anyones_making_has_its_labels_read():
    status = [{"label": "HP", "value": 7, "max": 9}, {"label": "速度", "value": 12, "max": 0}]
    data = json.dumps({"kind": "character", "data": {"name": "プチ", "status": status}}).encode()
    [sheet] = sheets(read(data, {"side": "hostile"}, "elona"))
    assert (sheet["hp"], sheet["max_hp"], sheet["speed"]) == (7, 9, 12)


def ytsheet_piece():
    palette = """2d+{生命抵抗}+{生命抵抗修正} 生命抵抗力
2d+{精神抵抗}+{精神抵抗修正} 精神抵抗力
▶火花／12／生命抵抗力／半減
{火花ダメージ} 炎属性魔法ダメージ／火花
({火花ダメージ})/2U 炎属性魔法ダメージ（半減）／火花
//ダメージ1=2d+3
//火花ダメージ=2d+1"""
    params = {"LV": "2", "生命抵抗": "4", "精神抵抗": "3", "命中1": "5", "回避1": "2"}
    data = {
        "name": "火ねずみ",
        "memo": "弱点:水・氷属性ダメージ+3点\n先制値:9　生命抵抗力:4（11）",
        "status": [{"label": "HP", "value": "8", "max": "14"}, {"label": "防護", "value": "1"}],
        "params": [{"label": label, "value": value} for label, value in params.items()],
        "commands": palette,
    }
    return {"kind": "character", "data": data}


def test_a_monster_that_ytsheet2_wrote_for_ccfolia_is_read_unasked():
    result = read(json.dumps(ytsheet_piece()).encode())
    [sheet] = sheets(result)
    numbers = ("hp", "max_hp", "defense", "evasion", "fortitude", "willpower", "initiative")
    assert [sheet[each] for each in numbers] == [8, 14, 1, 2, 4, 3, 9]
    assert (sheet["weapons"][0]["damage"], sheet["weakness"]) == ("2D6+3", {"to": "ice", "bonus": 3})
    assert sheet["carried_abilities"][0]["effects"] == [
        {"type": "damage", "formula": "2D6+1", "element": "fire"}
    ]
    assert "The piece has no move" in report(result)


def test_ytsheet2s_own_pieces_give_what_its_sheets_give(shared_data):
    def sheet_of(name, answers=None):
        return sheets(read((shared_data / "ytsheet2" / name).read_bytes(), answers))[0]

    piece, whole = sheet_of("two-headed-hound.udonarium.xml"), sheet_of("two-headed-hound.json")
    for field in ("hp", "mp", "defense", "evasion", "fortitude", "willpower", "weapons", "loot", "schools"):
        assert piece[field] == whole[field], field
    assert [each | {"core": 0} for each in piece["parts"]] == [each | {"core": 0} for each in whole["parts"]]
    assert [it["name"] for it in piece["carried_abilities"]] == [
        it["name"] for it in whole["carried_abilities"]
    ]
    pasted, whole = sheet_of("grappler.ccfolia.json", ANY_ROW), sheet_of("grappler.json", ANY_ROW)
    for field in ("hp", "mp", "defense", "evasion", "fortitude", "initiative", "move_m", "magic_power"):
        assert pasted[field] == whole[field], field
    assert [each | {"tags": 0} for each in pasted["weapons"]] == [
        each | {"tags": 0} for each in whole["weapons"]
    ]


def test_a_room_of_ytsheet2s_pieces_needs_no_answer(shared_data):
    piece = (shared_data / "ytsheet2/two-headed-hound.udonarium.xml").read_text().partition("?>")[2]
    first, second = sheets(read(room(piece, piece).encode(), {"双頭の番犬-2.mobility": "7"}))
    assert (first["move_m"], second["move_m"], len(second["parts"])) == (10, 7, 2)


def test_a_list_of_feats_gives_passives_templates_and_reminders():
    result = read(
        "名前,種別,動作,効果\n硬い皮,種族特徴,常時,防護点に+2します。\n暗視,種族特徴,,暗闇でも見える。\n"
        "追加攻撃,戦闘特技,常時,もう一度殴る。\n全力攻撃Ⅱ,戦闘特技,宣言,\n猫の目,練技,,\n".encode()
    )
    assert [each.match for each in result.abilities] == [
        "understood",
        "reminder",
        "template",
        "waiting",
        "waiting",
    ]
    assert json.loads(bytes(result.content))["abilities"][0]["modifiers"] == [{"stat": "defense", "value": 2}]


def test_a_row_that_is_not_understood_leaves_the_tables_working_entry():
    result = read("名前,系統,効果\n繕い,神聖魔法,傷がふさがる。".encode())
    assert (result.abilities[0].match, result.changes) == ("table", [])


def test_a_spreadsheet_of_too_many_lines_is_refused_unread():
    with pytest.raises(TooLarge, match="20,000 lines"):
        read(b"a,b\n" * 20_001)
