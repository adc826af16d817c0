"""A table's library: kept by the GM alone, and copied into fights several at a time."""

from tests.services.imports.samples import upload, uvtt
from tests.services.imports.ytsheets import ARCHER, ARCHER_ANSWERS, CRAB, ytsheet
from tests.support.client import Table, ok

IMP = {"id": "imp", "name": "インプ", "side": "hostile", "position": [0, 0], "hp": 9, "speed": 8}


def keep(table, sheet=IMP, ruleset="elona"):
    return ok(table.gm.post(f"{table.path}/library", {"ruleset": ruleset, "sheet": sheet}))["id"]


def entries(table, **query):
    return ok(table.gm.get(f"{table.path}/library", **query))["entries"]


def copies(table, *picks, **where):
    return table.gm.post(f"{table.path}/library/copies", {"picks": picks, **where})


def test_a_sheet_is_kept_once_without_its_place_and_can_be_replaced_and_deleted(table):
    entry = keep(table, IMP | {"position": [4, 4], "seat": "someone"})
    assert keep(table) == entry
    assert entries(table) == [{"id": entry, "ruleset": "elona", "name": "インプ", "sheet": IMP}]
    assert entries(table, ruleset="sword-world") == []
    ok(table.gm.put(f"{table.path}/library/{entry}", {"ruleset": "elona", "sheet": IMP | {"hp": 12}}))
    assert entries(table)[0]["sheet"]["hp"] == 12
    ok(table.gm.delete(f"{table.path}/library/{entry}"))
    assert entries(table) == []


def test_a_bad_sheet_is_refused_by_its_field(table):
    refused = table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": IMP | {"sped": 1}})
    assert (refused.status_code, "sped" in refused.json()["detail"]) == (400, True)


def test_players_and_other_tables_cannot_reach_the_library(table, server):
    entry, player, other = keep(table), table.seat(), Table(server)
    assert player.get(f"{table.path}/library").status_code == 403
    assert player.post(f"{table.path}/library/copies", {}).status_code == 403
    assert copies(other, {"entry": entry}, map={"width": 3, "height": 3}).status_code == 404
    assert other.gm.delete(f"{other.path}/library/{entry}").status_code == 404


def test_copies_get_unused_ids_and_free_cells_on_the_near_side_of_a_wall(table):
    entry = keep(table)
    grid = {"width": 3, "height": 2, "walls": [[[1, 0], [2, 0]], [[1, 1], [2, 1]]]}
    fight = table.fight("elona", [IMP | {"id": "imp-a", "position": [1, 0]}], map=grid)
    pick = {"entry": entry, "count": 3, "near": [1, 0], "hidden": True}
    made = ok(copies(table, pick, fight=fight.id))["combatants"]
    assert [(each["id"], each["name"], each["position"], each["hidden"]) for each in made] == [
        ("imp-b", "インプ B", [1, 1], True),
        ("imp-c", "インプ C", [0, 0], True),
        ("imp-d", "インプ D", [0, 1], True),
    ]
    for sheet in made:
        fight.do("Join", combatant=sheet)
    assert copies(table, pick, fight=fight.id).json()["code"] == "no_room"


def test_a_sheet_of_other_rules_is_not_copied_into_a_fight(table):
    fight = table.fight("sword-world", [])
    assert copies(table, {"entry": keep(table)}, fight=fight.id).json()["code"] == "wrong_ruleset"


def test_an_imported_character_shoots_imported_monsters_on_an_imported_map(table):
    grid = ok(upload(table, uvtt([[(0, 4), (6, 4)]])))["map"]
    [archer] = ok(upload(table, ytsheet(ARCHER), ARCHER_ANSWERS, save=True))["saved"]
    [crab] = ok(upload(table, ytsheet(CRAB), save=True))["saved"]
    assert ok(upload(table, ytsheet(CRAB), save=True))["saved"] == [crab]
    picks = [{"entry": archer, "near": [0, 0]}, {"entry": crab, "count": 2, "near": [4, 0]}]
    combatants = ok(copies(table, *picks, map=grid))["combatants"]
    fight = table.fight("sword-world", combatants, map=grid, dice="supplied")
    fight.do("StartFight", faces=[1, 2, 6, 5])
    fight.do("DeclareAttack", actor="美羅 & Co.", target="ヌマガニ-1", faces=[4, 4, 4, 5])
    # 9 reads 7 on the row, with 4 added and a defense of 6.
    assert [each["hp"] for each in fight.read()["combatants"]] == [22, 40 - (7 + 4 - 6), 40]


def test_the_tables_power_table_spares_the_question_for_a_row(table):
    content = {"power_table": [{"id": "12", "row": list(range(10))}]}
    ok(table.gm.put(f"{table.path}/content/sword-world", content))
    result = ok(upload(table, ytsheet(ARCHER), {"weapon1.range_m": "30"}))
    assert table.fight("sword-world", result["sheets"]).read()["combatants"][0]["hp"] == 22


def test_numbered_copies_are_one_kind_and_large_ones_do_not_overlap(table):
    wolf = {"id": "wolf", "name": "Wolf", "side": "hostile", "position": [0, 0], "hp": 9, "move_m": 9}
    entry = keep(table, wolf | {"fame": 8, "size": 2}, "sword-world")
    made = ok(copies(table, {"entry": entry, "count": 2, "near": [0, 0]}, map={"width": 4, "height": 2}))
    assert [(each["name"], each["kind"], each["position"]) for each in made["combatants"]] == [
        ("Wolf 1", "Wolf", [0, 0]),
        ("Wolf 2", "Wolf", [2, 0]),
    ]
