"""A prompt says what its answer depends on."""

from playwright.sync_api import expect

from tests.api.web.party import made
from tests.api.web.screen import CLAW, DUELS, PHONE, link
from tests.support.client import ok

HERO, IMP = DUELS["sword-world"]
ABILITIES = [
    made("luck", "Luck", "幸運", "turn_dice", uses=1),
    made("heavy", "Heavy Blow", "強打", "power_attack", damage=4, evasion=-2),
]


def test_it_names_the_part_that_attacks_and_what_turned_dice_would_total(table, visit):
    seat = table.seat()
    ok(table.gm.put(f"{table.path}/content/sword-world", {"abilities": ABILITIES}))
    hero = HERO | {"abilities": ["counter", "luck"], "seat": seat.id, "evasion": 3}
    del hero["reactions"]
    imp = IMP | {"position": [2, 1], "fixed": True, "abilities": ["heavy"]}
    imp |= {
        "parts": [{"id": "tail", "name": "尾", "hp": 5}],
        "weapons": [CLAW | {"accuracy": 5, "part": "tail"}],
    }
    fight = table.fight("sword-world", [hero, imp], dice="supplied", options={"open_sheets": True})
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    fight.do("EndTurn", actor="hero")
    fight.do("DeclareAttack", actor="imp", target="hero", feats=["heavy"])
    player = visit(link(seat, fight), locale="ja", **PHONE)
    cause = player.page.locator(".prompt p.muted")
    expect(cause).to_contain_text("Imp（尾）はHeroを攻撃する。")
    player.shot("prompt-counter-phone")

    fight.do("Decline", actor="hero", prompt=fight.read()["prompt"]["id"], faces=[1, 2])
    expect(cause).to_contain_text("使うと出目は[6, 5]、達成値14になる。")
    player.shot("prompt-turn-dice-phone")
