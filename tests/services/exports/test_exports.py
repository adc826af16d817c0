"""Pieces for CCFOLIA and Udonarium hold what their reader sees, and no more."""

import io
import json
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.services.imports.party import MAGE, POWER_TABLE, SPELLS, WYRM
from tests.services.imports.samples import read, sheets, upload
from tests.services.imports.ytsheets import ARCHER, ARCHER_ANSWERS, CRAB, ytsheet
from tests.support.client import ok

ARIA = {"id": "aria", "name": '<アリア & "x">', "side": "friendly", "pc": True, "position": [0, 0], "hp": 20}
ARIA |= {"max_hp": 24, "mp": 6, "max_mp": 8, "speed": 9, "dv": 27, "pv": 15, "skills": {"tactics": 65}}
FOE = {"id": "foe", "side": "hostile", "position": [5, 5], "hp": 7919, "speed": 8}


def test_a_ccfolia_piece_has_numbers_for_statuses_and_strings_for_parameters(table):
    fight = table.fight("elona", [ARIA | {"weapons": [{"id": "剣", "damage": "２ｄ６＋１"}]}])
    params = {"戦術": "65", "速度": "9", "DV": "27", "PV": "15", "レベル": "0"}
    assert fight.read("/ccfolia", combatant="aria") == {
        "kind": "character",
        "data": {
            "name": ARIA["name"],
            "memo": "",
            "initiative": 0,
            "status": [{"label": "HP", "value": 20, "max": 24}, {"label": "MP", "value": 6, "max": 8}],
            "params": [{"label": label, "value": value} for label, value in params.items()],
            "commands": "1D100<=65 戦術\n2D6+1 ダメージ／剣",
        },
    }


def test_a_sword_world_piece_has_its_parts_and_a_palette(table):
    [archer], [crab] = sheets(read(ytsheet(ARCHER), ARCHER_ANSWERS)), sheets(read(ytsheet(CRAB)))
    fight = table.fight("sword-world", [archer, crab | {"position": [3, 3]}])
    palette = fight.read("/ccfolia", combatant=archer["id"])["data"]["commands"].splitlines()
    assert palette[2:5] == ["2D6+3 命中力／小刀", "K12[9]-1 ダメージ／小刀", "2D6+4 回避力"]
    status = fight.read("/ccfolia", combatant=crab["id"])["data"]["status"]
    assert {each["label"]: each["max"] for each in status} == {"HP": 40, "MP": 8, "腕A:HP": 18, "腕B:HP": 18}


def test_an_udonarium_piece_reads_back_as_the_same_sheet(table):
    fight = table.fight("elona", [ARIA])
    packed = table.seat("spectator").get(f"{fight.path}/udonarium", combatant="aria").content
    assert sheets(read(packed, {"side": "pc"}, "elona")) == [ARIA | {"id": ARIA["name"]}]


@pytest.mark.parametrize("tool", ["ccfolia", "udonarium"])
def test_a_player_gets_no_concealed_number_and_no_hidden_combatant(table, tool):
    fight = table.fight("elona", [ARIA, FOE, FOE | {"id": "lurker", "position": [6, 6], "hidden": True}])
    player, path = table.seat(), f"{fight.path}/{tool}"

    def text(seat):
        body = seat.get(path, combatant="foe").content
        return zipfile.ZipFile(io.BytesIO(body)).read("data.xml") if tool == "udonarium" else body

    assert b"7919" in text(table.gm)
    assert b"foe" in text(player) and b"7919" not in text(player)
    hidden, absent = (player.get(path, combatant=each) for each in ("lurker", "nobody"))
    assert (hidden.status_code, hidden.json()) == (404, absent.json())


def test_a_piece_can_be_taken_from_an_earlier_version(table):
    fight = table.fight("elona", [ARIA])
    ok(fight.send({"type": "SetHp", "combatant": "aria", "hp": 3, "reason": "a fall"}))
    now, then = (fight.read("/ccfolia", combatant="aria", at=at)["data"]["status"][0] for at in (2, 1))
    assert (now["value"], then["value"]) == (3, 20)


def palettes(table):
    """Of a caster, a monster, and those whose damage a dice bot has no plain command for."""
    for text in (POWER_TABLE, SPELLS):
        ok(upload(table, text.encode(), save="true"))
    [mage], [wyrm] = (ok(upload(table, ytsheet(each)))["sheets"] for each in (MAGE, WYRM))
    odd = [{"id": "flat", "damage": "5", "bonus": 1}, {"id": "less", "damage": "0", "bonus": -2}]
    odd += [{"id": "huge", "power": 120, "power_row": list(range(10))}, {"id": "drain", "damage": "3-1D6"}]
    odd += [{"id": "keen", "power": 0, "critical": 3}]
    brute = {"id": "brute", "side": "hostile", "position": [5, 5], "hp": 9, "move_m": 9, "weapons": odd}
    sword = table.fight("sword-world", [mage, wyrm | {"position": [3, 3]}, brute | {"spells": ["knit"]}])
    elona = table.fight("elona", [ARIA | {"weapons": [{"id": "pin", "damage": "1"}]}])
    pieces = [(sword, each["id"], "SwordWorld2.5") for each in (mage, wyrm, brute)] + [
        (elona, "aria", "DiceBot")
    ]
    return [
        (bot, line)
        for fight, who, bot in pieces
        for line in fight.read("/ccfolia", combatant=who)["data"]["commands"].splitlines()
    ]


def test_a_palette_has_the_abilities_with_their_costs_and_rolls(table):
    lines = [line for _, line in palettes(table)]
    expected = [
        "2D6+7 判定／火の粉",
        "K10[10]+7 ダメージ／火の粉",
        "C(13) 達成値／沼の吐息",
        "2D6+4 ダメージ／沼の吐息",
    ]
    expected += [
        "C(6) ダメージ／flat",
        "C(1) ダメージ／pin",
        "2D6 威力表(0,1,2,3,4,5,6,7,8,9) C値10 ダメージ／huge",
    ]
    assert set(expected) <= set(lines)
    assert any(line.startswith("C(4) 消費MP／火の粉 対象に") for line in lines)


EVALUATE = """
const { DynamicLoader } = require("bcdice");
(async () => {
  const unanswered = [];
  for (const [bot, line] of JSON.parse(require("fs").readFileSync(0, "utf8"))) {
    const result = (await new DynamicLoader().dynamicLoad(bot)).eval(line);
    if (!result?.text.includes("＞")) unanswered.push([line, result?.text]);
  }
  console.log(JSON.stringify(unanswered));
})();
"""


def test_bcdice_evaluates_every_line_of_a_palette(table):
    root = Path(__file__).parents[3]
    if subprocess.run(["node", "-e", "require.resolve('bcdice')"], cwd=root, capture_output=True).returncode:
        pytest.skip("npm's bcdice is not installed")
    lines = json.dumps(palettes(table))
    done = subprocess.run(["node", "-e", EVALUATE], input=lines, cwd=root, capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("[]", "")
