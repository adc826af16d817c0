"""Memory, and the cache, with many open fights."""

import re
from random import Random
from statistics import median

from ransen.domain.rulesets import RULESETS
from tests.bench.load import drive
from tests.bench.recording import record
from tests.bench.report import Row
from tests.bench.stage import commands
from tests.support.client import Seat

PLAYED_COMMITS = 60
SOAK_ROUNDS = 40
CONNECTIONS = 64


def lookups(server):
    text = Seat(server, server.admin_token).get("/metrics").text
    return {name: float(count) for name, count in re.findall(r'lookups_total{result="(\w+)"} (\S+)', text)}


async def memory(backends):
    """Commands go to fights at random, which is the worst case for a cache."""
    count, chance = backends.scaled(10_000), Random(0)
    recordings = [record(ruleset_id, PLAYED_COMMITS + 3 * SOAK_ROUNDS) for ruleset_id in RULESETS]
    async with backends.stage() as stage:
        scripts = []
        for number in range(count):
            recording = recordings[number % len(recordings)]
            fight_id = await stage.install(recording, PLAYED_COMMITS)
            scripts.append((fight_id, iter(recording.steps[PLAYED_COMMITS:])))

        def lane(chosen):
            return [commands(fight_id, [next(steps)])[0] for fight_id, steps in chosen]

        cold = await drive(stage.port, [lane(scripts[:200])])
        warm = await drive(stage.port, [lane(scripts[:200])])
        shares = [scripts[start::CONNECTIONS] for start in range(CONNECTIONS)]
        await drive(stage.port, [lane(share) for share in shares])
        before, resident, rates = lookups(stage.server), [], []
        for _ in range(SOAK_ROUNDS):
            run = await drive(stage.port, [lane(chance.choices(share, k=len(share))) for share in shares])
            resident.append(stage.resident_mib())
            rates.append(run.per_second)
        misses = lookups(stage.server)["miss"] - before["miss"]
    quarters = resident[SOAK_ROUNDS // 4 - 1 :: SOAK_ROUNDS // 4]
    sizes = ", ".join(f"{mib:.0f}" for mib in quarters)
    soak = f"{sizes} MiB after each quarter of {count * SOAK_ROUNDS:,} commands"
    megabytes = max(resident) * 2**20 / 1e6
    yield Row(
        f"Memory with {count:,} open fights of {PLAYED_COMMITS} commits",
        soak,
        megabytes,
        at_most=500,
        unit=" MB",
    )
    yield Row(
        "Memory at the soak's end against three quarters in", "", quarters[3] / quarters[2], at_most=1.02
    )
    cache = f"{1 - misses / (count * SOAK_ROUNDS):.0%} hits at {median(rates):,.0f} commands/s"
    yield Row(
        "The cache in that soak",
        f"{cache}; a cold command {cold.median_ms:.2f} ms, a warm one {warm.median_ms:.2f}",
    )
