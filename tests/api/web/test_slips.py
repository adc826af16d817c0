"""Slips of the hand, other people's commits and outages cost nobody their work or their turn."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.api.web.screen import CLAW, DUELS, HERO, IMP, PHONE, duel, link
from tests.support.client import Table, ok


def melee(table, seat, first="hero", **fields):
    """Hero and imp stand side by side, and `first` has the turn.

    The hero's double ones count as 0, which still wins against an initiative of 0. With fixed values the imp
    never fumbles, so its attack always opens a prompt.
    """
    hero, imp = DUELS["sword-world"]
    fight = table.fight(
        "sword-world",
        [
            hero | {"seat": seat.id},
            imp | {"position": [2, 1], "hp": 500, "fixed": True, "initiative": 25 * (first == "imp")},
        ],
        **fields,
    )
    dice = {"faces": [6, 5]} if fields.get("dice") == "supplied" else {}
    fight.do("StartFight", skip_lore=["hero"], **dice)
    return fight


def second_click(screen, button):
    """A double click whose first half the server has answered before the second comes."""
    box = button.bounding_box()
    screen.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    screen.page.mouse.down(click_count=2)
    screen.page.mouse.up(click_count=2)


def test_a_double_click_ends_one_turn_and_makes_one_fork(table, visit):
    fight = melee(table, table.seat())
    gm = visit(link(table.gm, fight))
    gm.reaches(2)
    gm.act("EndTurn")
    gm.reaches(3)
    second_click(gm, gm.page.locator("[data-command=EndTurn]"))
    gm.press("Step back")
    gm.page.get_by_role("button", name="Fork from here").dblclick()
    gm.sees("2 / 2")
    assert fight.read()["version"] == 3
    assert len(ok(table.gm.get(f"{table.path}/fights"))["fights"]) == 2


def test_a_free_roll_keeps_the_chosen_target_and_is_not_the_cause_of_a_prompt(table, visit):
    seat = table.seat()
    fight = melee(table, seat)
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight))
    player.reaches(2)
    player.pick(2, 1)
    gm.page.get_by_label("Dice to roll").fill("7D7")
    gm.press("Roll")
    player.reaches(3)
    player.press("Confirm")
    player.reaches(4)
    fight.do("EndTurn", actor="hero")
    fight.do("DeclareAttack", actor="imp", target="hero")
    version = fight.do("RollDice", formula="7D7")["version"]
    player.page.reload()
    player.reaches(version)
    expect(player.page.locator(".question .muted")).to_contain_text("Imp")
    expect(player.page.locator(".question")).not_to_contain_text("7D7")


def test_a_free_roll_keeps_the_dice_that_are_being_typed(table, visit):
    seat = table.seat()
    fight = melee(table, seat, dice="supplied")
    player = visit(link(seat, fight))
    player.reaches(2)
    player.pick(2, 1)
    player.press("Confirm")
    player.fill({"Roll, and type each face, with spaces between": "1 1"})
    fight.do("RollDice", formula="1D6", faces=[3])
    player.submit("Use these")
    player.reaches(4)
    assert fight.commits()[-1]["rolls"][0]["faces"] == [1, 1]


def test_attack_preselects_no_ally_and_a_bow_is_readied_by_its_shot(table, visit):
    seat = table.seat()
    bow = CLAW | {"id": "bow", "name": "Bow", "kind": "ranged", "range_m": 30, "ammunition": "arrow"}
    archer = HERO | {"speed": 200, "weapons": [bow], "pack": [{"item": "arrow", "count": 5}], "seat": seat.id}
    ally = HERO | {"id": "ally", "name": "Ally", "position": [1, 2], "speed": 1}
    fight = table.fight("elona", [archer, ally, IMP | {"speed": 1}])
    fight.do("StartFight")
    player = visit(link(seat, fight))
    player.reaches(2)
    player.act("DeclareAttack")
    player.press("Bare hands")
    player.sees("No foe is in reach.")
    expect(player.page.get_by_role("button", name="Confirm")).to_be_disabled()
    player.press("Bow · Ready")
    player.pick(5, 1)
    expect(player.page.locator(".odds")).to_contain_text("Imp")
    player.press("Confirm")
    player.reaches(3)
    assert fight.commits()[-1]["command"]["ready"]


def test_a_player_who_looks_at_the_past_is_told_of_a_prompt(table, visit):
    seat = table.seat()
    fight = melee(table, seat, first="imp")
    player = visit(link(seat, fight) + "&at=1")
    player.reaches(1)
    fight.do("DeclareAttack", actor="imp", target="hero")
    player.press("Go there")
    player.act("Evade")
    player.reaches(4)


def test_a_small_phone_shows_confirm_the_result_and_a_prompt_without_scrolling(table, visit):
    seat = table.seat()
    fight = melee(table, seat)
    player = visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(2)
    player.page.touchscreen.tap(*player.point(2.5, 1.5))
    expect(player.page.locator(".odds")).to_be_in_viewport(ratio=1)
    expect(player.page.get_by_role("button", name="決定")).to_be_in_viewport(ratio=1)
    player.shot("phone-plan")
    player.press("決定")
    player.reaches(3)
    outcome = fight.read("/log", seat, after=2, lang="ja")["entries"][0]["lines"][-1]
    expect(player.page.locator("button.recap")).to_contain_text(outcome)
    expect(player.page.locator("button.recap")).to_be_in_viewport(ratio=1)
    player.shot("phone-result")

    fight.do("EndTurn", actor="hero")
    for _ in range(12):
        fight.do("RollDice", formula="2D6")
    expect(player.page.locator("[data-entry='16']")).to_be_attached()
    player.page.evaluate("scrollTo(0, 9999)")
    fight.do("DeclareAttack", actor="imp", target="hero")
    expect(player.page.locator(".attention")).to_be_in_viewport(ratio=1)
    player.press("戻る")
    expect(player.page.locator("[data-command=Evade]")).to_be_in_viewport(ratio=1)
    player.shot("phone-prompt")


def test_the_log_and_the_buttons_recover_from_a_long_outage(table, visit):
    seat = table.seat()
    fight = melee(table, seat, first="imp")
    player = visit(link(seat, fight))
    player.reaches(2)
    reads = re.compile(r"/(log|actions)\?")
    player.page.route(reads, lambda route: route.abort())
    with player.page.expect_request("**/actions?*"), player.page.expect_request("**/log?*"):
        fight.do("EndTurn", actor="imp")
    player.page.clock.set_system_time(datetime.now(UTC) + timedelta(minutes=1))
    expect(player.page.get_by_text("The server cannot be reached.")).to_have_count(2)
    player.page.unroute(reads)
    expect(player.page.locator("[data-command=EndTurn]")).to_be_visible()
    expect(player.page.locator("[data-entry='3']")).to_be_visible()


def test_a_link_to_a_moment_finds_the_seat_at_its_table(server, table, visit):
    fight = melee(table, seat := table.seat())
    player = visit(link(seat))
    player.sees("Test table")
    player.page.goto(link(Table(server, "Other table").seat()))
    player.sees("Other table")
    player.page.goto(f"{server.url}/#fight={fight.id}&at=1")
    player.reaches(1)


def test_a_long_log_entry_shows_who_won_first_strike(table, visit):
    hero, imp = DUELS["sword-world"]
    party = [hero | {"id": f"pc{n}", "position": [0, n], "lore": 1} for n in range(6)]
    imps = [imp | {"id": f"imp{n}", "kind": f"k{n}", "fame": 30, "position": [9, n]} for n in range(3)]
    fight = table.fight("sword-world", party + imps)
    fight.do("StartFight")
    lines = fight.read("/log", after=1)["entries"][0]["lines"]
    [won] = [line for line in lines if "side" in line and "first" in line]
    assert lines.index(won) > 8
    expect(visit(link(table.gm, fight)).page.locator("[data-entry='2']")).to_contain_text(won)


def test_escape_asks_before_it_discards_a_sheet(table, visit):
    gm = visit(link(table.gm) + "&tab=library")
    gm.press("New sheet")
    gm.fill({"Name": "Half written"})
    for _ in range(4):
        gm.page.keyboard.press("Escape")
    expect(gm.field("Name")).to_have_value("Half written")
    gm.page.keyboard.press("Escape")
    gm.press("Discard")
    expect(gm.page.get_by_role("dialog")).to_have_count(0)


def test_an_unsaved_map_outlasts_a_step_back_and_leaves_an_opened_door_open(table, visit):
    door = {"id": "gate", "between": [[7, 7], [8, 7]]}
    fight = duel(table, "elona", map={"width": 12, "height": 12, "doors": [door]})
    fight.do("SetHp", combatant="hero", hp=5, reason="trap")
    gm = visit(link(table.gm, fight))
    gm.press("Draw the map")
    gm.drag((4, 0), (4, 1))
    gm.press("Step back")
    gm.reaches(1)
    gm.press("Back to now")
    fight.do("SetDoor", door="gate", state="open")
    expect(gm.page.locator(".door.open")).to_be_attached()
    gm.press("Save the map")
    gm.reaches(4)
    saved = fight.read()["map"]
    assert (saved["walls"], saved["doors"][0]["state"]) == ([[[3, 0], [4, 0]]], "open")


def test_a_refused_next_fight_closes_nothing_and_begins_no_play_session(table, visit):
    hero, imp = DUELS["elona"]
    fight = table.fight("elona", [hero, hero | {"id": "twin", "position": [1, 2]}, imp])
    gm = visit(link(table.gm, fight))
    gm.tab("GM")
    gm.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=7))
    gm.press("Next fight with this party")
    gm.fill({"Name": "A cupboard", "Width": 1, "Height": 1})
    gm.press("Create")
    gm.sees("cannot be at")
    assert fight.read()["status"] == "setup"
    assert len(ok(table.gm.get(f"{table.path}/play-sessions"))["play_sessions"]) == 1
