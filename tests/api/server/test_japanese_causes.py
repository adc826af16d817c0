"""A refusal in Japanese quotes no English cause. Only field names and what was typed stay as they are."""

import re

import pytest

from tests.api.web.screen import DUELS, duel
from tests.services.imports.samples import uvtt

JAPANESE = {"Accept-Language": "ja"}
HERO, IMP = DUELS["sword-world"]
# Field names are in backticks or in a path, and what was typed is in Japanese quotes.
NOT_PROSE = re.compile(r"`[^`]*`|「[^」]*」|^content\S*?：|JSON|XML|CSV|UTF-8|Ransen|zip|\dD\d")


def refused(response, told):
    assert 400 <= response.status_code < 500, response.text
    detail = response.json()["detail"]
    assert told in detail and not re.search("[A-Za-z]{3}", NOT_PROSE.sub("", detail)), detail


def send(table, path, data):
    return table.gm.request("POST", f"{table.path}/{path}", content=data, headers=JAPANESE)


def entry(**fields):
    return {"abilities": [{"id": "x", **fields}]}


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (entry(effects=[{"type": "damage", "formula": "2d6 * 2"}]), "ダイス"),
        (entry(effects=[{"type": "add_condition", "condition": "zzz"}]), "「zzz」がありません"),
        (entry(template="riposte", **{"with": {"times": 5000}}), "1000 以下にしてください"),
        (entry(range_m="far"), "文字列ではなく、整数にしてください"),
        (entry(effects=[{"type": "damage", "power_row": [1]}]), "10 個以上"),
        ({"creatures": [{"id": "imp", "sheet": {"hp": "many"}}]}, "整数にしてください"),
        ({"tags": [{"id": "twin"}, {"id": "twin"}]}, "「twin」の項目が2つあります"),
        ({"power_table": [{"id": "big", "row": [1] * 10}]}, "値の形式が正しくありません"),
    ],
)
def test_in_content(table, content, told):
    refused(table.gm.put(f"{table.path}/content/sword-world", content, headers=JAPANESE), told)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"position": [1, 2, 3]}, "値を 2 個にしてください"),
        ({"hp": 10**30}, "してください"),
        ({"conditions": ["zzz"]}, "状態異常「zzz」"),
    ],
)
def test_in_a_sheet(table, fields, told):
    body = {"ruleset": "sword-world", "sheet": HERO | fields}
    refused(table.gm.post(f"{table.path}/library", body, headers=JAPANESE), told)


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (b'{"characterName": nope}', "バイト目"),
        (uvtt(size=(0, 3)), "0 より大きい"),
        (uvtt(size=("nan", 3)), "場所"),
        (b"PK\x03\x04 cut short", "zip が壊れて"),
        (b"<character><data></character>", "XML が壊れて"),
        ('名前,効果\n炎,"'.encode() + b"x" * 200_000, "CSV として読めません"),
        (
            "名前,系統,消費,射程,対象,効果\n炎,真語魔法,3,10,900体,燃やす。\n".encode(),
            "500 以下にしてください",
        ),
    ],
    ids=["json", "map", "map-number", "zip", "xml", "csv", "row"],
)
def test_in_a_file(table, data, told):
    refused(send(table, "files", data), told)


def test_in_a_log(table):
    fight = duel(table, "elona")
    fight.do("StartFight")
    log = table.gm.get(f"{fight.path}/export").content
    refused(send(table, "imports", b"a shopping list"), "Ransen が書き出したログではありません")
    refused(send(table, "imports", log[:-50]), "途中（2 件中 1 件）で終わっています")
    refused(send(table, "imports", log.replace(b"Hero", b"Zero")), "#1：ハッシュが内容と合いません")
    refused(send(table, "imports", log.replace(b'"elona"', b'"other"', 1)), "「other」がありません")


def test_in_a_typed_line(table):
    fight = duel(table, "sword-world")
    line = {"text": "Impに9999999点ダメージ"}
    refused(table.gm.post(f"{fight.path}/text", line), "してください")
