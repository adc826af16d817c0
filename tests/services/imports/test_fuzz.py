"""Whatever a file holds, it is read or refused with a cause, and what is read can be saved and can join."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.services.base.errors import Failure
from ransen.services.tables.sheet_check import require_joinable
from tests.services.imports.party import KNIGHT, SPELL_SHEET, SPELLS, VAMPIRE_BLOOD, WYRM
from tests.services.imports.samples import read
from tests.services.imports.test_other_formats import ytsheet_piece
from tests.services.imports.ytsheets import ytsheet
from tests.support.memory import memory_cap

WORDS = [*'●○▶≫🗨△、／（）「」【】《》|{}=,"\n\n\t\0。07', ">>", "//", "999", "99999", "7（14）", "2d+", "2d6"]
WORDS += ["威力", "C値", "点の", "炎属性", "魔法ダメージ", "回復", "射程：2（20m）", "接触", "術者", "貫通"]
WORDS += ["半径3m", "3体", "生命抵抗力", "回避力", "半減", "消滅", "命中力判定に-2", "3ラウンド", "1日に0回"]
WORDS += ["MP9消費", "連続した手番", "胴体", "翼", "再生", "毒無効", "練技", "全力攻撃Ⅰ", "真語魔法5レベル"]
WORDS += ["魔力", "手番の終了時", "命中し", "sweep", "damage="]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=14).map("".join)
values = texts | st.none() | st.integers() | st.lists(texts | st.none(), max_size=3)


def spliced(text):
    edits = st.lists(st.tuples(st.integers(0, len(text)), st.integers(0, 6), texts), min_size=1, max_size=3)

    def splice(chosen):
        changed = text
        for at, length, inserted in chosen:
            changed = changed[:at] + inserted + changed[at + length :]
        return changed

    return edits.map(splice)


def changed(sheet):
    return st.dictionaries(st.sampled_from(sorted(sheet)), values, max_size=4).map(
        lambda it: ytsheet(sheet | it)
    )


def with_palette(commands):
    piece = ytsheet_piece()
    return json.dumps(piece | {"data": piece["data"] | {"commands": commands}}).encode()


SKILLS = (texts | spliced(WYRM["skills"])).map(lambda text: ytsheet(WYRM, skills=text))
TEMPLATES = "name,template,with,power,damage\n薙ぎ,sweep,targets=3;damage=-3\n火,,,10,2d+1"
SPREADSHEETS = (spliced(SPELLS) | spliced(TEMPLATES)).map(str.encode)
OTHERS = st.one_of(
    spliced(ytsheet_piece()["data"]["commands"]).map(with_palette),
    *map(changed, (KNIGHT, SPELL_SHEET, VAMPIRE_BLOOD)),
    changed({"ransen_pack": 1, "content": {}, "library": [], "answers": {}, "portraits": []}),
)


def read_or_refused(data):
    try:
        result = read(data, {"power20": "table", "power12": "table"})
    except (Failure, Refusal):
        return
    assert json.dumps([each.text for each in result.abilities], ensure_ascii=False).encode()
    content = table_content(SWORD_WORLD, SWORD_WORLD.codec.content(bytes(result.content)))
    for sheet in result.sheets:
        try:
            require_joinable(SWORD_WORLD, content, SWORD_WORLD.codec.sheet(bytes(sheet)))
        except Refusal as refusal:
            assert refusal.code == "missing_power_row", refusal.detail


@pytest.mark.timeout(120)
@pytest.mark.parametrize("files", [SKILLS, SPREADSHEETS, OTHERS], ids=["skills", "spreadsheets", "others"])
def test_a_file_is_read_or_refused_in_bounded_memory(files):
    @given(files)
    def read_one(data):
        with memory_cap(mib=32):
            read_or_refused(data)

    read_one()


@pytest.mark.timeout(120)
@pytest.mark.parametrize("piece", ["9", "1+", " ", "（", "「2d", "○a\n", '"', ","])
def test_a_long_run_of_one_thing_is_read_or_refused_in_bounded_memory(piece):
    run = piece * (90_000 // len(piece))
    with memory_cap(mib=32):
        read_or_refused(ytsheet(WYRM, skills=f"▶毒／6（13）／生命抵抗力／半減\n射程：{run}"))
        read_or_refused(f"{SPELLS}\nx,真語魔法,1,{run}".encode())
