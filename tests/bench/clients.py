"""Commands by each way in, in fights with abilities where combatants fall, and against release 0.1.0."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from statistics import mean, median
from subprocess import PIPE

from ransen.domain.rulesets import RULESETS
from tests.bench.armies import lively
from tests.bench.load import ORIGIN, in_turns, request
from tests.bench.recording import PLAYER
from tests.bench.report import Row
from tests.bench.sockets import Follower, Socket, frames
from tests.bench.stage import commands
from tests.bench.writes import FIGHTS, PASSES, PEER, SCRIPTS, WARM_UP, ours, recorded, theirs

FOLLOWERS = 4
TIMED_COMMANDS = 250


def scripts(backends, ruleset_id, **options):
    length = WARM_UP + backends.scaled(TIMED_COMMANDS)
    return [recorded(ruleset_id, length, seed=number % SCRIPTS, **options) for number in range(FIGHTS)]


def rates_of(runs):
    return {name: median(run.per_second for run in passes) for name, passes in runs.items()}


async def _ways_in(stage, recordings, stack):
    port, plain = await ours(stage, recordings)
    sockets, followed = [], []
    for each in recordings:
        sockets.append(partial(Socket.open, port, await stage.install(each, 2)))
        fight_id = await stage.install(each, 2)
        followed.append(commands(fight_id, each.steps[2:]))
        for _ in range(FOLLOWERS):
            stream = request("GET", f"/v1/fights/{fight_id}/stream", PLAYER.seat)
            stack.callback((await Follower.open(port, stream)).abort)
    return {
        "HTTP with `Origin`": await ours(stage, recordings),
        "HTTP without `Origin`": (port, [[each.replace(ORIGIN, b"") for each in lane] for lane in plain]),
        "WebSocket, with its feed": (sockets, [frames(each.steps[2:]) for each in recordings]),
        f"HTTP, {FOLLOWERS} followers each": (port, followed),
    }


async def clients(backends):
    for ruleset_id in RULESETS:
        recordings = scripts(backends, ruleset_id, besides=lively)
        async with backends.stage() as stage:
            with ExitStack() as stack:
                port, _ = stack.enter_context(stage.other(PEER, PEER_RULESET=ruleset_id))
                trivial_port, _ = stack.enter_context(stage.other(PEER, PEER_RULESET="trivial"))
                ways = await _ways_in(stage, recordings, stack)
                peers = {
                    "peer": await theirs(port, "blocking", recordings),
                    "trivial": await theirs(trivial_port, "blocking", recordings),
                }
                rates = rates_of(await in_turns(ways | peers, WARM_UP, PASSES))
        fallen = mean(each.fallen for each in recordings)
        for way in ways:
            measured = f"{rates[way]:,.0f}/s; {rates['trivial']:,.0f}/s; {fallen:.1f} of 10 fall"
            what = f"Commands by {way}, against the trivial peer, {ruleset_id}"
            target = None if "followers" in way else 3
            yield Row(what, measured, rates[way] / rates["trivial"], at_least=target)
        rate = rates[next(iter(ways))]
        what = f"Commands by HTTP with `Origin`, against the peer, {ruleset_id}"
        yield Row(what, f"{rate:,.0f}/s; {rates['peer']:,.0f}/s", rate / rates["peer"], at_least=2)


@contextmanager
def _old_server(checkout, backends, *arguments):
    """The port of a server of 0.1.0, and the commands of its fights."""
    script = Path(__file__).with_name("release_stage.py").read_text()
    python, urls = Path(checkout, ".venv/bin/python"), (backends.postgres_url, backends.redis_url)
    command = [python, "-B", "-c", script, *urls, *map(str, arguments)]
    with subprocess.Popen(command, cwd=checkout, text=True, stdin=PIPE, stdout=PIPE) as process:
        announced = next(line for line in process.stdout if line.startswith("serving"))
        port, lanes = json.loads(announced.removeprefix("serving"))
        host = b"Host: localhost\r\n"
        yield port, [[each.encode().replace(host, host + ORIGIN) for each in lane] for lane in lanes]


async def release(backends):
    """The fights have no abilities, since 0.1.0 has none. Each server plays its own recording of them."""
    what = "Commands by HTTP with `Origin`, no abilities, against 0.1.0"
    if not (checkout := os.environ.get("RANSEN_BENCH_RELEASE")):
        yield Row(what, "Set RANSEN_BENCH_RELEASE to a checkout of 0.1.0 to compare")
        return
    for ruleset_id in RULESETS:
        recordings = scripts(backends, ruleset_id)
        with _old_server(checkout, backends, ruleset_id, len(recordings[0].steps), FIGHTS, SCRIPTS) as old:
            async with backends.stage() as stage:
                entrants = {"ours": await ours(stage, recordings), "old": old}
                rates = rates_of(await in_turns(entrants, WARM_UP, PASSES))
        measured = f"{rates['ours']:,.0f}/s; {rates['old']:,.0f}/s"
        yield Row(f"{what}, {ruleset_id}", measured, rates["ours"] / rates["old"], at_least=1)
