"""The GM withdraws a picture on the table's screen."""

from playwright.sync_api import expect

from tests.api.web.screen import DUELS, PHONE, link
from tests.services.audit.test_exported_pictures import keep
from tests.services.imports.samples import PNG

HERO, IMP = DUELS["elona"]


def test_a_used_picture_is_deleted_and_its_fight_still_opens(table, visit):
    grid, portrait = keep(table, PNG), keep(table, PNG + b"a face")
    fight = table.fight(
        "elona", [HERO | {"portrait": portrait}, IMP], map={"width": 9, "height": 9, "picture": grid}
    )
    gm = visit(link(table.gm), locale="ja", **PHONE)
    gm.tab("画像")
    expect(gm.page.locator("img.thumbnail[src]")).to_have_count(2)
    gm.shot("pictures-phone")

    for picture in (portrait, grid):
        row = gm.page.locator(f"[data-picture='{picture}']")
        row.get_by_role("button").click()
        gm.sees("画像なしで表示されます")
        gm.shot("picture-deletion-phone")
        gm.submit("画像を削除")
        expect(row).to_have_count(0)

    player = visit(link(table.seat(), fight))
    player.reaches(1)
    expect(player.page.locator("[data-card]")).to_have_count(2)
