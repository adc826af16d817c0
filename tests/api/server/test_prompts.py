"""An open prompt is stored state: it outlives a crash, and has one outcome."""

import asyncio
import json
from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from ransen.api.wiring import open_services
from ransen.domain.kernel.base.refusal import Refusal
from ransen.infra.settings import Settings
from ransen.services.assembly import Services
from ransen.services.base.ids import hash_token
from tests.api.server.sheets import evade_prompt, hp_of, problem
from tests.support.client import Table, ok
from tests.support.server import wait_until


def decline(prompt):
    return {"type": "Decline", "actor": "hero", "prompt": prompt["id"]}


def endings(fight):
    events = [event for commit in fight.commits() for event in commit["events"]]
    return [event["ending"] for event in events if event["type"] == "PromptClosed"]


def test_a_killed_server_restarts_with_its_prompt_and_every_acknowledged_command(twin):
    table = Table(twin)
    owner = table.seat()
    fight, prompt = evade_prompt(table, owner)
    view, commits, hp = fight.read(), fight.commits(), hp_of(fight, "hero")
    twin.restart()
    assert (fight.read(), fight.commits()) == (view, commits)
    assert problem(fight.send(decline(prompt), by=table.seat())) == (403, "forbidden")
    assert hp_of(fight, "hero") == hp
    ok(fight.send(decline(prompt), by=owner))
    assert hp - hp_of(fight, "hero") in (3, 4)


def test_a_prompt_expires_once_though_the_node_that_opened_it_is_killed(twin):
    table = Table(twin)
    fight, _ = evade_prompt(table, table.seat(), options={"prompt_deadline_s": 1})
    twin.restart()
    wait_until(lambda: fight.read()["prompt"] is None)
    assert endings(fight) == ["expired"]
    assert fight.commits()[-1]["by"]["role"] == "server"


class HeldAppends:
    """A node's store of fights, whose appends wait until the test lets them through."""

    def __init__(self, store):
        self._store = store
        self.offered, self.released = asyncio.Event(), asyncio.Event()

    def __getattr__(self, name):
        return getattr(self._store, name)

    async def append(self, append):
        self.offered.set()
        await self.released.wait()
        return await self._store.append(append)


@pytest.mark.parametrize("winner", ["declined", "expired"])
async def test_an_answer_and_an_expiry_decided_on_one_version_give_one_outcome(start_server, winner):
    server = start_server()
    table = Table(server)
    owner = table.seat()
    fight, prompt = evade_prompt(table, owner, options={"prompt_deadline_s": 3600})
    settings = Settings(database_url=server.database_url)
    overdue = datetime.fromisoformat(prompt["deadline"]) + timedelta(seconds=1)
    async with open_services(settings) as real:
        stores = {ending: HeldAppends(real.ports.fights) for ending in ("declined", "expired")}
        answering = Services(replace(real.ports, fights=stores["declined"]), settings)
        sweeping = Services(replace(real.ports, fights=stores["expired"], clock=lambda: overdue), settings)
        seat = await real.auth.confirm(hash_token(owner.token))
        answer = answering.commands.submit(fight.id, seat, json.dumps(decline(prompt)).encode())
        racers = {
            "declined": asyncio.create_task(answer),
            "expired": asyncio.create_task(sweeping.expiry.expire_overdue()),
        }
        for store in stores.values():
            await store.offered.wait()
        for ending in sorted(racers, key=lambda ending: ending != winner):
            stores[ending].released.set()
            await asyncio.wait([racers[ending]])
    assert endings(fight) == [winner]
    assert racers["expired"].exception() is None
    assert isinstance(racers["declined"].exception(), Refusal) == (winner == "expired")


async def test_a_busy_fight_does_not_delay_the_deadline_of_another(start_server):
    server = start_server()
    tables = Table(server), Table(server)
    options = {"prompt_deadline_s": 3600}
    (busy, _), (calm, prompt) = (evade_prompt(each, each.seat(), options=options) for each in tables)
    settings = Settings(database_url=server.database_url)
    overdue = datetime.fromisoformat(prompt["deadline"]) + timedelta(seconds=1)
    async with open_services(settings) as real:
        sweeping = Services(replace(real.ports, clock=lambda: overdue), settings)
        queue = sweeping.commands.fight_queue
        await queue.enter(busy.id)
        sweep = asyncio.create_task(sweeping.expiry.expire_overdue())
        await asyncio.to_thread(wait_until, lambda: endings(calm) == ["expired"])
        assert endings(busy) == []
        queue.leave(busy.id)
        await sweep
        await sweeping.expiry.expire_overdue()
    assert endings(busy) == ["expired"]
