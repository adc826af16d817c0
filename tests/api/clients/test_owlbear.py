"""The extension, on the real SDK, under a stand-in for Owlbear Rodeo that a GM and a player share."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.api.web import party
from tests.support.client import Fight, ok
from tests.support.sample_fights import awaited, duel
from tests.support.server import wait_until

HERO, FOE = "<img src=x onerror=alert(1)>", "Crab"


class Room:
    def __init__(self, page, table, ruleset, **fields):
        self.page, self.table, self.seat = page, table, table.seat()
        creation = duel(ruleset) | fields
        hero, foe = creation["combatants"]
        hero |= {
            "id": "hero",
            "name": HERO,
            "seat": self.seat.id,
            "hp": 200,
            "max_hp": 200,
            "reactions": "ask",
        }
        foe |= {"id": "foe", "name": FOE, "hp": 200, "max_hp": 200}
        if "speed" in hero:  # Elona: few turns to a round, and blows that land
            hero |= {"speed": 5, "dv": 0, "feats": ["evade"]}
            foe |= {"speed": 5, "weapons": [{"id": "claw", "damage": "1D2", "hit": 100}]}
        creation["combatants"].append(foe | {"id": "zqx", "name": "Zqx", "position": [7, 5], "hidden": True})
        self.fight = Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)
        page.add_script_tag(path=Path(__file__).with_name("owlbear_host.js"))
        # Two names for the one server give the two users a storage each.
        self.gm = self.join("gm", table.server.url, table.gm.token)
        other_name = table.server.url.replace("127.0.0.1", "localhost")
        self.player = self.join("player", other_name, f"{table.server.url}/#token={self.seat.token}&fight=x")

    def host(self, function, *arguments):
        return self.page.evaluate(f"(given) => host.{function}(...given)", list(arguments))

    def join(self, user, url, invitation):
        self.host("join", user, f"{url}/clients/owlbear/manifest.json")
        panel = self.page.frame_locator(f"[name={user}]")
        panel.get_by_label("invitation").fill(invitation)
        panel.get_by_role("button", name="Connect").click()
        return panel

    def set_up(self):
        self.gm.get_by_label("Fight").select_option(label="Duel")
        self.host("addItem", "knight", "CHARACTER", 0, 0)
        self.host("addItem", FOE, "CHARACTER", 0, 0)
        self.gm.get_by_role("button", name="Link tokens by name").click()
        self.page.evaluate("host.users.gm.selection = ['knight']")
        self.gm.get_by_role("button", name="Link selected token").first.click()
        self.expect_at("knight", 1, 1)
        self.expect_at(FOE, 4, 1)

    def expect_at(self, token, x, y):
        self.page.wait_for_function(
            "([id, at]) => String(host.cellOf(id)) === String(at)", arg=[token, [x, y]]
        )

    def does(self, action):
        """Waits until both panels show the commit that the action makes."""
        version = self.fight.read()["version"]
        action()
        for panel in (self.gm, self.player):
            expect(panel.locator("main")).to_have_attribute("data-version", str(version + 1))

    def click(self, panel, command):
        self.does(panel.locator(f"[data-command={command}] button").first.click)

    def drawn(self, user):
        return self.page.evaluate("(user) => host.users[user].local.map(({ name }) => name)", user)

    def wait_for_notification(self, user, words):
        wait_until(
            lambda: any(to == user and words in text for to, text in self.page.evaluate("host.notifications"))
        )

    def position(self, id):
        return next(each["position"] for each in self.fight.read()["combatants"] if each["id"] == id)


def play(room, until):
    """The hero is dragged up to the foe, and they trade blows. `until` gets the types of command so far."""
    fight, sent = room.fight, []
    room.does(room.gm.get_by_role("button", name="Start the fight").click)
    while (view := fight.read())["round"] < 2 or not until(sent):
        actor = awaited(view)[0]
        panel = room.player if actor == "hero" else room.gm
        offered = [each["command"]["type"] for each in fight.read("/actions", actor=actor)["actions"]]
        if view["prompt"]:
            expect(panel.get_by_role("alertdialog")).to_be_visible()
            offered = view["prompt"]["options"]
        else:
            panel.get_by_label("Who acts").select_option(actor)
            expect(panel.locator(f"[data-actor={actor}]")).to_be_visible()
        if actor == "hero" and room.position("hero") == [1, 1] and "Move" in offered:
            room.does(lambda: room.host("drag", "player", "knight", 3, 1))
            continue
        may_attack = actor != "zqx" and room.position("hero") == [3, 1]
        wanted = ["Evade", "Decline", "BeginTurn", *["DeclareAttack"] * may_attack, "EndTurn"]
        sent.append(next(command for command in wanted if command in offered))
        room.click(panel, sent[-1])
    room.expect_at("knight", 3, 1)


def test_a_round_of_sword_world_draws_its_melee_area_and_shares_no_secret(foreign_page, table):
    room = Room(foreign_page, table, "sword-world")
    room.set_up()
    play(room, until=lambda sent: "DeclareAttack" in sent)

    expect(room.player.get_by_role("list", name="Turn order")).to_contain_text(HERO)
    expect(room.player.get_by_role("list", name="Combatants")).to_contain_text("HP ")
    expect(room.player.locator("body")).not_to_contain_text("Zqx")
    wait_until(lambda: room.drawn("player") == ["Edge of the map", "Melee area"])
    wait_until(lambda: room.drawn("gm") == ["Edge of the map", "Hidden", "Melee area"])
    (area,) = room.fight.read()["melee_areas"]

    def shaded_cells():
        squares = foreign_page.evaluate("host.users.player.local.at(-1)?.commands ?? []")[::5]
        return [[x / 150, y / 150] for _, x, y in squares]

    wait_until(lambda: shaded_cells() == area["cells"])
    told_to_host = json.dumps(foreign_page.evaluate("host.received"))
    assert table.gm.token not in told_to_host and room.seat.token not in told_to_host
    assert "zqx" not in json.dumps(foreign_page.evaluate("host.scene")).lower()


def test_a_round_of_elona_puts_the_evade_prompt_to_the_player(foreign_page, table):
    room = Room(foreign_page, table, "elona")
    room.set_up()
    play(room, until=lambda sent: "Evade" in sent)
    assert [each["by"]["seat"] for each in room.fight.commits() if each["command"]["type"] == "Evade"] == [
        room.seat.id
    ]
    room.wait_for_notification("player", HERO)


def test_a_player_declares_a_feat_at_a_part_keeps_count_and_is_reminded(foreign_page, table):
    ok(table.gm.put(f"{table.path}/content/sword-world", party.CONTENT))
    room = Room(foreign_page, table, "sword-world", combatants=[dict(party.HERO), dict(party.DRAKE)])
    room.gm.get_by_label("Fight").select_option(label="Duel")
    room.does(room.gm.get_by_role("button", name="Start the fight").click)

    room.player.locator(".kit > summary").click()
    room.does(room.player.get_by_role("button", name="One less: card-1").click)
    attack = room.player.locator("[data-command=DeclareAttack]")
    attack.get_by_role("button", name="Options").click()
    attack.get_by_role("button", name="Heavy Blow").click()
    attack.locator("[data-part=wing]").click()
    expect(attack.locator(".odds")).to_contain_text("Crab (Part 2)")
    room.click(room.player, "DeclareAttack")

    counted, attacked = (each["command"] for each in room.fight.commits()[-2:])
    assert (counted["resource"], attacked["feats"], attacked["part"]) == ("item:card-1", ["heavy"], "wing")
    room.wait_for_notification("player", "Speak the oath.")


def test_a_refused_drag_is_moved_back_and_a_revoked_token_signs_out(foreign_page, table):
    room = Room(foreign_page, table, "sword-world")
    room.set_up()
    room.does(lambda: room.host("drag", "gm", "knight", 2, 2))  # Before the start, the GM places anyone.
    assert room.position("hero") == [2, 2]

    room.host("drag", "player", "knight", 0, 0)
    expect(room.player.get_by_role("alert")).to_contain_text("GM")
    room.expect_at("knight", 2, 2)
    room.host("drag", "player", FOE, 6, 4)  # The GM's extension puts it back, and lends it no rights.
    room.expect_at(FOE, 4, 1)
    assert room.fight.read()["version"] == 2

    ok(table.gm.delete(f"{table.path}/seats/{room.seat.id}"))
    expect(room.player.get_by_label("invitation")).to_be_visible()
    room.player.get_by_label("invitation").fill("招待リンク")
    room.player.get_by_role("button", name="Connect").click()
    expect(room.player.get_by_role("alert")).to_contain_text("neither an invitation link nor a token")


def test_tokens_follow_the_fight_onto_a_map_and_the_hidden_stay_where_they_were_seen(foreign_page, table):
    room = Room(
        foreign_page, table, "sword-world", map={"width": 8, "height": 6, "walls": [[[2, 3], [2, 4]]]}
    )
    room.set_up()
    room.host("addItem", "map", "MAP", 10, 20)
    foreign_page.evaluate("host.users.gm.selection = ['map']")
    room.gm.get_by_role("button", name="Line up").click()
    room.expect_at(FOE, 14, 21)
    wall = "host.users.gm.local.find(({ name }) => name === 'Walls').commands"
    wait_until(
        lambda: [[x / 150, y / 150] for _, x, y in foreign_page.evaluate(wall)] == [[12, 24], [13, 24]]
    )

    visible = f"host.scene.items.find(({{ id }}) => id === '{FOE}').visible"
    room.does(lambda: room.fight.do("Hide", combatant="foe"))
    room.does(lambda: room.fight.do("SetPosition", combatant="foe", position=[0, 4], reason="It creeps"))
    foreign_page.wait_for_function(f"!{visible}")
    assert room.host("cellOf", FOE) == [14, 21]
    room.does(lambda: room.fight.do("Reveal", combatant="foe"))
    room.expect_at(FOE, 10, 24)
    assert foreign_page.evaluate(visible)


def test_physical_dice_are_asked_of_the_rollers_own_seat_one_roll_at_a_time(foreign_page, table):
    room = Room(foreign_page, table, "sword-world", dice="supplied")
    room.set_up()
    room.does(room.gm.get_by_role("button", name="Start the fight").click)
    faces = room.player.get_by_label("The faces")
    while room.fight.read()["prompt"] is not None:
        room.player.get_by_role("button", name="Enter the dice").click()
        faces.fill("３ ４")
        room.does(lambda: faces.press("Enter"))
    rolls = [(each["by"]["seat"], roll["faces"]) for each in room.fight.commits() for roll in each["rolls"]]
    assert rolls == [(room.seat.id, [3, 4])] * 2


def test_a_map_of_5000_walls_is_drawn_whole_and_its_tokens_are_placed(foreign_page, table):
    walls = [[[x, y], [x, y + 1]] for x in range(100) for y in range(10, 60)]
    room = Room(foreign_page, table, "sword-world", map={"width": 100, "height": 70, "walls": walls})
    room.set_up()
    drawn = foreign_page.evaluate("host.users.gm.local.filter(({ name }) => name === 'Walls')")
    assert sum(len(path["commands"]) for path in drawn) == 2 * len(walls)
    assert foreign_page.evaluate("host.notifications") == []


def test_a_rate_limited_write_is_sent_again(foreign_page, table):
    room = Room(foreign_page, table, "sword-world")
    room.set_up()
    foreign_page.evaluate("host.limits.refusedWrites = 5")
    room.fight.do("SetPosition", combatant="foe", position=[5, 3], reason="It creeps")
    room.expect_at(FOE, 5, 3)
    assert foreign_page.evaluate("[host.limits.refusedWrites, host.notifications]") == [0, []]


def test_a_large_token_stands_in_the_middle_of_its_cells_and_is_dragged_by_it(foreign_page, table):
    room = Room(foreign_page, table, "sword-world")
    room.set_up()
    sheet = next(each["sheet"] for each in room.fight.read()["combatants"] if each["id"] == "foe")
    room.does(
        lambda: room.fight.do("EditCombatant", combatant="foe", sheet=sheet | {"size": 3}, reason="Big")
    )
    room.expect_at(FOE, 5, 2)
    room.does(lambda: room.host("drag", "gm", FOE, 4, 3))
    assert room.position("foe") == [3, 2]
