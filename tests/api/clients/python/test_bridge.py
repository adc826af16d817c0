"""The example bridge as a process of its own, between a real Ransen server and a stand-in for PlanarAlly."""

import asyncio
import os
import sys
from pathlib import Path
from urllib.parse import quote
from uuid import uuid4

import aiohttp
import pytest
import socketio

from tests.api.clients.python.planarally import GAME, StandIn
from tests.api.web.screen import DUELS
from tests.support.client import Table

BRIDGE = Path(__file__).parents[4] / "api/clients/python/examples/planarally.py"


@pytest.fixture
async def host():
    stand_in = StandIn()
    await stand_in.start()
    yield stand_in
    await stand_in.kill()


class Scene:
    """A fight, its tokens as the DM's browser handles them, and the bridge between the two."""

    def __init__(self, host, folder):
        self.host, self.folder, self.ids, self.process = host, folder, {}, None
        self.http = aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True))

    async def open_browser(self):
        await self.http.post(f"{self.host.url}/api/login", json={"username": "dm", "password": "secret"})
        self.socket = socketio.AsyncClient(http_session=self.http, reconnection=False, handle_sigint=False)
        address = f"{self.host.url}?user=dm&room={quote(self.host.campaign)}"
        await self.socket.connect(address, namespaces=[GAME], transports=["websocket"], wait_timeout=30)

    async def call(self, event, data):
        return await self.socket.call(event, data, namespace=GAME)

    async def set_up(self, table, ruleset):
        hero, imp = DUELS[ruleset]
        lurker = imp | {"id": "lurker", "name": "Lurker", "position": [9, 9], "hidden": True}
        self.fight = table.fight(ruleset, [hero | {"seat": table.seat().id}, imp | {"hp": 30}, lurker])
        await self.open_browser()
        for name in ("Hero", "Imp", "Lurker"):
            id = self.ids[name.lower()] = uuid4().hex
            tracker = {"uuid": f"{id}-hp", "shape": id, "name": "HP", "value": 0, "maxvalue": 0}
            shape = self.host.token(id, name=name, x=25, y=25, radius=25, trackers=[tracker])
            await self.call(
                "Shape.Add", {"shape": shape, "floor": "ground", "layer": "tokens", "temporary": False}
            )
        await self.start_bridge()
        await self.agree("hero", [1, 1], 900)

    async def start_bridge(self):
        gm = self.fight.gm
        arguments = [gm.server.url, self.fight.id, self.host.url, "dm", self.host.campaign]
        env = os.environ | {"RANSEN_TOKEN": gm.token, "PLANARALLY_PASSWORD": "secret"}
        self.process = await asyncio.create_subprocess_exec(
            sys.executable, BRIDGE, *arguments, env=env, cwd=self.folder
        )

    async def kill_bridge(self):
        self.process.kill()
        await self.process.wait()

    async def drag(self, who, cell, temporary=False):
        moved = {
            "uuid": self.ids[who],
            "position": {"angle": 0, "points": [[each * 50 + 25 for each in cell]]},
        }
        await self.call("Shapes.Position.Update", {"shapes": [moved], "temporary": temporary})

    async def type_hp(self, who, value):
        id = self.ids[who]
        await self.call("Shape.Options.Tracker.Update", {"uuid": f"{id}-hp", "shape": id, "value": value})

    async def token(self, who):
        shape = (await self.call("Shape.Get", self.ids[who]))["shape"]
        return [shape["x"] // 50, shape["y"] // 50], shape["trackers"][0]["value"]

    async def agree(self, who, cell, hp=None):
        """Waits until both sides have these values. With no `hp`, the tracker must be untouched."""
        for _ in range(600):
            (combatant,) = [each for each in self.fight.read()["combatants"] if each["id"] == who]
            sides = await self.token(who), (combatant["position"], hp and combatant["hp"])
            if sides == ((cell, hp or 0), (cell, hp)):
                return
            await asyncio.sleep(0.1)
        raise AssertionError(sides)

    def wound(self, hp):
        self.fight.do("ChangeHp", combatant="hero", difference=-hp, reason="A trap")


@pytest.fixture
async def scene(host, tmp_path):
    made = Scene(host, tmp_path)
    yield made
    await made.kill_bridge()
    await made.socket.disconnect()
    await made.http.close()


@pytest.mark.parametrize("ruleset", DUELS)
async def test_tokens_and_hp_agree_both_ways_and_an_illegal_move_goes_back(table, scene, ruleset):
    await scene.set_up(table, ruleset)
    fight = scene.fight
    await scene.agree("imp", [5, 1])
    await scene.drag("imp", [7, 7])
    await scene.agree("imp", [7, 7])
    fight.do("SetStartingCells", cells=[[0, 1]])
    await scene.drag("hero", [0, 1])
    await scene.agree("hero", [0, 1], 900)
    await scene.drag("hero", [6, 6])
    await scene.agree("hero", [0, 1], 900)

    fight.do("StartFight")
    while "hero" not in (awaited := [each["combatant"] for each in fight.read()["awaiting"]]):
        fight.do("EndTurn", actor=awaited[0])
    before = fight.read()["version"]
    await scene.drag("hero", [0, 3], temporary=True)
    for cell in ([1, 1], [2, 1]):
        await scene.drag("hero", cell)
        await scene.agree("hero", cell, 900)
    for illegal in ([7, 7], [-4, 40]):
        await scene.drag("hero", illegal)
        await scene.agree("hero", [2, 1], 900)
    await scene.type_hp("hero", 9999)
    await scene.agree("hero", [2, 1], 900)
    await scene.type_hp("hero", 890)
    await scene.agree("hero", [2, 1], 890)
    scene.wound(5)
    await scene.agree("hero", [2, 1], 885)

    assert await scene.token("lurker") == ([0, 0], 0)
    fight.do("Reveal", combatant="lurker", sheet=True)
    await scene.agree("lurker", [9, 9], 1)
    sent = [commit["command"]["type"] for commit in fight.commits()[before:]]
    assert sent == ["Move", "Move", "ChangeHp", "ChangeHp", "Reveal"]


async def test_killing_any_of_the_three_loses_nothing(start_server, scene, host):
    server = start_server()
    await scene.set_up(Table(server), "sword-world")
    await scene.agree("imp", [5, 1])

    await scene.kill_bridge()
    await scene.type_hp("hero", 890)
    scene.wound(5)
    await scene.start_bridge()
    await scene.agree("hero", [1, 1], 885)

    server.kill()
    await scene.type_hp("hero", 880)
    await scene.drag("imp", [6, 6])
    await asyncio.to_thread(server.start)
    await scene.agree("hero", [1, 1], 880)
    await scene.agree("imp", [6, 6])

    await scene.socket.disconnect()
    await host.kill()
    scene.wound(7)
    await host.start()
    await scene.open_browser()
    await scene.agree("hero", [1, 1], 873)
    assert [commit["command"]["type"] for commit in scene.fight.commits()].count("ChangeHp") == 4
