"""The rarer actions and rulings, each by clicking."""

from tests.api.web.screen import DUELS, duel, link
from tests.support.client import ok


def last_command(fight):
    return fight.commits()[-1]["command"]


def begin_improvising(gm, name):
    gm.tab("GM")
    gm.page.get_by_role("tabpanel").get_by_role("button", name="Improvise").click()
    gm.field("Who acts").select_option("hero")
    gm.fill({"Name": name})
    gm.field("Needs no turn or action").check()


def play(screen, fight, command, variant=None, at=None):
    """Choose an action, its variant and a place, confirm it, and give the command that was stored."""
    version = fight.read()["version"]
    screen.reaches(version)
    screen.act(command)
    if variant:
        screen.press(variant)
    if at:
        screen.pick(*at)
    screen.press("Confirm")
    screen.reaches(version + 1)
    return last_command(fight)


def test_a_player_uses_the_rarer_actions_of_elona_and_the_gm_raises_the_dead(table, visit):
    seat = table.seat()
    hero, imp = DUELS["elona"]
    pack = [{"item": item} for item in ("warding_scroll", "torch", "pelt")]
    cap = {"id": "cap", "name": "Cap", "slot": "head"}
    hero = hero | {"seat": seat.id, "speed": 200, "pack": pack, "armour": [cap]}
    fight = table.fight("elona", [hero, imp | {"hp": 900, "position": [2, 1], "conditions": ["poison"]}])
    fight.do("PlaceItem", stack={"item": "coin"}, position=[1, 1], reason="Dropped")
    fight.do("StartFight")
    player = visit(link(seat, fight))
    assert play(player, fight, "PickUp")["item"] == "coin"
    assert play(player, fight, "ReadScroll", at=(2, 1))["targets"] == ["imp"]
    assert play(player, fight, "ThrowItem", "Pelt")["item"] == "pelt"
    assert play(player, fight, "LightTorch")["item"] == "torch"
    assert play(player, fight, "ChangeEquipment", "Cap · Take off")["remove"] == "cap"
    assert play(player, fight, "Tackle")["target"] == "imp"
    fight.do("SetState", combatant="imp", state="dead", reason="Crushed")
    assert play(player, fight, "Loot")["targets"] == ["imp"]

    gm = visit(link(table.gm, fight))
    gm.select("imp")
    gm.press("Other rulings…")
    gm.press("Crawl up")
    gm.submit("Apply")
    assert fight.read()["combatants"][1]["state"] == "active"


def test_a_player_casts_over_an_area_loots_and_uses_an_item_in_sword_world(table, visit):
    seat = table.seat()
    hero, imp = DUELS["sword-world"]
    caster = {"seat": seat.id, "initiative": 30, "mp": 9, "spells": ["reed-mantle"]}
    fight = table.fight("sword-world", [hero | caster | {"pack": [{"item": "nettle-salve"}]}, imp])
    fight.do("StartFight")
    player = visit(link(seat, fight))
    assert play(player, fight, "CastSpell", at=(2, 2))["at"] == [2, 2]
    fight.do("SetState", combatant="imp", state="dead", reason="Crushed")
    assert play(player, fight, "Loot")["targets"] == ["imp"]
    assert play(player, fight, "UseItem")["targets"] == ["hero"]


def test_a_player_gives_up_a_long_spell_out_of_turn(table, visit):
    seat = table.seat()
    hero, imp = DUELS["elona"]
    fight = table.fight(
        "elona", [hero | {"seat": seat.id, "speed": 40, "mp": 8, "spells": ["falling_star"]}, imp]
    )
    fight.do("StartFight")
    fight.do("CastSpell", actor="hero", spell="falling_star", at=[9, 9])
    assert fight.read()["turn"]["actors"] == ["imp"]
    player = visit(link(seat, fight))
    player.select("hero")
    player.page.locator(".sheet").get_by_role("button", name="Cancel").click()
    player.reaches(4)
    assert last_command(fight)["type"] == "CancelAction"


def test_an_improvised_action_is_aimed_on_the_board_and_kept_as_content(table, visit):
    fight = duel(table, "elona")
    gm = visit(link(table.gm, fight))
    begin_improvising(gm, "Falling rocks")
    gm.pick(5, 1)
    gm.field("Save as the table's content").check()
    gm.submit("Apply")
    assert fight.commits()[1]["command"]["targets"] == ["imp"]
    kept = ok(table.gm.get(f"{table.path}/content/elona"))["abilities"]
    assert ([each["name"] for each in kept], last_command(fight)["type"]) == (
        ["Falling rocks"],
        "LoadContent",
    )

    begin_improvising(gm, "Falling rocks")
    gm.page.get_by_role("dialog").get_by_label("Radius").fill("1")
    gm.pick(4, 2)
    gm.field("Save as the table's content").check()
    gm.press("Apply")
    gm.sees("Another entry has the ID falling-rocks.")
    gm.field("Save as the table's content").uncheck()
    gm.submit("Apply")
    assert last_command(fight)["at"] == [4, 2]


def test_a_melee_area_is_drawn_redrawn_and_dissolved_on_the_board(table, visit):
    fight = duel(table, "sword-world", dice="supplied")
    fight.do("StartFight", skip_lore=["hero"], faces=[6, 5])
    gm = visit(link(table.gm, fight))
    gm.tab("GM")
    open_form = gm.page.get_by_role("button", name="melee area").click
    row = [[x, 1] for x in range(1, 6)]

    open_form()
    gm.drag((1.5, 1.5), (5.5, 1.5))
    gm.pick(3, 2)
    gm.submit("Apply")
    assert sorted(fight.read()["melee_areas"][0]["cells"]) == sorted([*row, [3, 2]])

    gm.reaches(3)
    open_form()
    gm.press("Area 1")
    gm.pick(3, 2)
    gm.submit("Apply")
    assert [sorted(area["cells"]) for area in fight.read()["melee_areas"]] == [row]

    open_form()
    gm.press("Area 1")
    gm.press("Dissolve it")
    gm.submit("Apply")
    assert fight.read()["melee_areas"] == []
