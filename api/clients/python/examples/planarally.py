"""Keeps a PlanarAlly campaign's tokens and HP in step with a Ransen fight, both ways.

    RANSEN_TOKEN=... PLANARALLY_PASSWORD=... python planarally.py RANSEN_URL FIGHT PLANARALLY_URL DM CAMPAIGN

Messages from either side only wake the bridge. It then compares each token with what both sides last agreed
on: what differs on the tabletop is sent to the fight as a command, and then the fight's values are written
back. A file holds what was agreed and what is under way, so any of the three programs may be killed.
"""

import asyncio
import json
import logging
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote
from uuid import uuid4

import aiohttp
import socketio

from ransen_client import AsyncRansen, Problem
from ransen_client.shapes import Combatant, View

log = logging.getLogger("bridge")
Shape = dict[str, Any]

GAME = "/planarally"
CELL_PX = 50
EDITS = {"Shapes.Position.Update", *(f"Shape.Options.Tracker.{verb}" for verb in ("Update", "Create"))}
NEW_SHAPES = {"Shape.Add", "Shapes.Remove", "Shape.Options.Name.Set", "Location.Change.Start"}
REASON = "Changed in PlanarAlly"


def offset_px(shape: Shape, combatant: Combatant) -> float:
    """A round token is placed by its centre, and any other by its top left corner."""
    return combatant["size"] * CELL_PX / 2 if "radius" in shape else 0


def hp_tracker(shape: Shape) -> dict[str, Any] | None:
    return next((each for each in shape["trackers"] if each["name"].strip().upper() == "HP"), None)


