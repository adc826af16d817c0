"""A player places their own token, and takes back a move."""

from playwright.sync_api import expect

from tests.api.web.screen import PHONE, duel, link


def position(fight):
    return fight.read()["combatants"][0]["position"]


def test_the_gm_opens_cells_and_a_player_places_their_token_there(table, visit):
    seat = table.seat()
    fight = duel(table, "sword-world", seat)
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja", **PHONE)
    gm.press("Let players place")
    gm.drag((0.5, 3.5), (2.5, 5.5))
    gm.submit("Apply")
    player.reaches(2)
    player.sees("色の付いたマスを選ぶと")
    player.page.touchscreen.tap(*player.point(1.5, 4.5))
    player.shot("placing")
    player.press("決定")
    player.reaches(3)
    assert position(fight) == [1, 4]


def test_a_player_takes_back_a_move_until_something_else_happens(table, visit):
    seat = table.seat()
    fight = duel(table, "sword-world", seat, dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    fight.do("Move", seat, actor="hero", to=[2, 1])
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(3)
    expect(player.page.locator("[data-command=TakeBackMove]")).to_be_in_viewport()
    player.shot("taking-back")
    player.act("TakeBackMove")
    player.reaches(4)
    assert position(fight) == [1, 1]

    fight.do("Move", seat, actor="hero", to=[2, 1])
    fight.do("SetHp", combatant="hero", hp=9, reason="A trap")
    player.reaches(6)
    expect(player.page.locator("[data-command=TakeBackMove]")).to_have_count(0)
