"""Memory with many open fights, and the time and memory of very long logs."""

import re
import subprocess
import threading
import time
from contextlib import suppress
from random import Random
from statistics import median

import psutil

from domain.rulesets import RULESETS
from tests.bench.load import drive
from tests.bench.recording import GM, record
from tests.bench.report import Row
from tests.bench.stage import TABLE, commands, resident_mib
from tests.support.client import Seat
from tests.support.server import RANSEN

PLAYED_COMMITS = 60
SOAK_ROUNDS = 8
CONNECTIONS = 64


def lookups(server):
    text = Seat(server, server.admin_token).get("/metrics").text
    return {name: float(count) for name, count in re.findall(r'lookups_total{result="(\w+)"} (\S+)', text)}


async def memory(backends):
    """Commands go to fights at random, which is the worst case for a cache."""
    count, chance = backends.scaled(10_000), Random(0)
    recordings = [record(ruleset_id, PLAYED_COMMITS + 5 * SOAK_ROUNDS) for ruleset_id in RULESETS]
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
    soak = f"after each {count:,} commands: {', '.join(f'{mib:.0f}' for mib in resident)} MiB"
    megabytes = max(resident) * 2**20 / 1e6
    yield Row(
        f"Memory with {count:,} open fights of {PLAYED_COMMITS} commits",
        soak,
        megabytes,
        at_most=500,
        unit=" MB",
    )
    cache = f"{1 - misses / (count * SOAK_ROUNDS):.0%} hits at {median(rates):,.0f} commands/s"
    yield Row(
        "The cache in that soak",
        f"{cache}; a cold command {cold.median_ms:.2f} ms, a warm one {warm.median_ms:.2f}",
    )


class Watch:
    """The time that a block takes, and the most memory that `process` has meanwhile."""

    def __init__(self, process):
        self.process, self.peak_mib, self.done = process, 0, threading.Event()

    def __enter__(self):
        threading.Thread(target=self.sample).start()
        self.started = time.perf_counter()
        return self

    def __exit__(self, *_):
        self.seconds = time.perf_counter() - self.started
        self.done.set()

    def sample(self):
        with suppress(psutil.NoSuchProcess):
            while not self.done.wait(0.01):
                self.peak_mib = max(self.peak_mib, resident_mib(self.process))


def round_trip(server, fight_id, file):
    gm, watches = Seat(server, GM.seat), {}
    download = server.http.stream("GET", f"/v1/fights/{fight_id}/export", headers=gm.headers)
    with Watch(server.process) as watches["Export"], file.open("wb") as written, download as response:
        written.writelines(response.raise_for_status().iter_bytes())
    with Watch(server.process) as watches["Import"], file.open("rb") as read:
        gm.request("POST", f"/v1/tables/{TABLE}/imports", content=read, timeout=900).raise_for_status()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([RANSEN, "verify", file], **quiet) as process, Watch(process) as watches["Verify"]:
        assert process.wait() == 0
    return watches


async def logs(backends):
    long = backends.scaled(100_000)
    recording, results = record("elona", long, combatants=4, side_cells=8), []
    for length in (long // 10, long):
        async with backends.stage() as stage:
            fight_id = await stage.install(recording, length)
            results.append(round_trip(stage.server, fight_id, backends.folder / "export.jsonl"))
    for name, small in results[0].items():
        large, what = results[1][name], f"{name} of {long:,} commits against {long // 10:,}"
        times = f"{large.seconds:.1f} s; {small.seconds:.2f}"
        yield Row(f"{what}, time for each commit", times, large.seconds / small.seconds / 10, at_most=1.25)
        peaks = f"{large.peak_mib:.0f} MiB; {small.peak_mib:.0f}"
        yield Row(f"{what}, peak memory", peaks, large.peak_mib / small.peak_mib, at_most=1.25)
