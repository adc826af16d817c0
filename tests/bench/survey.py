"""The other routes and commands, on a usual fight and on one with ten times the combatants and commits."""

import json
import time

from tests.bench.armies import lively
from tests.bench.load import drive, request
from tests.bench.recording import GM, PLAYER, record
from tests.bench.report import Row
from tests.bench.stage import TABLE
from tests.services.imports.samples import uvtt
from tests.support.client import Seat
from tests.support.server import ransen

SIZES = ((10, 200), (100, 2000))
REPEATS = 7
PLAYER_READS = (
    "fight",
    "fight/initiative",
    "fight/grid",
    "fight/commits",
    "fight/commits?lang=ja",
    "fight/commits?combatant=c1",
    "fight/commits?round=3",
    "fight/commits/100/explanation",
    "fight/log",
    "fight/statistics",
    "fight/transcript",
    "fight/export?audience=table",
    "fight/content",
    "fight/descriptions",
    "fight/names",
    "fight/text",
    "fight/board.png",
    "table/fights",
    "table/rulings",
)
GM_READS = (
    "fight/actions",
    "fight/completions?text=att",
    "fight/ccfolia?combatant=c1",
    "fight/udonarium?combatant=c1",
    "table/library",
    "table/pack",
)


def gm_writes(recording, combatants):
    """Each route's name, and a body for each repeat. Those that change the fight come last."""
    walls = [[(x, y), (x + 1, y)] for x in range(combatants) for y in range(1, 25)]
    same = {
        "table/fights/check": recording.steps[0].body,
        "table/fights": recording.steps[0].body,
        "table/files": uvtt(walls, size=(combatants + 1, 26)),
        "fight/forks": b"{}",
        "fight/correction-preview": b'{"type": "Rewind", "to_version": 100, "reason": "a test"}',
        "fight/autoplay/plan": b'{"side": "hostile"}',
        "fight/text": b'{"text": "2d6+3>=10"}',
    }
    for name, body in same.items():
        yield name, [body] * REPEATS
    edits = [
        [{"type": "SetHp", "combatant": f"c{n}", "hp": hp, "reason": "a test"} for n in range(combatants)]
        for hp in [1, 2] * REPEATS
    ]
    yield "fight/commands", [json.dumps({"type": "Batch", "commands": each}).encode() for each in edits]


def requests(fight_id, recording, combatants):
    def path(name):
        kind, slash, rest = name.partition("/")
        return {"fight": f"/v1/fights/{fight_id}", "table": f"/v1/tables/{TABLE}"}[kind] + slash + rest

    for sender, names in ((PLAYER, PLAYER_READS), (GM, GM_READS)):
        for name in names:
            yield f"GET {name}", [request("GET", path(name), sender.seat)] * REPEATS
    for name, bodies in gm_writes(recording, combatants):
        yield f"POST {name}", [request("POST", path(name), GM.seat, body) for body in bodies]


async def timings_ms(backends, combatants, commits):
    """For a route, the first request and the median. The first finds nothing cached."""
    recording = record("elona", commits, combatants, 40, besides=lively)
    file, timings = backends.folder / "export.jsonl", {}
    async with backends.stage() as stage:
        fight_id = await stage.install(recording, commits)
        for name, lane in requests(fight_id, recording, combatants):
            run = await drive(stage.port, [lane])
            timings[name] = 1000 * run.latencies_s[0], run.median_ms
        file.write_bytes(Seat(stage.server, GM.seat).get(f"/v1/fights/{fight_id}/export").content)
        for command in (["verify", file], ["replay", file], ["rebuild"]):
            started = time.perf_counter()
            assert ransen(*command, database_url=stage.server.database_url).returncode == 0
            timings[f"ransen {command[0]}"] = (1000 * (time.perf_counter() - started),) * 2
    return timings


async def survey(backends):
    usual, large = [await timings_ms(backends, *size) for size in SIZES]
    for name, (_, usual_ms) in usual.items():
        first_ms, large_ms = large[name]
        measured = f"{large_ms:,.1f} ms (at first {first_ms:,.0f}); {usual_ms:,.1f}"
        yield Row(f"`{name}`, large against usual", measured, large_ms / usual_ms)
