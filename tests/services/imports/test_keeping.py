"""What a table keeps of its imports: the numbers, the answers, the grown character, and the pack."""

import json

from tests.services.imports.party import HUNTER, KNIGHT, MAGE, POWER_TABLE, SPELLS, WYRM
from tests.services.imports.samples import PNG, upload
from tests.services.imports.ytsheets import ytsheet
from tests.support.client import Table, ok

HEAVY = {"全力攻撃Ⅰ.damage": "5", "全力攻撃Ⅰ.evasion": "-1"}


def save(table, data, answers=None, **query):
    result = ok(
        upload(table, data.encode() if isinstance(data, str) else data, answers, save="true", **query)
    )
    assert result["ready"], result["questions"]
    return result


def library(table):
    return ok(table.gm.get(f"{table.path}/library"))["entries"]


def abilities(table):
    return {each["id"]: each for each in ok(table.gm.get(f"{table.path}/content/sword-world"))["abilities"]}


def waiting(table):
    return [each["name"] for each in ok(table.gm.get(f"{table.path}/waiting/sword-world"))["abilities"]]


def test_an_unsaved_sheet_joins_a_fight_as_it_is_and_changes_nothing_on_the_table(table):
    save(table, POWER_TABLE)
    [sheet] = ok(upload(table, ytsheet(KNIGHT), HEAVY))["sheets"]
    held = table.fight("sword-world", [sheet]).read("/content")["abilities"]
    assert next(each for each in held if each["id"] == "全力攻撃Ⅰ")["with"]["damage"] == 5
    assert "abilities" not in ok(table.gm.get(f"{table.path}/content/sword-world"))


def test_a_carried_ability_is_checked_like_the_tables(table):
    sheet = {"id": "a", "side": "hostile", "position": [0, 0], "hp": 5, "move_m": 5, "abilities": ["x"]}
    for carried, code in [
        ({"template": "sweep"}, "missing_parameter"),
        ({"template": "?"}, "unknown_template"),
    ]:
        body = {"ruleset": "sword-world", "sheet": sheet | {"carried_abilities": [{"id": "x"} | carried]}}
        assert table.gm.post(f"{table.path}/library", body).json()["code"] == code


def test_numbers_wait_and_then_serve_every_sheet_and_an_open_fight(table):
    save(table, POWER_TABLE)
    fight = table.fight("sword-world", save(table, ytsheet(KNIGHT))["sheets"])
    assert waiting(table) == ["全力攻撃Ⅰ", "かばうⅠ", "キャッツアイ"]
    path = f"{table.path}/waiting/sword-world"
    assert not ok(table.gm.post(path, {"answers": {"全力攻撃Ⅰ.damage": "5", "かばうⅠ.times": "1"}}))["ready"]
    assert len(waiting(table)) == 3
    assert ok(table.gm.post(path, {"answers": HEAVY}))["ready"]
    fight.do("LoadContent")
    assert "power_attack" in [each.get("template") for each in fight.read("/content")["abilities"]]
    other = ok(upload(table, ytsheet(HUNTER, combatFeatsLv1="全力攻撃 I")))
    assert other["abilities"][0]["match"] == "table"
    assert table.seat().get(path).status_code == 403


def test_a_grown_character_updates_its_entry_and_keeps_the_answers_and_the_gms_changes(table):
    save(table, POWER_TABLE)
    save(table, ytsheet(HUNTER), {"weapon1.range_m": "30"})
    [entry] = library(table)
    edited = entry["sheet"] | {"loot_bonus": 2, "abilities": [*entry["sheet"]["abilities"], "extra_attack"]}
    ok(table.gm.put(f"{table.path}/library/{entry['id']}", {"ruleset": "sword-world", "sheet": edited}))
    moved = {key.replace("weapon1", "weapon2"): value for key, value in HUNTER.items()}
    knife = {"weapon1Name": "小刀", "weapon1Category": "ソード", "weaponNum": "2"}
    grown = ytsheet(HUNTER | moved | knife, level="7", hpTotal="46", combatFeatsLv7="カウンター")
    [change] = [each for each in ok(upload(table, grown))["changes"] if each["section"] == "library"]
    assert (change["kind"], sorted(change["fields"])) == ("changed", ["abilities", "hp", "level", "weapons"])
    assert library(table)[0]["sheet"]["hp"] == 40
    assert save(table, grown)["saved"] == [entry["id"]]
    [sheet] = [each["sheet"] for each in library(table)]
    assert (sheet["hp"], sheet["loot_bonus"]) == (46, 2)
    assert [each.get("range_m") for each in sheet["weapons"]] == [None, 30]
    assert {"カウンター", "extra_attack"} < set(sheet["abilities"])


