"""A group's files become a fight: dropped on the table or the board, by the GM or by a player."""

import io
import json
import struct
import zlib

from playwright.sync_api import expect

from tests.api.web.screen import IMP, PHONE, duel, link
from tests.api.web.test_running import fight_on
from tests.services.imports.samples import piece, room, terrain, uvtt, zipped
from tests.services.imports.ytsheets import CRAB, ytsheet
from tests.support.client import ok

POWER_TABLE = b"power,3,4,5,6,7,8,9,10,11,12\n20,1,2,3,4,5,6,7,8,9,10\n"


def png(red, green, blue):
    """A picture of one pixel that a browser can draw."""
    file = io.BytesIO()
    file.write(b"\x89PNG\r\n\x1a\n")
    header, pixels = struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0), zlib.compress(bytes([0, red, green, blue]))
    for chunk in (b"IHDR" + header, b"IDAT" + pixels, b"IEND"):
        file.write(struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)))
    return file.getvalue()


def question(screen, text):
    return screen.page.locator(".questions label", has_text=text).locator("input, select").first


def by_name(fight, seat=None):
    return {each["name"]: each for each in fight.read(by=seat)["combatants"]}


def test_a_real_room_dropped_on_the_table_keeps_its_cells_sizes_and_hidden_pieces(table, visit, shared_data):
    gm = visit(link(table.gm))
    gm.sees("No fights yet")
    gm.drop({"room.zip": (shared_data / "udonarium-room.zip").read_bytes()})
    question(gm, "Which side").select_option("hostile")
    question(gm, "キャラクターA: its side").select_option("pc")
    question(gm, "Speed").fill("敏捷度")
    gm.sees("a map of 20 × 15")
    gm.shot("room-dialog")
    gm.submit("Set up the fight")
    fight = fight_on(gm, table.gm)
    gm.reaches(1)
    gm.shot("room-board")
    pieces = by_name(fight)
    assert (pieces["モンスターC"]["position"], pieces["モンスターC"]["size"]) == ([4, 2], 3)
    assert (pieces["キャラクターA"]["position"], pieces["キャラクターA"]["pc"]) == ([6, 11], True)
    player = visit(link(table.seat(), fight))
    player.reaches(1)
    expect(player.page.locator(".board .token")).to_have_count(len(pieces) - 2)

    gm.drag((6.5, 4.5), (16.5, 4.5))  # by its bottom right cell
    gm.reaches(2)
    assert by_name(fight)["モンスターC"]["position"] == [14, 2]


def test_real_sheets_a_real_map_and_a_power_table_become_a_running_fight(table, visit, shared_data):
    names = ["ytsheet2/grappler.json", "ytsheet2/two-headed-hound.json", "maps/blue-tower.dd2vtt"]
    gm = visit(link(table.gm))
    gm.sees("No fights yet")
    gm.drop({name.split("/")[-1]: (shared_data / name).read_bytes() for name in [*names, "power-table.csv"]})
    gm.sees("power-table.csv is loaded")
    expect(gm.page.locator("[aria-busy=true]")).to_have_count(0)
    gm.shot("tower-dialog")
    for choice in gm.page.locator(".questions select[required]").all():
        if not choice.input_value():
            choice.select_option(index=1)
    expect(gm.page.locator(".file .sheets li")).to_have_count(2)
    expect(gm.page.locator(".placement image")).to_be_attached()
    gm.page.locator(".placement").scroll_into_view_if_needed()
    gm.shot("tower-placement")
    gm.submit("Set up the fight")
    fight = fight_on(gm, table.gm)
    gm.press("Start the fight")
    gm.submit("Apply")
    gm.reaches(2)
    expect(gm.page.locator(".board image")).to_be_visible()
    gm.shot("tower-board")
    view = fight.read()
    assert (view["status"], view["name"], len(view["combatants"])) == ("running", "blue-tower", 2)
    assert view["map"]["walls"]


