"""Commands: against the peer, late in a long fight, and in a large one."""

from contextlib import ExitStack
from functools import cache
from statistics import mean, median
from uuid import uuid4

from ransen.domain.rulesets import RULESETS
from tests.bench.load import drive, in_turns, request
from tests.bench.recording import record
from tests.bench.report import Row
from tests.bench.stage import commands

FIGHTS = 64
SCRIPTS = 8
PASSES = 5
WARM_UP = 12
PEER = "tests.bench.peer:create_app"

recorded = cache(record)


async def ours(stage, recordings):
    """The port, and each fight's commands after `StartFight`, whose dice depend on the table's memory."""
    return stage.port, [commands(await stage.install(each, 2), each.steps[2:]) for each in recordings]


async def theirs(port, handler, recordings):
    lanes = []
    for each in recordings:
        fight_id, (first, *steps) = uuid4(), each.steps
        create = request("POST", f"/create/{fight_id}/{each.master_key.hex()}", "", first.body)
        start, *lane = [request("POST", f"/{handler}/{fight_id}", "", step.body) for step in steps]
        await drive(port, [[create, start]])
        lanes.append(lane)
    return port, lanes


async def contest(stage, ruleset_id, recordings):
    """Every stack plays the same commands, a pass at a time in turn, so that noise falls on all alike."""
    with ExitStack() as stack:
        port, _ = stack.enter_context(stage.other(PEER, PEER_RULESET=ruleset_id))
        trivial_port, _ = stack.enter_context(stage.other(PEER, PEER_RULESET="trivial"))
        entrants = {
            "ours": await ours(stage, recordings),
            "blocking": await theirs(port, "blocking", recordings),
            "threaded": await theirs(port, "threaded", recordings),
            "trivial": await theirs(trivial_port, "blocking", recordings),
        }
        return await in_turns(entrants, WARM_UP, PASSES)


async def throughput(backends):
    for flush_delay_us, note in ((0, ""), (1000, ", 1 ms added to each flush")):
        for ruleset_id in RULESETS:
            length = WARM_UP + backends.scaled(250)
            recordings = [recorded(ruleset_id, length, seed=number % SCRIPTS) for number in range(FIGHTS)]
            async with backends.stage(flush_delay_us) as stage:
                runs = await contest(stage, ruleset_id, recordings)
            rates = {name: median(run.per_second for run in passes) for name, passes in runs.items()}
            generator = median(run.generator_cpu_s / run.seconds for run in runs["ours"])
            measured = (
                "{ours:,.0f}/s; peer {blocking:,.0f} blocking, {threaded:,.0f} threaded; "
                "trivial peer {trivial:,.0f}"
            ).format(**rates) + f"; generator {generator:.0%} of a core"
            ratio = rates["ours"] / max(rates["blocking"], rates["threaded"])
            yield Row(f"Commands, {FIGHTS} fights, {ruleset_id}{note}", measured, ratio, at_least=2)


async def latency(backends):
    for ruleset_id in RULESETS:
        async with backends.stage() as stage:
            runs = await contest(stage, ruleset_id, [recorded(ruleset_id, WARM_UP + backends.scaled(3000))])
        p50 = {name: median(run.median_ms for run in passes) for name, passes in runs.items()}
        peer = min(p50["blocking"], p50["threaded"])
        measured = f"{p50['ours']:.2f} ms; peer {peer:.2f}; trivial peer {p50['trivial']:.2f}"
        yield Row(f"One client, p50, {ruleset_id}", measured, p50["ours"] / peer, at_most=1)


async def spans(stage, plans, length):
    """The latencies in ms of `length` commands of each (recording, version to start from)."""
    entrants = {}
    for name, (recording, version) in plans.items():
        steps = recording.steps[version : version + length]
        entrants[name] = stage.port, [commands(await stage.install(recording, version), steps)]
    runs = await in_turns(entrants, 1, 4 * PASSES)
    return {
        name: [1000 * each for run in passes for each in run.latencies_s] for name, passes in runs.items()
    }


def long_fight(backends, ruleset_id):
    """A recording, and the version that counts as late in it. It goes on for 1,000 commits more."""
    late = backends.scaled(10_000)
    return recorded(ruleset_id, late + 1000), late


async def age(backends):
    for ruleset_id in RULESETS:
        recording, late = long_fight(backends, ruleset_id)
        async with backends.stage() as stage:
            ms = await spans(stage, {"early": (recording, 100), "late": (recording, late)}, 1000)
        early, later = median(ms["early"]), median(ms["late"])
        what = f"A command from commit {late:,} on, against from 100 on, {ruleset_id}"
        yield Row(what, f"{later:.2f} ms; {early:.2f}", later / early, at_most=1.1)


async def size(backends):
    length = backends.scaled(1200)
    for ruleset_id in RULESETS:
        plans = {count: (record(ruleset_id, length + 1, count, 100), 1) for count in (50, 200, 500)}
        async with backends.stage() as stage:
            ms = await spans(stage, plans, length)
        small, large = mean(ms[50]), mean(ms[500])
        what = f"A command with 500 combatants against 50, mean, {ruleset_id}"
        yield Row(what, f"{large:.2f} ms; {small:.2f}", large / small, at_most=10)
        what = f"200 combatants on 100 × 100, {ruleset_id}"
        yield Row(what, f"median {median(ms[200]):.2f} ms; slowest {max(ms[200]):.1f}")
