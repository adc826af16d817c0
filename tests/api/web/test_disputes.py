"""Settling disputes, undoing and forking, with the GM and a player each in a browser."""

import pytest
from playwright.sync_api import expect

from tests.api.web.screen import PHONE, duel, link
from tests.domain.kernel.conftest import SYSTEMS
from tests.domain.kernel.revising.test_redo import exchanged
from tests.services.audit.test_corrections import on_server
from tests.support.client import ok


def disputed(table, system):
    """The hero has struck for 7 in commits 3 and 4, the foe has struck back for 5, and 4 is disputed."""
    seat, fight = table.seat(name="Mika"), on_server(table, exchanged(system)[0])
    fight.do("RaiseDispute", seat, version=4, comment="The die showed a 6")
    return seat, fight


def hp(fight):
    return [each["hp"] for each in fight.read()["combatants"]]


@pytest.mark.parametrize("system", SYSTEMS, ids=lambda system: system.id)
def test_the_gm_reads_the_result_before_overturning_and_undo_reopens_the_dispute(table, visit, system):
    seat, fight = disputed(table, system)
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight))
    expect(player.page.locator("[data-entry='4']")).to_be_visible()
    gm.tab("Audit")
    gm.press("Settle")
    gm.field("Verdict").select_option("overturned")
    gm.field("Correction").select_option("Redo")
    gm.page.get_by_role("textbox", name="damage").fill("6 4")
    gm.fill({"Reason": "Misread"})
    gm.sees("foe: HP 23 → 20")

    replay = gm.page.get_by_label("Play the later actions again")
    replay.uncheck()
    gm.sees("Lines of the log that will be undone")
    gm.sees("hero: HP 25 → 30")
    gm.shot(f"verdict-{system.id}")
    replay.check()
    gm.submit("Give the verdict")

    assert hp(fight) == [25, 20]
    expect(player.page.locator("[data-entry='4'] .notice")).to_contain_text("overturned, played again")
    player.shot(f"marked-{system.id}")
    gm.sees("HP 30 → 20")
    gm.shot(f"index-{system.id}")
    gm.reaches(fight.read()["version"])
    gm.press("Undo")
    gm.sees("Open dispute")
    expect(player.page.locator("[data-entry='4'] .notice")).to_have_count(0)
    assert hp(fight) == [25, 23]


def test_a_rewind_on_a_phone_does_not_discard_play_that_its_preview_did_not_show(table, visit):
    _, fight = disputed(table, SYSTEMS[0])
    gm = visit(link(table.gm, fight), locale="ja", **PHONE)
    gm.page.locator("[data-entry='4'] button").click()
    gm.press("直前へ巻き戻す")
    gm.sees("取り消されるログ：4 件")
    gm.shot("rewind-phone")

    fight.do("SetHp", combatant="hero", hp=1, reason="A trap")
    gm.press("適用")
    gm.sees("その間に戦闘が進みました")
    gm.sees("取り消されるログ：5 件")
    gm.submit("適用")

    assert hp(fight) == [30, 30]


def test_a_redo_that_needs_a_new_roll_says_that_later_play_is_played_again(table, visit):
    given = SYSTEMS[0].running(foe={"reactions": "never"})
    given.send("DeclareAttack", actor="hero", target="foe", faces=[98])
    attack = given.version
    given.send("SetHp", combatant="hero", hp=3, reason="A trap")
    gm = visit(link(table.gm, on_server(table, given)), locale="ja", **PHONE)
    gm.page.locator(f"[data-entry='{attack}'] button").click()
    gm.press("やり直し")
    gm.page.get_by_role("textbox", name="1D100").fill("1")
    gm.sees("再実行されるログ：1 件")
    expect(gm.page.locator(".correction")).not_to_contain_text("取り消されるログ")
    gm.shot("redo-new-roll-phone")


def test_undo_takes_back_a_mistaken_seat(table, visit):
    seat = table.seat()
    fight = duel(table, "elona", seat)
    fight.do("SetHp", combatant="hero", hp=800, reason="A trap")
    fight.do("AssignSeat", combatant="imp", seat=seat.id)
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight))
    expect(player.page.locator("[data-card=imp]")).to_contain_text("1/1")
    gm.reaches(3)

    gm.press("Undo")

    player.reaches(4)
    expect(player.page.locator("[data-card=imp]")).not_to_contain_text("1/1")
    expect(player.page.locator("[data-card=hero]")).to_contain_text("800/900")


def test_a_fork_is_marked_and_reaches_a_player_only_once_shared(table, visit):
    seat = table.seat()
    fight = duel(table, "elona", seat)
    fight.do("RollDice", formula="2D6")
    fight.do("RollDice", formula="1D6")
    gm = visit(link(table.gm, fight) + "&at=2")
    gm.press("Fork from here")
    gm.sees("This is a fork. Only GMs see it.")
    gm.shot("fork")
    player = visit(link(seat), locale="ja", **PHONE)
    expect(player.page.locator(".fight-card")).to_have_count(1)

    gm.press("Share with the table")
    gm.submit("Share with the table")

    player.page.reload()
    player.page.locator(".fight-card", has_text="分岐").click()
    player.sees("これは分岐です。実際の戦闘ではありません。")
    player.shot("fork-phone")
    gm.page.get_by_label("Dice to roll").fill("1D6")
    gm.press("Roll")
    gm.reaches(3)
    gm.tab("Audit")
    gm.press("Check in this browser")
    gm.sees("Open dice that can never be checked here: 2. #3 replaced their seed")


def test_a_reason_that_the_page_filled_in_is_read_in_each_readers_language(table, visit):
    seat = table.seat()
    fight = duel(table, "elona", seat)
    fight.do("SetHp", combatant="hero", hp=800, reason="#1 のロールによる")
    fight.do("SetHp", combatant="hero", hp=700, reason="Taken back by the tide")
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja")
    gm.reaches(3)
    gm.press("Undo")

    expect(gm.page.locator("[data-entry='2']")).to_contain_text("By the roll of #1")
    expect(player.page.locator("[data-entry='3']")).to_contain_text("Taken back by the tide")
    expect(player.page.locator("[data-entry='4']")).to_contain_text("操作の取り消し")
    index = ok(seat.get(f"{table.path}/rulings", lang="ja"))["entries"]
    assert [each["text"] for each in index][:2] == ["操作の取り消し", "Taken back by the tide"]