def test_the_gms_correction_of_a_monsters_ability_outlasts_another_import(table):
    breath = next(
        each["id"] for each in save(table, ytsheet(WYRM))["abilities"] if each["name"] == "沼の吐息"
    )
    corrected = {"abilities": [abilities(table)[breath] | {"range_m": 15}]}
    ok(table.gm.request("PATCH", f"{table.path}/content/sword-world", json=corrected))
    save(table, ytsheet(WYRM, status1Hp="60"))
    assert (abilities(table)[breath]["range_m"], len(library(table))) == (15, 1)
    save(table, ytsheet(WYRM, skills=WYRM["skills"].replace("１０ｍ", "２０ｍ")))
    assert abilities(table)[breath]["range_m"] == 20


def test_a_caster_knows_spells_that_the_table_loads_later(table):
    save(table, POWER_TABLE)
    [mage] = save(table, ytsheet(MAGE))["sheets"]
    save(table, SPELLS)
    assert table.fight("sword-world", [mage]).read()["combatants"][0]["sheet"]["spells"] == [
        "火の粉",
        "重い足",
    ]


def test_a_players_feats_are_matched_when_the_gm_accepts_and_not_before(table):
    save(table, POWER_TABLE)
    heavy = {
        "id": "heavy",
        "name": "全力攻撃1",
        "template": "power_attack",
        "with": {"damage": 7919, "evasion": 0},
    }
    ok(table.gm.request("PATCH", f"{table.path}/content/sword-world", json={"abilities": [heavy]}))
    player = table.seat()
    sent = save(table, ytsheet(KNIGHT), {"power20": "table"}, by=player)
    assert "heavy" not in json.dumps(sent) and list(abilities(table)) == ["heavy"]
    sheet = ok(table.gm.post(f"{table.path}/proposals/{sent['saved'][0]}/accept"))["sheet"]
    assert (sheet["abilities"][0], "carried_abilities" in sheet) == ("heavy", False)
    assert waiting(table) == ["かばうⅠ", "キャッツアイ"]
    assert ok(upload(table, ytsheet(KNIGHT), by=player))["ready"]
    assert not ok(upload(table, ytsheet(KNIGHT), by=table.seat()))["ready"]
    assert upload(table, SPELLS.encode(), by=player).status_code == 403


def test_a_pack_previews_and_then_brings_content_sheets_portraits_and_answers(server, table):
    for data in (POWER_TABLE, SPELLS):
        save(table, data)
    save(table, ytsheet(KNIGHT), HEAVY)
    save(table, ytsheet(HUNTER), {"weapon1.range_m": "30"})
    portrait = ok(table.gm.request("POST", f"{table.path}/pictures", content=PNG))["id"]
    imp = {"id": "imp", "side": "hostile", "position": [0, 0], "hp": 3, "speed": 5, "portrait": portrait}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": imp}))
    pack, other = table.gm.get(f"{table.path}/pack").content, Table(server)
    assert table.seat().get(f"{table.path}/pack").status_code == 403

    preview = ok(upload(other, pack))
    assert ({each["kind"] for each in preview["changes"]}, library(other)) == ({"added"}, [])
    save(other, pack)
    assert [each["name"] for each in library(other)] == ["imp", "鉄のガント", "風のスズ"]
    assert abilities(other) == abilities(table)
    assert other.gm.get(f"{other.path}/pictures/{portrait}").content == PNG
    assert {each["kind"] for each in save(other, pack)["changes"]} == {"same"}
    save(other, ytsheet(HUNTER, hpTotal="44"))
    assert len(library(other)) == 3


def test_a_pack_replaces_what_differs_only_if_the_gm_says_so_and_never_with_a_reminder(server, table):
    other = Table(server)
    for each, answers in ((table, HEAVY), (other, HEAVY | {"全力攻撃Ⅰ.damage": "9", "かばうⅠ.times": "2"})):
        save(each, ytsheet(KNIGHT), answers | {"power20": "table"})
    pack = table.gm.get(f"{table.path}/pack").content
    asked = ok(upload(other, pack, save="true"))
    assert (asked["ready"], [each["id"] for each in asked["questions"]]) == (False, ["conflicts"])
    assert [(it["id"], it["fields"]) for it in asked["changes"] if it["kind"] == "kept"] == [
        ("全力攻撃Ⅰ", ["with"])
    ]
    for choice, damage in (("keep", 9), ("replace", 5)):
        save(other, pack, {"conflicts": choice})
        assert abilities(other)["全力攻撃Ⅰ"]["with"]["damage"] == damage
    assert abilities(other)["かばうⅠ"]["template"] == "guard"


def test_an_import_that_is_refused_half_way_leaves_nothing_behind(table):
    sheet = {"side": "hostile", "position": [0, 0], "hp": 3, "speed": 5}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": sheet | {"id": "imp"}}))
    pack = table.gm.get(f"{table.path}/pack").json()
    packed = json.dumps(pack["library"][0])
    pack["library"] = [json.loads(packed.replace('"imp"', f'"imp{n}"')) for n in range(999)]
    save(table, json.dumps(pack))
    # The knight's abilities are stored before its sheet, for which the library has no room.
    refused = upload(table, ytsheet(KNIGHT), {"power20": "table"}, save="true")
    assert refused.json()["code"] == "library_full"
    assert not ok(table.gm.get(f"{table.path}/content/sword-world")).get("abilities")
