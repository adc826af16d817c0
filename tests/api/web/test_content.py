"""The table's sheets and content, edited in forms."""

from playwright.sync_api import expect

from tests.api.web.screen import IMP, duel, link
from tests.support.client import ok


def section(screen, name):
    found = screen.page.locator("details.group", has=screen.page.locator("summary", has_text=name)).first
    found.locator("summary").click()
    return found


def press_beside(within, entry, button):
    within.get_by_role("listitem").filter(has_text=entry).get_by_role("button", name=button).click()


def test_content_opens_on_the_tables_system_reaches_an_open_fight_and_keeps_another_tabs_entry(table, visit):
    fight, path = duel(table, "sword-world"), f"{table.path}/content/sword-world"
    ok(table.gm.put(path, {"conditions": [{"id": "old", "name": "Stale"}]}))
    gm = visit(link(table.gm) + "&tab=content")
    expect(gm.page.get_by_role("button", name="Sword World")).to_have_attribute("aria-pressed", "true")
    conditions = section(gm, "Conditions")
    ok(table.gm.request("PATCH", path, json={"conditions": [{"id": "soaked"}]}))
    press_beside(conditions, "Stale", "Remove")
    gm.submit("Remove")
    gm.sees("The change is now in play in: Test fight")
    assert ok(table.gm.get(path))["conditions"] == [{"id": "soaked"}]
    assert fight.commits()[-1]["command"]["type"] == "LoadContent"


def test_an_entry_is_renamed_and_one_in_use_says_where(table, visit):
    path = f"{table.path}/content/elona"
    ok(table.gm.put(path, {"conditions": [{"id": "soaked", "name": "Soaked"}]}))
    sheet = IMP | {"speed": 1, "conditions": ["soaked"]}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": sheet}))
    gm = visit(link(table.gm) + "&tab=content")
    conditions = section(gm, "Conditions")
    press_beside(conditions, "Soaked", "Edit")
    gm.fill({"Name": "Drenched", "ID": "drenched"})
    gm.submit("Save")
    press_beside(conditions, "Drenched", "Remove")
    gm.press("Remove")
    gm.sees("'Drenched' is used by Imp.")
    assert ok(table.gm.get(path))["conditions"] == [{"id": "drenched", "name": "Drenched"}]


def test_a_power_row_has_a_field_called_power_and_its_faults_are_told_in_japanese(table, visit):
    duel(table, "sword-world")
    gm = visit(link(table.gm) + "&tab=content", locale="ja")
    section(gm, "威力表").get_by_role("button", name="追加").click()
    row = gm.page.locator("[data-field=row] input")
    gm.fill({"威力": 2000})
    row.fill("1 2 3")
    gm.press("保存")
    gm.sees("威力：1000 以下にしてください。")
    gm.fill({"威力": 20})
    gm.press("保存")
    gm.sees("数値を 10 個入力してください（今は 3 個）。")
    expect(row).to_have_attribute("aria-invalid", "true")
    gm.shot("power-row")
    row.fill("1 2 3 4 5 6 7 8 9 10")
    gm.submit("保存")
    assert ok(table.gm.get(f"{table.path}/content/sword-world"))["power_table"][0]["id"] == "20"


def test_the_servers_refusal_of_a_sheet_marks_its_field(table, visit):
    gm = visit(link(table.gm) + "&tab=library")
    gm.press("New sheet")
    gm.fill({"Name": "Aria", "HP": 20, "Speed": 30})
    gm.page.locator("[data-field=max_hp] input").fill("10")
    gm.press("Save")
    expect(gm.field("HP")).to_have_attribute("aria-invalid", "true")
    gm.fill({"HP": 10})
    gm.press("Add to Weapons")
    gm.fill({"Name": "Sword", "Damage": "lots"})
    gm.press("Save")
    expect(gm.field("Damage")).to_have_attribute("aria-invalid", "true")
    gm.shot("bad-formula")
    expect(gm.page.get_by_role("alert")).not_to_contain_text("$.")
    assert ok(table.gm.get(f"{table.path}/library"))["entries"] == []
