"""The dice box, and a table's dice bots."""

from playwright.sync_api import expect

from tests.api.web.screen import DUELS, PHONE, link
from tests.support.client import ok

HERO, IMP = DUELS["sword-world"]


def test_a_player_rolls_on_the_power_table_and_the_gm_applies_it_to_a_part(table, visit):
    ok(table.gm.put(f"{table.path}/content/sword-world", {"power_table": [{"id": "20", "row": [7] * 10}]}))
    player = table.seat()
    crab = IMP | {"hp": 30, "parts": [{"id": "claw", "name": "はさみ", "hp": 20}]}
    fight = table.fight("sword-world", [HERO | {"seat": player.id}, crab])
    own = visit(link(player, fight))
    own.page.get_by_label("Dice to roll").fill("k20+5@13$7 火球")
    own.press("Roll")
    own.sees("= 12. For: 火球")
    expect(own.page.get_by_role("button", name="Apply 12")).to_have_count(0)
    gm = visit(link(table.gm, fight), locale="ja", **PHONE)
    gm.tab("ログ")
    gm.page.get_by_role("button", name="12 を適用").scroll_into_view_if_needed()
    gm.shot("free-roll")
    gm.press("12 を適用")
    gm.field("適用する相手").select_option(label="Imp (はさみ)")
    gm.fill({"差し引く値（防護点など）": 2})
    gm.shot("apply-roll")
    gm.submit("HP を 10 減らす")
    assert [each["hp"] for each in fight.read()["combatants"][1]["parts"]] == [30, 10]


def test_the_gm_makes_and_revokes_a_chats_address(table, visit):
    gm = visit(link(table.gm) + "&tab=seats", locale="ja", **PHONE)
    gm.fill({"チャットの名前": "ゆとチャ"})
    gm.press("アドレスを作る")
    url = gm.page.get_by_role("dialog").locator("input").input_value()
    gm.shot("dice-bot-address")
    assert "ヘルプ" in ok(table.server.http.get(f"{url}/v2/game_system/Ransen"))["help_message"]
    gm.page.keyboard.press("Escape")
    gm.page.get_by_role("button", name="アドレスを作る").scroll_into_view_if_needed()
    gm.shot("dice-bots")
    gm.press("無効にする")
    gm.submit("無効にする")
    assert table.server.http.get(f"{url}/v2/version").status_code == 404
