"""The simulator in a browser: balancing an encounter, and finding where a fight turned."""

import re

from playwright.sync_api import expect

from tests.api.web.screen import PHONE, link
from tests.services.simulation.fights import hero, imp

LONG_MS = 120_000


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