def test_a_room_dropped_on_the_board_brings_terrain_and_portraits_and_moves_those_off_it(table, visit):
    fight = table.fight("elona", [IMP | {"speed": 1, "position": [11, 11]}])
    gm, player = visit(link(table.gm, fight)), visit(link(table.seat(), fight))
    gm.reaches(1)
    ogre = piece("Ogre", {"HP": 9, "speed": 5}, (100, 50), size=2, image="face")
    save = {"data.xml": room(ogre, terrains=[terrain((0, 0), 1, 1)]), "face.png": png(0, 200, 0)}
    gm.drop({"cave.zip": zipped(save), "Imp.png": png(200, 0, 200), "notes.txt": b"Bring snacks"})
    question(gm, "Which side").select_option("hostile")
    gm.press("Add to the fight")
    gm.sees("Answer the questions about notes.txt, or leave it out.")
    gm.page.get_by_role("region", name="notes.txt").get_by_role("button", name="Leave out").click()
    gm.submit("Add to the fight")
    expect(player.page.locator(".board .token image")).to_have_count(2)
    player.shot("portraits")
    assert (by_name(fight)["Ogre"]["position"], by_name(fight)["Imp"]["position"]) == ([2, 1], [7, 5])
    assert len(fight.read()["map"]["walls"]) == 4


def test_files_land_where_they_are_dropped_and_a_picture_on_a_token_is_its_portrait(table, visit):
    fight = duel(table, "sword-world")
    gm = visit(link(table.gm, fight))
    gm.reaches(1)
    gm.drop({"crab.json": ytsheet(CRAB)}, cell=(8, 9))
    gm.page.get_by_role("spinbutton", name=CRAB["monsterName"]).fill("2")
    gm.submit("Add to the fight")
    gm.reaches(3)
    assert [each["position"] for each in fight.read()["combatants"][2:]] == [[8, 9], [9, 9]]
    gm.drop({"IMG_0001.png": png(9, 9, 9)}, cell=(1, 1))
    expect(gm.field("Use it as")).to_contain_text("Portrait of Hero")
    gm.submit("Add to the fight")
    expect(gm.page.locator("[data-combatant=hero] image")).to_be_attached()
    assert (by_name(fight)["Hero"]["hp"], fight.read()["map"]["picture"]) == (900, None)


def test_a_map_of_thousands_of_walls_goes_into_a_fight_that_exists(table, visit):
    fight = duel(table, "elona")
    gm = visit(link(table.gm, fight))
    gm.reaches(1)
    lines = [[{"x": 0, "y": y}, {"x": 100, "y": y}] for y in range(10, 70)]
    gm.drop({"maze.uvtt": json.dumps(json.loads(uvtt(size=(100, 80))) | {"line_of_sight": lines}).encode()})
    gm.sees("a map of 100 × 80")
    gm.submit("Add to the fight")
    assert len(fight.read()["map"]["walls"]) == 6000


def test_newcomers_avoid_a_pillar_and_stand_where_the_gm_picks(table, visit):
    pillar = [[[8, 5], [x, y]] for x, y in ((7, 5), (9, 5), (8, 4), (8, 6))]
    fight = table.fight("elona", [], map={"width": 10, "height": 10, "walls": pillar})
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "elona", "sheet": IMP | {"speed": 1}}))
    gm = visit(link(table.gm, fight))
    for version, cell in ((3, None), (5, (1, 2))):
        gm.press("Add combatants")
        gm.page.get_by_role("spinbutton", name="Imp").fill("2")
        if cell:
            gm.pick(*cell)
            gm.shot("adding")
        gm.submit("Add to the fight")
        gm.reaches(version)
    positions = [each["position"] for each in fight.read()["combatants"]]
    assert [8, 5] not in positions and positions[2:] == [[1, 2], [2, 2]]


def test_a_sheet_that_cannot_join_is_edited_from_where_it_fails(table, visit):
    content = f"{table.path}/content/sword-world"
    ok(table.gm.request("PUT", f"{content}/power-table", content=POWER_TABLE + b"30,2,3,4,5,6,7,8,9,9,9\n"))
    sheet = IMP | {"move_m": 9, "weapons": [{"id": "axe", "kind": "melee", "accuracy": 1, "power": 30}]}
    ok(table.gm.post(f"{table.path}/library", {"ruleset": "sword-world", "sheet": sheet}))
    ok(table.gm.request("PUT", f"{content}/power-table", content=POWER_TABLE))
    fight = table.fight("sword-world", [])
    gm = visit(link(table.gm, fight))
    gm.press("Add combatants")
    gm.page.get_by_role("spinbutton", name="Imp").fill("1")
    gm.press("Add to the fight")
    gm.press("Edit Imp")
    expect(gm.page.locator("[aria-invalid]")).to_have_value("30")
    gm.shot("unfit")
    gm.page.locator("[aria-invalid]").fill("20")
    gm.submit("Save")
    gm.submit("Add to the fight")
    assert by_name(fight)["Imp"]["sheet"]["weapons"][0]["power"] == 20


