"""Monsters that play themselves, on the page."""

import pytest
from playwright.sync_api import expect

from tests.api.server.test_autoplay import IMPS, attacked, skirmish, states
from tests.api.web.screen import DUELS, PHONE, link
from tests.support.server import wait_until


def test_one_click_plays_a_side_of_eight_and_a_player_sees_it_blow_by_blow(table, visit):
    player = table.seat()
    fight = skirmish(table, player)
    gm, watcher = visit(link(table.gm, fight)), visit(link(player, fight))
    gm.reaches(2)
    watcher.reaches(2)
    gm.shot("autoplay-before")
    gm.press("Play the side")
    expect(watcher.page.locator(".impacts text").first).to_be_attached()
    watcher.shot("autoplay-blow")
    wait_until(lambda: "hero" in fight.read()["turn"]["actors"])
    assert len(attacked(fight)) == len(IMPS)
    gm.press("Skip ahead")
    gm.reaches(fight.read()["version"])
    watcher.reaches(fight.read()["version"])


@pytest.mark.parametrize(
    ("options", "plan", "play"),
    [({}, "Plan…", "Play it"), (PHONE | {"locale": "ja"}, "作戦…", "実行する")],
    ids=["desk", "phone"],
)
def test_the_gm_changes_a_plan_on_the_board_and_plays_it(table, visit, options, plan, play):
    fight = skirmish(table, imps=IMPS[:4])
    gm = visit(link(table.gm, fight), **options)
    gm.reaches(2)
    gm.shot(f"autoplay-bar-{len(options)}")
    gm.press(plan)
    expect(gm.page.locator(".intent")).to_have_count(4)
    gm.pick(5, 5)
    gm.pick(5, 2)
    gm.pick(9, 9)
    gm.page.get_by_role("checkbox", name="imp0").uncheck()
    expect(gm.page.locator(".intent")).to_have_count(3)
    expect(gm.page.locator("[data-planned=imp3]")).to_contain_text("squire")
    gm.shot(f"autoplay-plan-{len(options)}")
    gm.press(play)
    wait_until(lambda: fight.read()["turn"] == {"actors": ["imp0"], "begun": False})
    assert attacked(fight)[:2] == ["hero", "hero"]
    assert fight.read("/grid")["positions"]["imp3"][1] > 5


def test_a_group_order_goes_on_after_each_prompt_until_it_is_undone(table, visit):
    player = table.seat()
    fight = skirmish(table, player, IMPS[:4], reactions="ask")
    gm = visit(link(table.gm, fight))
    gm.press("Plan…")
    expect(gm.page.locator(".intent")).to_have_count(4)
    gm.pick(5, 5)
    gm.press("Play it")
    for _ in range(2):
        gm.sees("hero: Evasion?")
        asked = fight.read()["prompt"]["id"]
        fight.do("Evade", player, actor="hero", prompt=asked)
        wait_until(lambda asked=asked: (fight.read()["prompt"] or {"id": asked})["id"] != asked)
        gm.reaches(fight.read()["version"])
    assert attacked(fight) == ["hero"] * 3
    undone = fight.do("Undo")["version"]
    gm.reaches(undone)
    gm.press("Plan…")
    expect(gm.page.locator(".intent")).to_have_count(2)
    assert fight.read()["version"] == undone


def test_in_elona_an_order_reaches_those_whose_turns_follow(table, visit):
    hero, imp = DUELS["elona"]
    squire = hero | {"id": "squire", "name": "Squire", "position": [2, 2], "feats": [], "speed": 0}
    imps = [imp | {"id": f"imp{y}", "position": [3, y], "speed": 60} for y in (1, 2, 3)]
    fight = table.fight("elona", [hero | {"hp": 30, "speed": 0}, squire, *imps])
    fight.do("StartFight")
    gm = visit(link(table.gm, fight))
    gm.press("Plan…")
    expect(gm.page.locator(".planned li")).to_have_count(3)
    gm.pick(2, 2)
    gm.press("Play it")
    wait_until(lambda: fight.read()["turn"]["actors"][0] in ("hero", "squire"))
    attacks = [each["command"] for each in fight.commits() if each["command"]["type"] == "DeclareAttack"]
    assert {(each["actor"], each["target"]) for each in attacks} == {(each["id"], "squire") for each in imps}


def test_monsters_are_left_on_autoplay_and_a_player_follows_a_suggestion(table, visit):
    player = table.seat()
    fight = skirmish(table, player, IMPS[:2])
    gm = visit(link(table.gm, fight))
    gm.press("Leave on autoplay…")
    gm.press("All but the PCs")
    gm.shot("autoplay-standing")
    gm.submit("Save")
    assert states(fight) == dict.fromkeys(IMPS[:2], "playing")
    phone = visit(link(player, fight), **PHONE, locale="ja")
    phone.press("おすすめの行動")
    phone.sees("heroは")
    phone.shot("autoplay-suggestion")
    phone.press("実行する")
    wait_until(lambda: fight.read()["turn"]["actors"] == ["squire"])
