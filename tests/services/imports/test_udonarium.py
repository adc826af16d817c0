"""Udonarium pieces and rooms: labels are mapped by the person importing, and nothing is taken on a guess."""

import zipfile

import pytest

from ransen.services.imports.reading import Unreadable
from tests.services.imports.samples import (
    PNG,
    open_questions,
    piece,
    read,
    report,
    room,
    sheets,
    upload,
    zipped,
)
from tests.support.client import ok

VALUES = {"ＨＰ": (12, 30), "mp": ("４", 9), "敏捷度": 14, "戦術": 55, "メモ": "無口"}
ANSWERS = {"ruleset": "elona", "side": "hostile", "speed": "敏捷度"}
IMP = piece("インプ", VALUES, at=(100, 150))


def test_the_rules_the_side_and_the_label_of_a_needed_number_are_asked_for():
    assert open_questions(read(IMP.encode())) == ["ruleset"]
    asked = read(IMP.encode(), ruleset="elona")
    assert open_questions(asked) == ["side", "speed"]
    speed = next(question for question in asked.questions if question.id == "speed")
    assert [choice.value for choice in speed.choices] == ["ＨＰ", "mp", "敏捷度", "戦術"]


@pytest.mark.parametrize(
    "data",
    [IMP.encode(), zipped({"data.xml": IMP}), zipped({"saved/DATA.XML": IMP}, zipfile.ZIP_STORED)],
    ids=["xml", "zip", "zipped again"],
)
def test_a_piece_becomes_a_sheet_and_a_resources_text_is_its_maximum(data):
    result = read(data, ANSWERS)
    assert sheets(result) == [
        {"id": "インプ", "name": "インプ", "side": "hostile", "position": [0, 0], "hp": 12, "max_hp": 30}
        | {"mp": 4, "max_mp": 9, "speed": 14, "skills": {"tactics": 55}}
    ]
    assert "Labels that were not read: “メモ”." in report(result)
    assert "Left at 0, or the rules' default: DV, PV" in report(result)


def test_one_number_can_stand_for_all_and_a_dash_leaves_a_label_unread():
    [sheet] = sheets(read(IMP.encode(), ANSWERS | {"speed": "8", "skills.tactics": "-"}))
    assert (sheet["speed"], "skills" in sheet) == (8, False)


def test_a_label_that_stands_twice_is_not_taken_unasked():
    twice = piece("双頭", [("HP", (5, 5)), ("HP", (7, 7)), ("敏捷度", 3)]).encode()
    assert open_questions(read(twice, ANSWERS)) == ["hp"]
    assert sheets(read(twice, ANSWERS | {"hp": "能力/HP#2"}))[0]["hp"] == 7


@pytest.mark.parametrize(
    ("changes", "question"),
    [({"敏捷度": "速い"}, "b.speed"), ({"ＨＰ": (40, 30)}, "b.max_hp"), ({"戦術": "?"}, "b.skills.tactics")],
)
def test_a_piece_whose_value_will_not_do_is_asked_about_alone(changes, question):
    data = room(IMP, piece("b", VALUES | changes)).encode()
    assert open_questions(read(data, ANSWERS)) == [question]
    assert read(data, ANSWERS | {question: "40"}).ready


def test_a_room_gives_its_map_and_picture_and_each_piece_a_cell_of_its_own():
    others = [
        piece("インプ", VALUES, at=(110, 140)),
        piece("勇者", VALUES, at=(900, -20)),
        piece("伏兵", VALUES, location="common"),
        piece("故人", VALUES, location="graveyard"),
        piece("看板", {}),
        "<card/>",
    ]
    data = zipped({"data.xml": room(IMP, *others), "chat.xml": "<chat-tab-list/>", "floor.png": PNG})
    result = read(data, ANSWERS | {"勇者.side": "pc", "看板.side": "skip"})
    assert [(each["id"], each["position"], each["side"], each.get("hidden")) for each in sheets(result)] == [
        ("インプ", [2, 3], "hostile", None),
        ("インプ-2", [3, 3], "hostile", None),
        ("勇者", [7, 0], "friendly", None),
        ("伏兵", [0, 0], "hostile", True),
    ]
    assert (result.map.width, result.map.height, len(result.map.picture)) == (8, 6, 32)
    for words in (
        "graveyard: “故人”",
        "free cell: “インプ”, “勇者”",
        "hidden on a free cell: “伏兵”",
        "“card”",
    ):
        assert words in report(result)


def test_a_room_of_several_tables_is_asked_which_is_the_map():
    data = room('<game-table name="洞窟" width="3" height="4" selected="true"/>').encode()
    [question] = read(data).questions
    assert (question.id, question.suggestion) == ("table", "2")
    assert read(data, {"table": "2"}).map.height == 4


@pytest.mark.parametrize("ruleset", ["elona", "sword-world"])
def test_a_room_that_udonarium_saved_imports_and_starts_a_fight(shared_data, table, ruleset):
    answers = {"side": "hostile", "キャラクターA.side": "pc", "speed": "敏捷度", "move_m": "敏捷度"}
    result = ok(upload(table, (shared_data / "udonarium-room.zip").read_bytes(), answers, ruleset=ruleset))
    fight = table.fight(ruleset, result["sheets"], map=result["map"])
    fight.do("StartFight")
    first = fight.read()["combatants"][0]
    assert (first["name"], first["hp"], first["mp"], first["position"]) == ("モンスターA", 200, 100, [5, 9])
    assert (len(result["sheets"]), result["map"]["width"], result["map"]["height"]) == (12, 20, 15)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (zipped({"data.xml": IMP})[:-30], "damaged, cut short"),
        (zipped({"data.xml": IMP}, zipfile.ZIP_BZIP2), "unusual way"),
        (zipped({"notes.txt": "x"}), "no Udonarium piece"),
        (IMP.encode()[:-5], "XML is damaged"),
        (IMP.encode("cp932"), "not in UTF-8"),
        (b'<!DOCTYPE room [<!ENTITY a "aaaa">]><room>&a;</room>', "DOCTYPE"),
        (room(size=(0, 5)).encode(), "width must be from 1 to 256"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_save_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data, ANSWERS)


def test_who_keeps_a_shared_cell_does_not_depend_on_the_order_of_the_file():
    stacked = [piece("Rat", VALUES, at=(250, 150)), piece("Giant", VALUES, at=(200, 100), size=3)]
    first, second = (
        {each["id"]: each["position"] for each in sheets(read(room(*pieces).encode(), ANSWERS))}
        for pieces in (stacked, stacked[::-1])
    )
    assert first == second and [4, 2] in first.values()
