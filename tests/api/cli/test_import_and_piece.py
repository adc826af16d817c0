"""`ransen import` and `ransen piece`."""

import json

from tests.services.imports.party import SPELLS
from tests.services.imports.samples import PNG, uvtt
from tests.services.imports.ytsheets import ARCHER, CRAB, ROW, ytsheet
from tests.support.client import Table, ok
from tests.support.server import ransen


def written(folder, data):
    (folder / "file").write_bytes(data)
    return folder / "file"


def test_open_questions_are_listed_and_answers_give_the_sheet_with_no_server(tmp_path):
    path = written(tmp_path, ytsheet(ARCHER, weapon1Name="弓\x1b[2J"))
    asked = ransen("import", path, "--lang", "ja")
    assert (asked.returncode, asked.stdout) == (3, "")
    assert "* weapon1.range_m: 弓 [2J 2H: 射程は何mですか？" in asked.stderr
    done = ransen("import", path, "-a", "weapon1.range_m=30", "-a", f"power12={ROW}")
    assert json.loads(done.stdout)["combatants"][0]["weapons"][0]["range_m"] == 30
    assert "left out: 美羅 & Co.: Items" in done.stderr and "reminder only: 狙撃" in done.stderr


def test_a_maps_picture_can_be_written_beside_it(tmp_path):
    done = ransen("import", written(tmp_path, uvtt()), "--picture", tmp_path / "map.png")
    assert json.loads(done.stdout)["map"]["width"] == 6
    assert (tmp_path / "map.png").read_bytes() == PNG


def test_a_monster_is_saved_to_the_tokens_table_and_exported_from_a_fight(tmp_path, table, server):
    seat = {"server": server.url, "token": table.gm.token}
    saved = json.loads(ransen("import", written(tmp_path, ytsheet(CRAB)), "--save", **seat).stdout)
    assert [entry["id"] for entry in ok(table.gm.get(f"{table.path}/library"))["entries"]] == saved["saved"]
    fight = table.fight(saved["ruleset"], saved["combatants"])
    assert (
        json.loads(ransen("piece", "ccfolia", fight.id, "ヌマガニ", **seat).stdout)["data"]["name"]
        == "ヌマガニ"
    )
    refused = ransen("piece", "udonarium", fight.id, "nobody", "-o", tmp_path / "piece.zip", **seat)
    assert (refused.returncode, refused.stderr) == (1, "Error: The fight shows no such combatant.\n")
    assert not (tmp_path / "piece.zip").exists()


def test_a_spreadsheet_goes_to_one_table_and_its_pack_to_another(server, table, tmp_path):
    def at(each, *arguments):
        return ransen(*arguments, "--server", server.url, "--token", each.gm.token)

    other, pack = Table(server), str(tmp_path / "pack.json")
    assert "new: spells: 火の粉" in at(table, "import", written(tmp_path, SPELLS.encode()), "--save").stderr
    assert at(table, "pack", "-o", pack).returncode == 0
    assert "new: spells: 火の粉" in at(other, "import", pack, "--preview").stderr
    assert other.gm.get(f"{other.path}/content/sword-world").json() == {}
    assert at(other, "import", pack, "--save").returncode == 0
    assert len(other.gm.get(f"{other.path}/content/sword-world").json()["spells"]) == 4