def test_a_player_on_a_phone_sends_in_a_character_and_edits_it_and_the_gm_accepts(table, visit):
    seat = table.seat(name="Mika")
    fight = table.fight("elona", [])
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja", **PHONE)
    player.tab("自分のキャラ")
    player.press("インポート…")
    player.upload("ファイルを選ぶ", "mira.xml", piece("Mira", {"HP": 9, "speed": 70}).encode())
    question(player, "陣営").select_option("pc")
    player.upload("ファイルを追加", "me.png", png(250, 200, 0))
    player.sees("HP 9")
    player.shot("phone-import")
    player.submit("GM に送る")
    player.sees("承認待ち")
    gm.sees("Mika has sent in Mira.")
    gm.shot("proposal")
    gm.press("Accept")
    gm.sees("Pick where they start")
    gm.submit("Add to the fight")
    expect(player.page.locator("[data-combatant=Mira] image")).to_be_attached()
    assert by_name(fight)["Mira"]["seat"] == seat.id

    player.select("Mira")
    player.press("シートを編集")
    player.fill({"速度": 90})
    player.shot("phone-sheet")
    player.submit("GM に送る")
    gm.sees("Speed 70 → 90")
    assert by_name(fight)["Mira"]["speed"] == 70
    gm.press("Accept")
    gm.reaches(3)
    mira = by_name(fight)["Mira"]
    assert (mira["speed"], mira["seat"], bool(mira["portrait"])) == (90, seat.id, True)
    assert len(ok(table.gm.get(f"{table.path}/library"))["entries"]) == 1

    player.press("シートを編集")
    player.press("立ち絵なし")
    player.submit("GM に送る")
    gm.sees("No portrait")
    gm.press("Accept")
    gm.reaches(4)
    assert by_name(fight)["Mira"]["portrait"] is None


def test_a_fights_log_is_dropped_too(table, visit):
    log = table.gm.get(f"{duel(table, 'elona').path}/export").content
    gm = visit(link(table.gm))
    gm.sees("Test fight")
    gm.drop({"fight.jsonl": log})
    gm.sees("It becomes a fight of its own.")
    gm.submit("Import")
    assert list(by_name(fight_on(gm, table.gm))) == ["Hero", "Imp"]


def test_an_imported_ambush_joins_hidden_by_piece_or_by_side_and_its_names_reach_no_player(table, visit):
    seat = table.seat()
    fight = duel(table, "sword-world", seat)
    gm = visit(link(table.gm, fight))
    gm.reaches(1)
    names = ("Lurker", "Stalker", "Decoy")
    gm.drop({f"{name}.json": ytsheet(CRAB | {"monsterName": name}) for name in names})
    gm.page.get_by_label("Hide the whole side: Hostile").check()
    gm.page.get_by_role("region", name="Decoy.json").get_by_label("Hidden from players").uncheck()
    gm.shot("ambush")
    gm.submit("Add to the fight")

    assert [by_name(fight)[name]["hidden"] for name in names] == [True, True, False]
    told = json.dumps([fight.read("/log", seat), fight.commits(seat)])
    assert [name for name in names if name in told] == ["Decoy"]


def test_a_monster_with_parts_has_one_hp_everywhere_and_its_file_is_never_refused(table, visit, shared_data):
    gm = visit(link(table.gm))
    gm.sees("No fights yet")
    refused = []
    gm.page.on("response", lambda response: response.status == 422 and refused.append(response.url))
    hound = (shared_data / "ytsheet2/two-headed-hound.json").read_bytes()
    gm.drop({"power.csv": POWER_TABLE, "hound.json": hound})
    gm.sees("HP 115 (30 + 30 + 55)")
    gm.submit("Set up the fight")
    gm.page.locator("[data-card]", has_text="115/115").click()
    gm.sees("Total HP 115/115")
    expect(gm.field("HP (頭部A)")).to_have_value("30")
    gm.shot("parts")
    gm.press("Add combatants")
    gm.sees("HP 115 (30 + 30 + 55)")
    assert refused == []
