"""Writing abilities in the editor, putting them on sheets, and the GM's rulings on a monster's parts."""

from playwright.sync_api import expect

from tests.api.web.party import DRAKE, ambush
from tests.api.web.screen import PHONE, duel, link
from tests.support.client import ok


def new_entry(screen, section):
    group = screen.page.locator("details.group", has=screen.page.locator("summary", has_text=section)).first
    group.locator("summary").click()
    group.get_by_role("button").first.click()


def start_from(screen, line):
    screen.page.locator(f"[data-line='{line}']").last.click()


def abilities_of(table, ruleset="sword-world"):
    return ok(table.gm.get(f"{table.path}/content/{ruleset}"))["abilities"]


def test_a_template_is_filled_in_read_back_and_tried_on_a_dummy_on_a_phone(table, visit):
    duel(table, "sword-world")
    gm = visit(link(table.gm) + "&tab=content", locale="ja", **PHONE)
    new_entry(gm, "能力")
    gm.page.get_by_role("searchbox").fill("全力")
    gm.shot("editor-templates-phone")
    start_from(gm, "power_attack")
    gm.page.locator("[data-field=damage] input").fill("＋４")
    gm.page.locator("[data-field=evasion] input").fill("-2")
    gm.shot("editor-template-phone")
    gm.sees("宣言できる行動：近接。ダメージ +4。回避力 -2（使用者の次の手番まで）。")
    gm.sees("Declared on: melee. Damage +4.")
    gm.press("試してみる")
    expect(gm.page.locator(".outcome .odds strong")).to_have_text(["あり", "なし"])
    gm.page.locator(".outcome").scroll_into_view_if_needed()
    gm.shot("editor-trial-phone")
    gm.submit("保存")
    [saved] = abilities_of(table)
    assert (saved["template"], saved["with"]) == ("power_attack", {"damage": 4, "evasion": -2})


def test_an_ability_is_built_from_parts_and_its_refusal_marks_the_field(table, visit):
    duel(table, "sword-world")
    gm = visit(link(table.gm) + "&tab=content")
    new_entry(gm, "Abilities")
    start_from(gm, "")
    gm.fill({"Name": "Thorns"})
    gm.page.locator("[data-field=triggers] > summary").click()
    gm.press("Add to Triggers")
    trigger = gm.page.locator("[data-field=triggers]")
    trigger.locator("[data-field=on] select").select_option(label="On being hit")
    trigger.locator("[data-field=target] select").select_option("other")
    trigger.get_by_label("More fields").last.select_option("when")
    trigger.get_by_role("button", name="Add to Only when").click()
    trigger.locator("[data-field=when] [data-field=tags] > summary").click()
    trigger.get_by_label("Add to Tags").select_option("melee")
    trigger.get_by_role("button", name="Add to Effects").click()
    formula = trigger.locator("[data-field=formula] input")
    formula.fill("1D6 + {levle}")
    gm.press("Save")
    expect(formula).to_have_attribute("aria-invalid", "true")
    expect(gm.page.get_by_role("alert")).not_to_contain_text("content.")
    gm.shot("editor-refusal")

    formula.fill("1D6")
    trigger.locator("[data-field=formula] select").select_option("level")
    gm.sees("Passive. On being hit (if melee): on the other, deals magic damage (1D6 + level).")
    gm.shot("editor-parts")
    gm.submit("Save")
    thorns = {"on": "was_hit", "target": "other", "when": {"tags": ["melee"]}}
    thorns["effects"] = [{"type": "damage", "formula": "1D6 + {level}"}]
    assert abilities_of(table) == [{"id": "thorns", "name": "Thorns", "triggers": [thorns]}]