class Bridge:
    def __init__(self, ransen: AsyncRansen, fight: str, journal: Path) -> None:
        self.ransen, self.fight, self.journal = ransen, ransen.fight(fight), journal
        # `agreed` and `writing` hold values by "SHAPE cell" and "SHAPE hp". `sending` is a command.
        self.state: dict[str, Any] = {"agreed": {}, "writing": {}, "sending": None}
        if journal.exists():
            self.state = json.loads(journal.read_text())
        self.woken = asyncio.Event()
        self.names: dict[str, str] | None = None

    def save(self) -> None:
        self.journal.with_suffix(".new").write_text(json.dumps(self.state))
        self.journal.with_suffix(".new").replace(self.journal)

    async def run(self, url: str, user: str, password: str, campaign: str) -> None:
        while True:
            try:
                await self.connect(url, user, password, campaign)
            except* (socketio.exceptions.SocketIOError, aiohttp.ClientConnectionError, Problem) as failures:
                cause = failures.exceptions[0]
                if isinstance(cause, Problem) and cause.status in (401, 403, 404):
                    sys.exit(cause.detail)
                log.warning("Connecting again after %r", cause)
            await asyncio.sleep(1)

    async def connect(self, url: str, user: str, password: str, campaign: str) -> None:
        # Without `unsafe`, aiohttp keeps no cookie of a host that is given by its IP address.
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
            if (
                await http.post(f"{url}/api/login", json={"username": user, "password": password})
            ).status == 401:
                sys.exit("PlanarAlly refused the name or the password.")
            self.socket = socketio.AsyncClient(http_session=http, reconnection=False, handle_sigint=False)
            self.socket.on("*", self.hear, GAME)
            self.socket.on("disconnect", lambda *_: self.woken.set(), GAME)
            address = f"{url}?user={quote(user, safe='')}&room={quote(campaign, safe='')}"
            self.names = None
            try:
                await self.socket.connect(
                    address, namespaces=[GAME], transports=["websocket"], wait_timeout=10
                )
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self.follow(await self.fight.view()))
                    while True:
                        self.woken.clear()
                        await self.reconcile()
                        await self.woken.wait()
                        await asyncio.sleep(0.1)  # A drag is a stream of messages.
            finally:
                await self.socket.disconnect()

    async def follow(self, since: View) -> None:
        async for _ in self.fight.follow(after=since):
            self.woken.set()

    async def hear(self, event: str, data: Any = None) -> None:
        if event == "Board.Floor.Set" and self.names is not None:
            self.names |= {each["uuid"]: each["name"] for layer in data["layers"] for each in layer["shapes"]}
        if event in NEW_SHAPES:
            self.names = None
        if event in EDITS | NEW_SHAPES:
            self.woken.set()

    async def call(self, event: str, data: Any = None) -> Any:
        """Returns once PlanarAlly has handled the event."""
        return await self.socket.call(event, data, namespace=GAME, timeout=10)

    def shape_of(self, combatant: Combatant, view: View) -> str | None:
        """The shape whose id is the combatant's `external_id`, or else the only one that has its name."""
        names, name = self.names or {}, combatant["name"]
        if combatant["external_id"] in names:
            return combatant["external_id"]
        found = [id for id in names if names[id] == name]
        namesakes = [each for each in view["combatants"] if each["name"] == name]
        return found[0] if len(found) == len(namesakes) == 1 else None

    async def reconcile(self) -> None:
        await self.send()
        if self.names is None:
            self.names = {}
            await self.call("Location.Load")
        view = await self.fight.view()
        # PlanarAlly sends every move and tracker change to every player, so secrets are not mirrored.
        shown = [each for each in view["combatants"] if not each["hidden"]]
        for combatant in shown:
            if id := self.shape_of(combatant, view):
                shape = (await self.call("Shape.Get", id))["shape"]
                if await self.mirror_cell(shape, combatant, view) or await self.mirror_hp(shape, combatant):
                    # A command was sent, so both sides are read afresh before anything is written back.
                    self.woken.set()
                    return

    async def mirror_cell(self, shape: Shape, combatant: Combatant, view: View) -> bool:
        id, offset, topic = combatant["id"], offset_px(shape, combatant), f"{shape['uuid']} cell"
        cell = [round((shape[axis] - offset) / CELL_PX) for axis in "xy"]
        if self.is_edited(topic, cell):
            # PlanarAlly does not say who dragged, so a drag has the rights of the combatant's own seat.
            command = {"type": "Move", "actor": id, "to": cell, "end_turn": False}
            if view["status"] == "setup" and combatant["seat"]:
                command = {"type": "Place", "actor": id, "to": cell}
            elif view["status"] == "setup":
                command = {"type": "SetPosition", "combatant": id, "position": cell, "reason": REASON}
            return await self.take_edit(topic, cell, command, combatant["seat"])
        point = [each * CELL_PX + offset for each in combatant["position"]]
        moved = {"uuid": shape["uuid"], "position": {"angle": shape["angle"], "points": [point]}}
        update = {"shapes": [moved], "temporary": False}
        await self.write(
            topic, combatant["position"], cell != combatant["position"], "Shapes.Position.Update", update
        )
        return False

    async def mirror_hp(self, shape: Shape, combatant: Combatant) -> bool:
        if not (tracker := hp_tracker(shape)) or not combatant["known"]:
            return False
        topic = f"{tracker['uuid']} hp"
        if self.is_edited(topic, tracker["value"]):
            # By difference, so that a wound taken in the fight meanwhile still counts.
            change = {
                "combatant": combatant["id"],
                "difference": tracker["value"] - self.state["agreed"][topic],
            }
            return await self.take_edit(
                topic, tracker["value"], {"type": "ChangeHp", "reason": REASON} | change
            )
        wanted = {"value": combatant["hp"], "maxvalue": combatant["max_hp"]}
        update = wanted | {"uuid": tracker["uuid"], "shape": shape["uuid"]}
        await self.write(
            topic, combatant["hp"], tracker | wanted != tracker, "Shape.Options.Tracker.Update", update
        )
        return False

    def is_edited(self, topic: str, value: Any) -> bool:
        """A token seen for the first time is not edited: it takes the fight's values."""
        if topic in self.state["writing"]:
            # A write was cut short. Unless the old value still stands, it had arrived.
            written = self.state["writing"].pop(topic)
            if topic in self.state["agreed"] and self.state["agreed"][topic] != value:
                self.state["agreed"][topic] = written
            self.save()
        return bool(self.state["agreed"].get(topic, value) != value)

    async def take_edit(
        self, topic: str, value: Any, command: dict[str, Any], seat: str | None = None
    ) -> bool:
        self.state["agreed"][topic] = value
        self.state["sending"] = {"command": command, "seat": seat, "key": uuid4().hex}
        self.save()
        await self.send()
        return True

    async def send(self) -> None:
        """Its key is in the journal, so the command takes effect once however often this is cut short."""
        if sending := self.state["sending"]:
            try:
                fight = self.ransen.as_seat(sending["seat"]).fight(self.fight.id)
                await fight.send(sending["command"], key=sending["key"])
            except Problem as problem:
                if problem.transient or problem.status == 401:
                    raise
                if problem.code != "no_change":
                    log.warning("Refused: %s", problem.detail)
            self.state["sending"] = None
            self.save()

    async def write(self, topic: str, value: Any, differs: bool, event: str, update: Any) -> None:
        if differs:
            self.state["writing"][topic] = value
            self.save()
            await self.call(event, update)
            del self.state["writing"][topic]
        if differs or self.state["agreed"].get(topic) != value:
            self.state["agreed"][topic] = value
            self.save()


async def main(ransen_url: str, fight: str, url: str, user: str, campaign: str) -> None:
    async with AsyncRansen(ransen_url, os.environ["RANSEN_TOKEN"]) as ransen:
        if (await ransen.me())["role"] != "gm":
            sys.exit("RANSEN_TOKEN must be a GM's.")
        bridge = Bridge(ransen, fight, Path(f"bridge-{fight}.json"))
        await bridge.run(url.rstrip("/"), user, os.environ["PLANARALLY_PASSWORD"], campaign)


if __name__ == "__main__":
    if len(sys.argv) != 6 or not {"RANSEN_TOKEN", "PLANARALLY_PASSWORD"} <= set(os.environ):
        sys.exit(__doc__)
    logging.basicConfig(format="%(message)s")
    asyncio.run(main(*sys.argv[1:]))
