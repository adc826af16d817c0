"""Export, import and verify of a long fight against a tenth of it: time, memory, and who waits meanwhile."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import httpx
import psutil

from ransen.domain.rulesets import RULESETS
from ransen.services.audit.log_file import Audience, commit_lines, header_line
from tests.bench.recording import GM, record
from tests.bench.report import Row
from tests.bench.stage import TABLE, resident_mib
from tests.support.server import RANSEN

COMMITS = 100_000
SAMPLE_EVERY_S = 0.02
CPU_TICK_S = 0.01


@dataclass
class Cost:
    seconds: float = 0
    cpu_s: float = 0
    peak_mib: float = 0
    longest_wait_ms: float = 0


async def copies(backends):
    long = backends.scaled(COMMITS)
    for ruleset_id in RULESETS:
        commits = [step.commit for step in record(ruleset_id, long).steps]
        tenth, whole = [await _costs(backends, ruleset_id, commits[:count]) for count in (long // 10, long)]
        for job, cost in whole.items():
            what, short = f"{job} of {long:,} commits against a tenth, {ruleset_id}", tenth[job]
            times = f"{cost.cpu_s:.1f} s ({cost.seconds:.1f} elapsed); {short.cpu_s:.2f}"
            waits = f"; others waited at most {cost.longest_wait_ms:.0f} ms" if cost.longest_wait_ms else ""
            yield Row(
                f"{what}: CPU time", times + waits, cost.cpu_s / max(short.cpu_s, CPU_TICK_S), at_most=12
            )
            peaks = f"{cost.peak_mib:.0f} MiB; {short.peak_mib:.0f}"
            yield Row(f"{what}: peak memory", peaks, cost.peak_mib / short.peak_mib, at_most=1.2)


async def _costs(backends, ruleset_id, commits):
    file = backends.folder / "fight.jsonl"
    header = header_line(Audience.GM, ruleset_id, len(commits), commits[-1].hash)
    file.write_bytes(header + commit_lines(commits, Audience.GM))
    async with backends.stage() as stage:
        return {**_in_and_out(stage, file), "Verify": _verify(file)}


def _in_and_out(stage, file):
    headers = {"Authorization": f"Bearer {GM.seat}"}
    with httpx.Client(base_url=stage.server.url, headers=headers, timeout=None, trust_env=False) as http:
        imported, fight_id = _served(stage, http, partial(_import, http, file))
        http.get(f"/v1/tables/{TABLE}/fights").raise_for_status()  # Waits for its projections.
        exported, size = _served(stage, http, partial(_export, http, fight_id))
    assert size == file.stat().st_size
    return {"Import": imported, "Export": exported}


def _import(http, file):
    with file.open("rb") as body:
        return http.post(f"/v1/tables/{TABLE}/imports", content=body).raise_for_status().json()["id"]


def _export(http, fight_id):
    with http.stream("GET", f"/v1/fights/{fight_id}/export") as response:
        return sum(map(len, response.raise_for_status().iter_raw()))


def _served(stage, http, job):
    """Runs a job, while another request is sent again and again."""
    cost, started, cpu_before_s = Cost(), time.perf_counter(), _cpu_s(stage.server.process)
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(lambda: (job(), time.perf_counter()))
        while not running.done():
            wait_ms = 1000 * http.get("/v1/me").raise_for_status().elapsed.total_seconds()
            cost.longest_wait_ms = max(cost.longest_wait_ms, wait_ms)
            cost.peak_mib = max(cost.peak_mib, stage.resident_mib())
            time.sleep(SAMPLE_EVERY_S)
    result, ended = running.result()
    cost.seconds, cost.cpu_s = ended - started, _cpu_s(stage.server.process) - cpu_before_s
    return cost, result


def _verify(file):
    cost, started = Cost(), time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([RANSEN, "verify", file], **quiet) as process:
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                cost.peak_mib, cost.cpu_s = max(cost.peak_mib, resident_mib(process)), _cpu_s(process)
            time.sleep(SAMPLE_EVERY_S)
    assert process.returncode == 0
    cost.seconds = time.perf_counter() - started
    return cost


def _cpu_s(process):
    times = psutil.Process(process.pid).cpu_times()
    return times.user + times.system
