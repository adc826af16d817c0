"""The simulator in a browser: balancing an encounter, and finding where a fight turned."""

import re

from playwright.sync_api import expect

from tests.api.web.screen import PHONE, link
from tests.services.simulation.fights import hero, imp

LONG_MS = 120_000


def balanced_by_hp(gm, percent, runs):
    """On a page in Japanese."""
    gm.tab("勝率")
    gm.press("バランス調整")
    gm.field("変えるもの").select_option("hp")
    gm.fill({"試行回数": runs, "目標の確率（%）": percent, "シード（再現用）": 1})
    gm.press("実行")
    expect(gm.page.locator(".verdict")).to_be_visible(timeout=LONG_MS)
    return gm


def test_a_gm_balances_a_fight_applies_it_and_watches_the_worst_run(table, visit):
    fight = table.fight("sword-world", [hero(hp=30, accuracy=3), imp(hp=10)])
    gm = visit(link(table.gm, fight))
    gm.tab("Odds")
    gm.press("Balance this")
    gm.fill({"Fights to play": 1_000_000})
    gm.press("Run")
    gm.sees(re.compile(r"[1-9]\d* fights played"))
    gm.press("Cancel")
    expect(gm.page.get_by_role("progressbar", name="Progress")).to_have_count(0)
    gm.fill({"Fights to play": 40, "Its chance, in %": 50, "Seed, to repeat a result": 1})
    gm.press("Run")
    verdict = gm.page.locator(".verdict strong")
    expect(verdict).to_contain_text("Number: 1 → Number: ", timeout=LONG_MS)
    number = int(verdict.inner_text().split()[-1])
    gm.submit("Apply to this fight")
    gm.reaches(2)
    assert len(fight.read()["combatants"]) == 1 + number > 2

    gm.page.reload()
    gm.tab("Odds")
    gm.press("Simulate")
    gm.sees("The worst fight")
    gm.page.set_viewport_size(PHONE["viewport"])
    gm.page.locator(".fates").scroll_into_view_if_needed()
    gm.shot("simulation-phone")
    gm.submit("The worst fight")
    gm.sees("This is a fork. Only GMs see it.")
    gm.sees("Back to now")


def test_an_applied_balance_reads_like_any_other_edit_in_the_gms_language(table, visit):
    player = table.seat()
    fight = table.fight("sword-world", [hero(hp=30, accuracy=3), imp(hp=10)])
    gm = balanced_by_hp(visit(link(table.gm, fight), locale="ja", **PHONE), 50, runs=60)
    gm.sees("調整が目的だとは表示されません")
    gm.shot("balance-phone")
    gm.submit("この戦闘に反映")
    gm.reaches(2)
    commit = fight.commits(player)[-1]
    assert {each["reason"] for each in commit["events"] if "reason" in each} == {"GM の裁定"}


def test_an_undecided_fight_is_explained_and_no_useless_balance_is_offered(table, visit):
    fight = table.fight("sword-world", [hero(defense=99), imp(defense=99)])
    gm = balanced_by_hp(visit(link(table.gm, fight), locale="ja", **PHONE), 20, runs=5)
    gm.sees("目標の 20% に近づく値はありません。")
    expect(gm.page.locator(".holdouts")).to_contain_text("Imp 1 ダメージをほとんど与えられません")
    expect(gm.page.get_by_role("button", name="この戦闘に反映")).to_have_count(0)
    gm.shot("undecided-phone")


def test_a_hidden_enemy_that_was_left_out_and_a_fallen_owner_of_a_reminder_are_named(table, visit):
    howl = {"id": "howl", "name": "Howl", "template": "by_hand", "with": {"text": "It howls."}}
    howls = {"abilities": ["howl"], "carried_abilities": [howl]}
    imps = [imp(**howls), imp(2, hidden=True, weapons=[]), imp(3, **howls)]
    fight = table.fight("sword-world", [hero(hp=900), *imps])
    fight.do("SetState", combatant="imp3", state="dead", reason="Crushed")
    gm = visit(link(table.gm, fight))
    gm.tab("Odds")
    gm.press("Simulate")
    gm.fill({"Fights to play": 5, "Seed, to repeat a result": 1})
    gm.press("Run")
    expect(gm.page.locator(".holdouts")).to_contain_text("Imp 2 has nothing to attack with", timeout=LONG_MS)
    expect(gm.page.locator(".left-out li", has_text="Howl")).to_contain_text("Imp 1, Imp 3")
    gm.shot("left-out")


def test_the_turning_point_and_a_disputes_weight_reach_players_on_disclosure(table, visit):
    player = table.seat()
    fight = table.fight("sword-world", [hero(hp=10, accuracy=9), imp(hp=90, accuracy=9)])
    fight.do("StartFight")
    ruling = fight.do("SetHp", combatant="imp1", hp=1, reason="A rockfall")["version"]
    fight.do("RaiseDispute", player, version=ruling, comment="Too kind")
    fight.do("CloseFight")
    phone = visit(link(player, fight), locale="ja", **PHONE)
    phone.sees("Test fight")
    expect(phone.page.get_by_role("tab", name="勝率")).to_have_count(0)
    fight.do("DiscloseFight")
    phone.tab("勝率")
    phone.press("勝負の分かれ目を探す")
    expect(phone.page.locator(".turning-points li")).to_contain_text(f"#{ruling}", timeout=LONG_MS)
    phone.page.locator(".turning-points button").first.click()
    expect(phone.page.locator(".fight")).to_have_attribute("data-version", str(ruling))
    expect(phone.page.locator(".stage > .chances circle")).to_have_count(1)
    phone.page.get_by_role("tab").nth(1).click()
    phone.press("勝率への影響")
    expect(phone.page.locator(".stakes")).to_contain_text(re.compile(r"勝率：[\d.]+% → \d+"), timeout=LONG_MS)
    phone.shot("dispute-phone")
