"""A GM runs a table with forms alone."""

import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.api.web.screen import duel, link
from tests.services.imports.samples import uvtt
from tests.services.imports.ytsheets import CRAB, ytsheet
from tests.support.client import Fight, Seat, ok


def fight_on(screen, gm):
    screen.page.locator(".fight").wait_for()
    return Fight(screen.page.url.split("fight=")[1], gm)


def write_sheet(gm, side, values):
    gm.press("New sheet")
    gm.field("Side").select_option(side)
    gm.fill(values)


def test_the_first_link_leads_to_a_fight_with_walls_goblins_a_player_and_physical_dice(server, visit):
    gm = visit(f"{server.url}/#admin={server.admin_token}")
    gm.fill({"Name of the table": "Thursdays"})
    gm.press("Create the table")
    gm.press("New fight")
    gm.fill({"Name": "Cellar", "Width": 10, "Height": 8})
    gm.field("System").select_option("elona")
    gm.field("Dice").select_option("supplied")
    gm.submit("Create")
    fight = fight_on(gm, Seat(server, json.loads(gm.page.evaluate("sessionStorage['ransen:token']"))))

    gm.press("Draw the map")
    gm.drag((5, 0), (5, 3))
    gm.press("Door")
    gm.page.mouse.click(*gm.point(5, 1.5))
    gm.press("Save the map")
    gm.reaches(2)
    drawn = fight.read()["map"]
    assert drawn["walls"] == [[[4, 0], [5, 0]], [[4, 2], [5, 2]]]
    assert [sorted(door["between"]) for door in drawn["doors"]] == [[[4, 1], [5, 1]]]

    gm.press("Add combatants")
    write_sheet(gm, "friendly", {"Name": "Aria", "HP": 20, "Speed": 30})
    gm.press("Add to Weapons")
    gm.fill({"Name": "Long sword", "Damage": "2D6"})
    gm.submit("Save")
    write_sheet(gm, "hostile", {"Name": "Goblin", "HP": 5, "Speed": 1})
    gm.submit("Save")
    gm.page.get_by_role("spinbutton", name="Goblin").fill("2")
    gm.submit("Add to the fight")
    gm.reaches(5)
    aria, *goblins = fight.read()["combatants"]
    assert ([weapon["id"] for weapon in aria["weapons"]], len(goblins)) == (["long-sword"], 2)

    gm.drag([place + 0.5 for place in aria["position"]], (0.5, 0.5))
    gm.reaches(6)
    gm.select(aria["id"])
    gm.field("Played by").select_option(label="Invite a new player…")
    player = visit(gm.page.get_by_label("Text to copy").input_value())
    gm.page.keyboard.press("Escape")

    gm.press("Start the fight")
    gm.press("Apply")
    for roller in (player, gm):
        expect(roller.page.locator(".prompt h2")).to_contain_text("Aria" if roller is player else "Goblin")
        roller.page.locator(".prompt .faces input").fill("7 3")
        roller.act("SupplyDice")
    gm.fill({"Roll, and type each face, with spaces between": "7 3"})
    gm.submit("Use these")
    player.sees("Aria's turn")
    assert fight.read()["combatants"][0]["initiative"] == 40


def test_undo_goes_further_back_each_time_and_passes_over_free_rolls(table, visit):
    fight = duel(table, "elona")
    gm = visit(link(table.gm, fight))
    gm.select("hero")
    for version, hp in enumerate((800, 700), start=2):
        gm.fill({"HP": hp})
        gm.press("Set")
        gm.reaches(version)
    gm.page.get_by_label("Dice to roll").fill("２Ｄ６")
    gm.press("Roll")
    gm.reaches(4)
    for version, hp in enumerate((800, 900), start=5):
        gm.press("Undo")
        gm.reaches(version)
        assert fight.read()["combatants"][0]["hp"] == hp


def test_a_sheet_is_edited_and_a_refused_ruling_keeps_its_form(table, visit):
    fight = duel(table, "elona")
    gm = visit(link(table.gm, fight))
    gm.select("hero")
    gm.press("Edit sheet")
    gm.page.get_by_role("textbox", name="Name").first.fill("Heroine")
    gm.fill({"Speed": 14})
    gm.submit("Save")
    gm.press("Other rulings…")
    gm.press("Set the position")
    gm.pick(5, 1)
    gm.press("Apply")
    gm.sees("where Imp stands")
    gm.pick(4, 1)
    gm.submit("Apply")
    hero = fight.read()["combatants"][0]
    assert (hero["name"], hero["speed"], hero["hp"], hero["position"]) == ("Heroine", 14, 900, [4, 1])


def test_the_next_fight_closes_the_last_carries_the_party_and_offers_a_new_play_session(table, visit):
    seat = table.seat()
    earlier = duel(table, "sword-world", seat)
    earlier.do("SetHp", combatant="hero", hp=12, reason="trap")
    gm, player = visit(link(table.gm, earlier)), visit(link(seat, earlier))
    player.reaches(2)
    gm.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=7))
    gm.tab("GM")
    gm.press("Next fight with this party")
    gm.sees("over 12 hours ago")
    gm.fill({"Name": "Deeper in"})
    gm.submit("Create")
    player.page.get_by_role("link", name="Deeper in").click()
    expect(player.page.get_by_role("heading", name="Deeper in")).to_be_visible()
    [hero] = fight_on(player, table.gm).read()["combatants"]
    assert (hero["hp"], hero["seat"], earlier.read()["status"]) == (12, seat.id, "closed")
    assert len(ok(table.gm.get(f"{table.path}/play-sessions"))["play_sessions"]) == 2


def test_content_a_power_table_a_monster_and_a_map_are_brought_in(table, visit):
    fight = table.fight("sword-world", [])
    gm = visit(link(table.gm, fight))
    gm.tab("GM")
    gm.press("Spells, items and tables")
    gm.upload("load a CSV", "power.csv", b"power,3,4,5,6,7,8,9,10,11,12\n20,1,2,3,4,5,6,7,8,9,10\n")
    gm.sees("power.csv is loaded")
    conditions = gm.page.locator("details", has_text="Conditions").first
    conditions.locator("summary").click()
    conditions.get_by_role("button", name="+ Add").click()
    gm.fill({"Name": "Soaked"})
    gm.submit("Save")
    gm.submit("Close")
    gm.reaches(3)
    own = ok(table.gm.get(f"{table.path}/content/sword-world"))
    assert ([row["id"] for row in own["power_table"]], own["conditions"][0]["id"]) == (["20"], "soaked")

    gm.press("Draw the map")
    gm.press("Import…")
    gm.upload("Choose files", "room.dd2vtt", uvtt(size=(6, 5)))
    gm.sees("a map of 6 × 5")
    gm.submit("Add to the fight")
    gm.press("Save the map")
    gm.reaches(4)
    expect(gm.page.locator(".board image")).to_be_visible()

    gm.press("Add combatants")
    gm.press("Import…")
    gm.upload("Choose files", "crab.json", ytsheet(CRAB))
    expect(gm.page.get_by_role("spinbutton", name=CRAB["monsterName"])).to_have_value("1")
    gm.submit("Add to the fight")
    assert [each["name"] for each in fight.read()["combatants"]] == [CRAB["monsterName"]]
