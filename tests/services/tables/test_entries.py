"""One entry of content is removed or renamed, and what refers to it keeps working."""

from tests.support.client import ok

ROW = list(range(1, 11))
SOAKED = {"id": "soaked", "name": "Soaked"}
RAIN = {"id": "rain", "name": "Rain", "effects": [{"type": "add_condition", "condition": "soaked"}]}
FROG = {"id": "frog", "name": "Frog", "side": "hostile", "position": [0, 0], "hp": 5, "move_m": 9}
WET_FROG = FROG | {"spells": ["rain"], "conditions": ["soaked"], "condition_rounds": {"soaked": 2}}


def stocked(table):
    content = {"conditions": [SOAKED], "spells": [RAIN], "power_table": [{"id": "20", "row": ROW}]}
    ok(table.gm.put(f"{table.path}/content/sword-world", content))
    sheet = WET_FROG | {"weapons": [{"id": "soaked", "kind": "melee", "accuracy": 1, "power": 20}]}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "sword-world", "sheet": sheet}))
    return f"{table.path}/content/sword-world/entries"


def test_an_entry_in_use_is_not_removed_and_its_users_are_named(table):
    entries = stocked(table)
    for path, users in (("conditions?id=soaked", ["Frog", "Rain"]), ("power_table?id=20", ["Frog"])):
        refused = table.gm.delete(f"{entries}/{path}").json()
        assert (refused["code"], refused["params"]["users"]) == ("in_use", users)
    assert table.gm.delete(f"{entries}/conditions?id=dry").status_code == 404
    assert table.gm.delete(f"{entries}/potions?id=soaked").status_code == 404


def test_a_new_id_is_carried_into_the_content_and_the_library(table):
    own = ok(table.gm.put(f"{stocked(table)}/conditions?id=soaked", {"conditions": [{"id": "wet"}]}))
    [entry] = ok(table.gm.get(f"{table.path}/library"))["entries"]
    assert (own["conditions"], own["spells"][0]["effects"][0]["condition"]) == ([{"id": "wet"}], "wet")
    assert (entry["sheet"]["conditions"], entry["sheet"]["condition_rounds"]) == (["wet"], {"wet": 2})
    assert entry["sheet"]["weapons"][0]["id"] == "soaked"


def test_a_power_that_a_weapon_needs_keeps_its_number_and_an_id_is_not_taken_twice(table):
    entries = stocked(table)
    moved = table.gm.put(f"{entries}/power_table?id=20", {"power_table": [{"id": "21", "row": ROW}]})
    taken = table.gm.put(f"{entries}/conditions?id=soaked", {"conditions": [{"id": "dazzled"}]})
    assert (moved.json()["code"], taken.json()["code"]) == ("in_use", "duplicate_id")


def test_a_sheet_that_could_not_join_is_refused_when_it_is_saved(table):
    sword = {"id": "sword", "kind": "melee", "accuracy": 1, "power": 20}
    faults = {"over_maximum": {"max_hp": 4}, "missing_power_row": {"weapons": [sword]}}
    for code, fields in faults.items():
        refused = table.gm.post(f"{table.path}/library", {"ruleset": "sword-world", "sheet": FROG | fields})
        assert refused.json()["code"] == code
    assert ok(table.gm.get(f"{table.path}/library"))["entries"] == []


def test_a_pet_is_saved_although_its_owner_is_only_there_in_a_fight(table):
    pet = {"id": "pup", "side": "friendly", "position": [0, 0], "hp": 5, "speed": 9, "owner": "aria"}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": pet}))