def test_abilities_and_spells_are_put_on_a_sheet_by_picking(table, visit):
    duel(table, "sword-world")
    gm = visit(link(table.gm) + "&tab=library")
    gm.press("New sheet")
    gm.fill({"Name": "Aria", "HP": 20})
    gm.page.locator("[data-field=move_m] input").fill("12")
    for section, line in (("Spells", "knit"), ("Abilities", "extra_attack"), ("Abilities", "regeneration")):
        gm.page.locator(f"[data-field={section.lower()}]").evaluate("(group) => { group.open = true }")
        gm.press(f"Add to {section}")
        start_from(gm, line)
    gm.page.locator("[data-field=with] [data-field=hp] input").fill("3")
    gm.submit("Save")
    expect(gm.page.locator("[data-field=abilities] .item")).to_have_count(2)
    gm.shot("sheet-abilities")
    gm.submit("Save")
    [entry] = ok(table.gm.get(f"{table.path}/library"))["entries"]
    assert (entry["sheet"]["abilities"], entry["sheet"]["spells"]) == (
        ["extra_attack", "regeneration"],
        ["knit"],
    )
    assert abilities_of(table)[0]["with"] == {"hp": 3}


def test_a_sheets_form_shows_and_sets_each_kind_of_core_part(table, visit):
    duel(table, "sword-world")
    heads = {"main_part": {"id": "left", "core": "all"}, "parts": [{"id": "right", "hp": 9, "core": True}]}
    ok(
        table.gm.post(
            f"{table.path}/library", {"ruleset": "sword-world", "sheet": DRAKE | heads | {"abilities": []}}
        )
    )
    gm = visit(link(table.gm) + "&tab=library")
    gm.press("Edit")
    main, other = (gm.page.locator(f"[data-field={it}] [data-field=core] select") for it in heads)
    expect(main).to_have_value("all")
    other.select_option(label="Falls with all such parts")
    main.select_option(label="No")
    gm.shot("sheet-core")
    gm.submit("Save")
    [entry] = ok(table.gm.get(f"{table.path}/library"))["entries"]
    assert (entry["sheet"]["main_part"].get("core", False), entry["sheet"]["parts"][0]["core"]) == (
        False,
        "all",
    )


def test_the_gm_aims_a_ruling_and_an_improvised_action_at_a_part_and_the_player_sees_it_there(table, visit):
    seat = table.seat()
    fight = ambush(table, seat)
    gm = visit(link(table.gm, fight))
    gm.select("drake")
    gm.page.locator("li[data-part=wing]").get_by_role("button", name="Condition").click()
    gm.page.locator("[data-field=condition] select").select_option("dazzled")
    gm.submit("Apply")

    gm.tab("GM")
    gm.page.get_by_role("tabpanel").get_by_role("button", name="Improvise").click()
    gm.field("Who acts").select_option("hero")
    gm.fill({"Name": "Rockfall"})
    gm.field("Needs no turn or action").check()
    gm.field("Save as the table's content").check()
    gm.press("Add to Effects")
    gm.page.locator("[data-field=formula] input").fill("10")
    gm.page.get_by_role("dialog").get_by_label("More fields").last.select_option("fixed_total")
    gm.page.locator("[data-field=fixed_total] input").fill("9")
    gm.page.locator("dialog .board").scroll_into_view_if_needed()
    gm.pick(3, 2)
    gm.press("Drake: Wing")
    gm.shot("improvise-part")
    gm.submit("Apply")
    assert ok(table.gm.get(f"{table.path}/content/sword-world"))["spells"][-1]["name"] == "Rockfall"

    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.select("drake")
    wing = player.page.locator("li[data-part=wing]")
    expect(wing).to_contain_text("HP 140/150 · MP 12/12")
    expect(wing).to_contain_text("目くらみ")
    expect(player.page.locator("li[data-part=head]")).not_to_contain_text("目くらみ")
    wing.scroll_into_view_if_needed()
    player.shot("parts-phone")


def test_a_player_picks_abilities_without_seeing_the_tables_own_and_the_gm_accepts(table, visit):
    seat = table.seat()
    fight = ambush(table, seat, abilities=[])
    player = visit(link(seat, fight), **PHONE)
    player.select("hero")
    player.press("Edit sheet")
    player.page.locator("[data-field=abilities] > summary").click()
    player.press("Add to Abilities")
    expect(player.page.locator("[data-line=sweep]")).to_be_visible()
    expect(player.page.get_by_role("dialog").last).not_to_contain_text("Stench")
    player.shot("sheet-picking-phone")
    start_from(player, "sweep")
    player.submit("Send to the GM")

    gm = visit(link(table.gm, fight))
    gm.press("Accept")
    expect(player.page.locator("[data-ability=wide]")).to_contain_text("Wide Swing")
