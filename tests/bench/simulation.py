"""The simulator on two cores against one, and a small table's commands while another table simulates."""

import asyncio
import json
from statistics import median, quantiles
from time import perf_counter

import aiohttp

import ransen
from ransen.domain.rulesets import RULESETS
from tests.bench.load import drive
from tests.bench.recording import record
from tests.bench.report import Row
from tests.bench.stage import commands

PASSES = 3
ALONE_S = 5


def runs_per_second(fight, runs, workers):
    """Starting the workers is counted."""
    began = perf_counter()
    fight.simulate(runs=runs, seed=1, workers=workers)
    return runs / (perf_counter() - began)


async def simulation(backends):
    for ruleset in RULESETS.values():
        fight = ransen.Fight(json.loads(ruleset.demo.creation))
        fight.simulate(runs=30, seed=1)  # Tactics learn the sheets once. Forked workers inherit that.
        runs = max(10, int(runs_per_second(fight, 30, 1) * ALONE_S * backends.scale))
        rates = [[runs_per_second(fight, runs, workers) for workers in (1, 2)] for _ in range(PASSES)]
        one, two = map(median, zip(*rates, strict=True))
        what = f"Simulated {ruleset.id} demo fights on two cores, against one"
        yield Row(what, f"{two:,.0f}/s; {one:,.0f}/s", two / one, at_least=1.8)


async def beside_a_simulation(backends):
    length = backends.scaled(500)
    recording = record("elona", 2 * PASSES * length + 1)
    async with backends.stage() as stage:
        gm, token = await stage.services.tables.create("Neighbour")
        fight = await stage.services.creation.create(gm, RULESETS["sword-world"].demo.creation)
        url = f"http://127.0.0.1:{stage.port}/v1/fights/{fight.id}/simulations"
        small = iter(commands(await stage.install(recording, 1), recording.steps[1:]))
        latencies_s = {False: [], True: []}
        async with aiohttp.ClientSession(
            headers={"Authorization": f"Bearer {token}"}, raise_for_status=True
        ) as http:
            for is_busy in (False, True) * PASSES:
                if is_busy:
                    job = await (await http.post(url, json={"runs": 1_000_000})).json()
                    while not (await (await http.get(f"{url}/{job['id']}")).json())["done"]:
                        await asyncio.sleep(0.1)
                latencies_s[is_busy] += (
                    await drive(stage.port, [[next(small) for _ in range(length)]])
                ).latencies_s
                if is_busy:
                    await http.delete(f"{url}/{job['id']}")
                    await asyncio.sleep(1)
    alone, beside = (1000 * quantiles(latencies_s[is_busy], n=100)[-1] for is_busy in (False, True))
    what = "A small table's p99 while another table simulates on every core, against alone"
    yield Row(what, f"{beside:.1f} ms; {alone:.1f}", beside / alone, at_most=5)
