"""A small table's commands while another table keeps the worker busy."""

import asyncio
import json
from statistics import quantiles

from tests.bench.load import drive, request
from tests.bench.recording import record
from tests.bench.report import Row
from tests.bench.stage import commands

CROWD = 400
CLIENTS = 10
PASSES = 4


async def crowded_fight(services):
    """The token of a table of its own, and a running fight there in which listing actions is slow."""
    gm, token = await services.tables.create("Neighbour")
    sheets = [
        {
            "id": f"c{n}",
            "side": ("friendly", "hostile")[n % 2],
            "position": [n % 20, n // 20],
            "hp": 9,
            "speed": 9,
        }
        | {"weapons": [{"id": f"w{number}", "kind": "melee", "damage": "1D6"} for number in range(20)]}
        for n in range(CROWD)
    ]
    setup = {"ruleset": "elona", "name": "Crowd", "map": {"width": 200, "height": 200}, "combatants": sheets}
    fight = await services.creation.create(gm, json.dumps(setup).encode())
    await services.commands.submit(fight.id, gm, b'{"type": "StartFight"}')
    return token, fight.id


async def neighbours(backends):
    length = backends.scaled(500)
    recording = record("elona", 2 * PASSES * length + 1)
    async with backends.stage() as stage:
        token, crowded = await crowded_fight(stage.services)
        costly = [request("GET", f"/v1/fights/{crowded}/actions", token)]
        costly_ms = (await drive(stage.port, [costly * 2])).latencies_s[-1] * 1000
        small = iter(commands(await stage.install(recording, 1), recording.steps[1:]))
        latencies_s = {False: [], True: []}
        for is_busy in (False, True) * PASSES:
            lane = [next(small) for _ in range(length)]
            measuring = asyncio.ensure_future(drive(stage.port, [lane]))
            while is_busy and not measuring.done():
                await drive(stage.port, [costly] * CLIENTS)
            latencies_s[is_busy] += (await measuring).latencies_s
    alone, beside = (1000 * quantiles(latencies_s[is_busy], n=100)[-1] for is_busy in (False, True))
    what = (
        f"A small table's p99 beside {CLIENTS} clients whose requests take {costly_ms:.0f} ms, against alone"
    )
    yield Row(what, f"{beside:.1f} ms; {alone:.1f}", beside / alone, at_most=5)
