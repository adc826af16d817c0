"""A reminder is shown once: ahead of its turn if that is on offer, and not again when the turn begins."""

import pytest
from playwright.sync_api import expect

from tests.api.web.party import made
from tests.api.web.screen import DUELS, PHONE, link
from tests.support.client import ok

HERO, IMP = DUELS["sword-world"]
OATH = made("oath", "Oath", "誓い", "remind", text="誓いを唱える。", on="turn_start")


@pytest.fixture
def fight(table):
    """The hero goes first. The imp has the same reminder on both of its heads."""
    ok(table.gm.put(f"{table.path}/content/sword-world", {"abilities": [OATH]}))
    heads = [{"id": "left", "hp": 5}, {"id": "right", "hp": 5}]
    imp = IMP | {"parts": heads, "abilities": [{"id": "oath", "part": each["id"]} for each in heads]}
    fight = table.fight("sword-world", [HERO | {"abilities": ["oath"]}, imp], dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    return fight


def test_the_page_shows_it_once_a_turn(fight, table, visit):
    gm = visit(link(table.gm, fight), locale="ja", **PHONE)
    shown = gm.page.locator(".reminders li, .dock .callout")

    def after(command, actor, **fields):
        fight.do(command, actor=actor, **fields)
        gm.reaches(fight.read()["version"])

    def put_away(reminder):
        expect(shown).to_have_text([reminder])
        gm.shot("reminder-phone")
        gm.page.locator(".reminders button").click()

    put_away("Hero · 誓い 誓いを唱える。")
    after("Move", "hero", to=[1, 2])
    expect(shown).to_have_count(0)
    after("EndTurn", "hero")
    put_away("Imp · 誓い 誓いを唱える。")
    after("EndTurn", "imp")
    put_away("Hero · 誓い 誓いを唱える。")


def test_the_text_tells_it_once_however_many_parts_have_it(fight, table):
    fight.do("EndTurn", actor="hero")
    reply = ok(table.gm.post(f"{fight.path}/text", {"text": "end"}))
    assert reply["text"].count("Reminder for Imp") == 1
    assert "".join(fight.read("/log")["entries"][-1]["lines"]).count("Reminder for Imp") == 1


def test_a_player_is_reminded_before_the_loot_roll_and_not_again_after_it(table, visit):
    seat, keen = (
        table.seat(),
        made("keen", "Keen", "目利き", "remind", text="足す。", on="before_roll", roll="loot"),
    )
    ok(table.gm.put(f"{table.path}/content/sword-world", {"abilities": [keen]}))
    hero = HERO | {"abilities": ["keen"], "seat": seat.id}
    fight = table.fight("sword-world", [hero, IMP], dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(fight.read()["version"])
    shown = player.page.locator(".reminders li")
    expect(shown).to_have_count(0)
    fight.do("SetHp", combatant="imp", hp=0, reason="A test")
    expect(shown).to_have_text(["Hero · 目利き 足す。"])
    player.shot("reminder-loot-phone")
    player.page.locator(".reminders button").click()
    fight.do("Loot", actor="hero", faces=[3, 4])
    player.reaches(fight.read()["version"])
    expect(shown).to_have_count(0)
