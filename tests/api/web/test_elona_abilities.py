"""Elona's abilities on the page."""

from playwright.sync_api import expect

from tests.api.web.screen import PHONE, link
from tests.api.web.test_abilities import confirmed

BOW = {"id": "bow", "kind": "ranged", "damage": "1D6", "range_m": 9, "ammunition": "arrow"}
ARCHER = {
    "id": "hero",
    "name": "Hero",
    "side": "friendly",
    "pc": True,
    "position": [1, 1],
    "hp": 20,
    "speed": 90,
}
ARCHER |= {"skills": {"shooting": 60}, "weapons": [BOW], "pack": [{"item": "arrow", "count": 5}]}
IMP = {"side": "hostile", "hp": 30, "speed": 0}


def test_on_a_phone_an_archer_readies_and_shoots_at_two_in_one_command(table, visit):
    seat = table.seat()
    imps = [IMP | {"id": f"imp{row}", "name": f"Imp {row}", "position": [4, row]} for row in (1, 2)]
    sheets = [ARCHER | {"seat": seat.id, "abilities": ["wide_cut"]}, *imps]
    fight = table.fight("elona", sheets, options={"open_sheets": True})
    fight.do("StartFight")
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(fight.read()["version"])

    player.pick(4, 1)
    player.press("大振り")
    player.pick(4, 2)
    expect(player.page.locator(".odds strong")).to_have_text(["Imp 1", "Imp 2"])
    player.shot("elona-sweep-phone")

    command = confirmed(player, fight, "決定")
    assert (command["targets"], command["feats"], command["ready"]) == (["imp1", "imp2"], ["wide_cut"], True)
    assert fight.read()["combatants"][0]["pack"][0]["count"] == 3
