"""The other routes and commands, on a usual fight and on one with ten times the combatants and commits."""

import time

from tests.bench.load import drive, request
from tests.bench.recording import GM, PLAYER, record
from tests.bench.report import Row
from tests.bench.stage import TABLE
from tests.support.client import Seat
from tests.support.server import ransen

SIZES = ((10, 200), (100, 2000))
REPEATS = 7
OF_FIGHT = (
    "",
    "/initiative",
    "/grid",
    "/commits",
    "/commits?combatant=c1",
    "/commits?round=3",
    "/commits/100/explanation",
    "/log",
    "/statistics",
    "/transcript",
    "/export?audience=table",
)
OF_TABLE = ("/fights", "/rulings")


def requests(fight_id, recording):
    fight, table = f"/v1/fights/{fight_id}", f"/v1/tables/{TABLE}"
    for part in OF_FIGHT:
        yield f"GET fight{part}", request("GET", fight + part, PLAYER.seat)
    for part in OF_TABLE:
        yield f"GET table{part}", request("GET", table + part, PLAYER.seat)
    yield "POST table/fights", request("POST", f"{table}/fights", GM.seat, recording.steps[0].body)
    yield "POST fight/forks", request("POST", f"{fight}/forks", GM.seat, b"{}")


async def timings_ms(backends, combatants, commits):
    recording, file, timings = record("elona", commits, combatants, 40), backends.folder / "export.jsonl", {}
    async with backends.stage() as stage:
        fight_id = await stage.install(recording, commits)
        for name, each in requests(fight_id, recording):
            timings[name] = (await drive(stage.port, [[each] * REPEATS])).median_ms
        file.write_bytes(Seat(stage.server, GM.seat).get(f"/v1/fights/{fight_id}/export").content)
        for command in (["verify", file], ["replay", file], ["rebuild"]):
            started = time.perf_counter()
            assert ransen(*command, database_url=stage.server.database_url).returncode == 0
            timings[f"ransen {command[0]}"] = 1000 * (time.perf_counter() - started)
    return timings


async def survey(backends):
    usual, large = [await timings_ms(backends, *size) for size in SIZES]
    for name in usual:
        yield Row(f"`{name}`", f"{large[name]:,.1f} ms; {usual[name]:,.1f}", large[name] / usual[name])
