"""A Japanese player on a phone: what happened to them, and what is within reach without scrolling."""

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import CLAW, DUELS, HERO, IMP, PHONE, link

NAME = "銀の森のアリア"
BLOW = CLAW | {"damage": "19"}


def surrounded(table, seat, **hero):
    """The hero has the turn, and three imps follow before the next."""
    hero = HERO | {"name": NAME, "seat": seat.id, "hp": 25, "speed": 9, "weapons": [CLAW]} | hero
    hero |= {"skills": {"evasion": 50}, "feats": ["evade"]}
    imp = IMP | {"hp": 9, "speed": 9, "skills": {"tactics": 99}, "weapons": [BLOW]}
    imps = [imp | {"id": f"imp{n}", "name": f"小鬼{n}", "position": [2, n]} for n in range(3)]
    fight = table.fight("elona", [hero, *imps], dice="supplied")
    fight.do("StartFight", faces=[5, 5, 5, 4, 4, 4, 4, 3])
    return fight


def is_whole(recap):
    return recap.evaluate("(box) => box.firstElementChild.offsetHeight <= box.clientHeight")


def test_the_recap_leads_with_what_the_enemies_did_to_the_player_and_a_replay_tells_its_step(table, visit):
    seat = table.seat()
    fight = surrounded(table, seat)
    fight.do("SetHp", combatant="imp2", hp=8, reason="Before the player acted")
    fight.do("EndTurn", seat, actor="hero")
    attack = fight.do("DeclareAttack", actor="imp0", target="hero", faces=[41])
    blow = fight.do("Decline", seat, actor="hero", prompt=attack["events"][-1]["prompt"]["id"])["version"]
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(blow)
    fight.do("EndTurn", actor="imp1")
    for _ in range(4):
        fight.do("RollDice", formula="1D6", faces=[1])
    player.reaches(fight.do("EndTurn", actor="imp2")["version"])

    recap = player.page.locator("button.recap")
    lines = fight.read("/log", seat, after=blow - 1, lang="ja")["entries"][0]["lines"]
    expect(recap.locator(".changes")).to_have_text(f"{NAME}：HP 25 → 6。")
    expect(recap.locator(".own", has_text="19")).to_be_visible()
    expect(recap).to_be_in_viewport(ratio=1)
    player.shot("recap")
    recap.click()
    expect(player.page.get_by_role("dialog")).to_contain_text(lines[0])
    expect(player.page.get_by_role("dialog")).not_to_contain_text("Before the player acted")
    player.press("閉じる")
    assert is_whole(recap)

    player.reaches(fight.do("EndTurn", seat, actor="hero")["version"])
    expect(recap.locator(".changes")).to_have_count(0)

    player.page.get_by_role("slider").fill("3")
    expect(recap).to_contain_text("Before the player acted")
    expect(recap).not_to_contain_text("19")
    player.shot("recap-replay")


def test_the_recap_tells_the_players_own_counter_and_no_offer_that_was_answered(table, visit):
    seat, (hero, imp) = table.seat(), DUELS["sword-world"]
    hero = hero | {"abilities": ["counter"], "seat": seat.id}
    imp = imp | {"position": [2, 1], "hp": 30, "fixed": True, "weapons": [CLAW | {"accuracy": 5}]}
    fight = table.fight("sword-world", [hero, imp], dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    fight.do("EndTurn", seat, actor="hero")
    offered = fight.do("DeclareAttack", actor="imp", target="hero")["version"]
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(offered)
    fight.do("UseAbility", seat, actor="hero", prompt=fight.read()["prompt"]["id"])
    fight.do("Evade", seat, actor="hero", prompt=fight.read()["prompt"]["id"], faces=[4, 4])
    for faces in ([4, 4], [4]):
        fight.do("SupplyDice", seat, prompt=fight.read()["prompt"]["id"], faces=faces)
    player.reaches(fight.read()["version"])

    recap = player.page.locator("button.recap")
    for outcome in ("Impにダメージ。", "Impに命中。"):
        expect(recap.locator(".own", has_text=outcome)).to_be_visible()
    for offer in ("を使える", "確認中", "待っています"):
        expect(recap).not_to_contain_text(offer)


def test_a_verdict_is_announced_until_it_is_dismissed_and_leaves_the_dock_in_sight(table, visit):
    seat = table.seat()
    fight = surrounded(table, seat)
    fight.do("RaiseDispute", seat, version=2, comment="Cocked")
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(3)
    fight.do("SettleDispute", dispute=3, verdict="upheld", reason="<b>It lay flat</b>")
    fight.do("RollDice", formula="1D6", faces=[1])
    player.reaches(5)

    expect(player.page.locator(".banners p")).to_contain_text("<b>It lay flat</b>")
    expect(player.page.locator(".dock")).to_be_in_viewport(ratio=0.99)
    player.shot("verdict-banner")
    player.press("了解")
    expect(player.page.locator(".banners p")).to_have_count(0)


@pytest.mark.parametrize("as_gm", [False, True], ids=["player", "gm"])
def test_both_sides_their_conditions_a_sheet_and_the_end_of_the_turn_need_no_scrolling(table, visit, as_gm):
    seat = table.seat()
    pack = [{"item": item} for item in ("warding_scroll", "torch", "pelt")]
    fight = surrounded(
        table, seat, pack=pack, conditions=["poison", "entangled"], orders={"recovery": "never"}
    )
    screen = visit(link(table.gm if as_gm else seat, fight), locale="ja", **PHONE)
    screen.reaches(2)
    page = screen.page
    screen.shot(f"phone-roster-{as_gm}")

    for whole in ("[data-card=hero]", "[data-card=imp2]", "[data-command=EndTurn]"):
        expect(page.locator(whole)).to_be_in_viewport(ratio=0.99)
    expect(page.locator("[data-card=hero] .tag").last).to_be_in_viewport(ratio=0.99)
    assert page.locator("[data-card=hero] .name").evaluate("(name) => name.scrollWidth <= name.clientWidth")

    screen.select("imp0")
    expect(page.get_by_role("heading", name="小鬼0")).to_be_in_viewport(ratio=1)
    screen.pick(1, 1)
    expect(page.get_by_role("heading", name=NAME)).to_be_in_viewport(ratio=1)
    screen.shot(f"phone-raised-{as_gm}")
    screen.pick(2, 0)
    expect(page.get_by_role("heading", name=NAME)).not_to_be_in_viewport()
    expect(page.get_by_role("button", name="決定")).to_be_in_viewport(ratio=1)
