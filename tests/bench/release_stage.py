"""Run in a checkout of 0.1.0: serves recorded fights, prints their commands, and waits for EOF."""

import json
import sys
import tempfile
from pathlib import Path

import uvloop

from tests.bench.recording import record
from tests.bench.stage import Backends, commands


async def serve(postgres_url, redis_url, ruleset_id, length, fights, scripts):
    recordings = [record(ruleset_id, int(length), seed=number) for number in range(int(scripts))]
    with tempfile.TemporaryDirectory() as folder:
        async with Backends(Path(folder), postgres_url, redis_url, 1).stage() as stage:
            lanes = []
            for number in range(int(fights)):
                recording = recordings[number % len(recordings)]
                lane = commands(await stage.install(recording, 1), recording.steps[1:])
                lanes.append([each.decode() for each in lane])
            print("serving", json.dumps([stage.port, lanes]), flush=True)
            sys.stdin.read()


if __name__ == "__main__":
    uvloop.run(serve(*sys.argv[1:]))
