"""Two seats with physical dice, and modifiers that a player claims."""

from playwright.sync_api import expect

from tests.api.web.screen import DUELS, PHONE, link


def type_faces(screen, faces):
    screen.page.locator(".prompt .faces input").fill(faces)
    screen.act("SupplyDice")


def adjacent_duel(table, ruleset, seat, **fields):
    hero, imp = DUELS[ruleset]
    return table.fight(ruleset, [hero | {"seat": seat.id}, imp | {"position": [2, 1], "hp": 50}], **fields)


def test_each_seat_types_its_own_dice_and_the_gm_can_type_a_players(table, visit):
    seat = table.seat()
    fight = adjacent_duel(table, "sword-world", seat, dice="supplied")
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja", **PHONE)
    fight.do("StartFight")
    gm.reaches(2)
    gm.sees("Waiting for Hero.")
    gm.shot("dice-gm-waits")
    type_faces(gm, "1 2")
    player.reaches(3)
    expect(player.page.locator(".prompt h2")).to_contain_text("先制")
    expect(player.page.locator("[data-command=SupplyDice]")).to_be_in_viewport()
    player.shot("dice-player-asked")
    type_faces(player, "６ ５")

    player.reaches(4)
    player.act("DeclareAttack")
    player.press("決定")
    player.page.get_by_role("dialog").locator("input").fill("3 3")
    player.submit("この出目にする")
    player.sees("GM を待っています。")
    gm.reaches(5)
    type_faces(gm, "1 2")
    player.reaches(6)
    type_faces(player, "4")
    player.reaches(7)
    assert fight.read()["combatants"][1]["hp"] == 41


def test_00_is_100(table, visit):
    seat = table.seat()
    fight = adjacent_duel(table, "elona", seat, dice="supplied")
    fight.do("StartFight", faces=[10, 10, 1, 1])
    player = visit(link(seat, fight))
    player.reaches(2)
    player.act("DeclareAttack")
    player.press("Confirm")
    player.page.get_by_role("dialog").locator("input").fill("00")
    player.submit("Use these")
    player.reaches(3)
    assert fight.commits()[-1]["rolls"][0]["faces"] == [100]


def claim_on_an_attack(player):
    player.reaches(2)
    player.act("DeclareAttack")
    player.page.get_by_role("button", name="修正を申告").click()
    player.page.locator(".claim select").select_option("damage")
    player.page.locator(".claim").get_by_label("値", exact=True).fill("3")
    player.page.locator(".claim").get_by_label("理由").fill("高所から")
    player.shot("claim-typed")
    player.press("決定")


def test_a_player_claims_a_modifier_and_the_gm_approves_it(table, visit):
    seat = table.seat()
    fight = adjacent_duel(table, "sword-world", seat, dice="supplied", options={"player_claims": "approve"})
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja", **PHONE)
    claim_on_an_attack(player)
    player.sees("GM を待っています。")
    expect(gm.page.locator(".prompt")).to_contain_text("Hero claims damage +3: “高所から”")
    gm.reaches(3)
    gm.shot("claim-asked")
    gm.act("ApproveClaims")
    gm.reaches(4)
    fight.do("SupplyDice", prompt=fight.read()["prompt"]["id"], faces=[3, 3, 1, 2, 4])
    assert fight.read()["combatants"][1]["hp"] == 38


def test_the_gm_vetoes_a_claim_from_the_log(table, visit):
    seat = table.seat()
    fight = adjacent_duel(table, "sword-world", seat, dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    claims = [{"stat": "damage", "value": 3, "reason": "From above"}]
    fight.do("DeclareAttack", seat, actor="hero", target="imp", claims=claims, faces=[3, 3])
    fight.do("SupplyDice", prompt=fight.read()["prompt"]["id"], faces=[1, 2, 4])
    gm = visit(link(table.gm, fight))
    gm.page.locator("[data-entry='3'] button").click()
    gm.press("Veto the claim")
    gm.shot("claim-veto")
    gm.submit("Apply")
    gm.reaches(5)
    assert fight.read()["combatants"][1]["hp"] == 41
