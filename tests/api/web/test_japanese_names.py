"""What Ransen itself names, in a sample or on an imported sheet, is in Japanese on a Japanese page."""

import re

import pytest
from playwright.sync_api import expect

from ransen.domain.rulesets import RULESETS
from tests.api.web.screen import DUELS, PHONE, link
from tests.support.client import ok


def test_a_school_a_card_and_a_weakness_are_named_on_the_sheet(table, visit):
    seat, (hero, imp) = table.seat(), DUELS["sword-world"]
    hero = hero | {"schools": [{"school": "priest", "level": 2}], "magic_power_by_school": {"priest": 4}}
    carried = {"id": "oath", "name": "誓い", "template": "by_hand", "with": {"text": "唱える。"}}
    hero |= {"abilities": ["oath"], "carried_abilities": [carried], "weakness": {"to": "fire", "bonus": 2}}
    fight = table.fight("sword-world", [hero | {"seat": seat.id, "pack": [{"item": "green-2"}]}, imp])
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.select("hero")
    sheet = player.page.locator(".sheet dl")
    expect(sheet).to_contain_text("プリースト 4")
    expect(player.page.locator(".sheet")).to_contain_text("緑のカードA")
    expect(sheet).to_contain_text("炎属性")
    expect(sheet).not_to_contain_text("種別：")
    expect(sheet).not_to_contain_text(re.compile("priest|by_hand|fire", re.IGNORECASE))


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_sample_fight_has_japanese_names(table, visit, ruleset):
    gm = visit(link(table.gm), locale="ja", **PHONE)
    gm.press("新しい戦闘")
    gm.field("名前").fill("橋")
    gm.page.get_by_role("dialog").locator("select").first.select_option(ruleset)
    gm.page.get_by_label("サンプル").check()
    gm.page.get_by_role("dialog").locator("button.primary").click()
    gm.reaches(1)
    gm.shot(f"sample-{ruleset}-phone")
    [fight] = ok(table.gm.get(f"{table.path}/fights"))["fights"]
    names = []
    for sheet in (each["sheet"] for each in ok(table.gm.get(f"/v1/fights/{fight['id']}"))["combatants"]):
        things = [
            sheet,
            *(it for field in ("weapons", "parts", "declared_feats") for it in sheet.get(field, ())),
        ]
        names += [sheet.get("kind", ""), *(it["name"] for it in things)]
        names += [row["item"] for row in sheet.get("loot", ())]
    assert [name for name in names if re.search("[A-Za-z]", name)] == []
