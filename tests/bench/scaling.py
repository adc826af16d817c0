"""What a command costs with many abilities or much content, on two nodes or workers, and on a cold fight."""

import asyncio
from random import Random
from statistics import mean, median

import msgspec
import psutil

from ransen.domain.kernel.model.content import MAX_ENTRIES
from ransen.domain.kernel.views.legal import seat_actions
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command
from ransen.domain.tactics.weighing.sparring import KEYLESS
from tests.bench.armies import lively
from tests.bench.clients import scripts
from tests.bench.load import Client, drive, request
from tests.bench.recording import GM, record
from tests.bench.report import Row
from tests.bench.stage import NO_LIMIT, TABLE, commands, cpu_s
from tests.bench.writes import WARM_UP, ours, recorded, spans
from tests.support.server import Server

ABILITIES = 30
DEMO_COMMANDS = 30
# A node is ready once its first worker is.
WORKERS_START_S = 2
COLD_FIGHTS, COLD_VERSION = 200, 60


def _ability(number):
    """One in ten applies to an attack. The others wait for another action, another stat or another moment."""
    kinds = (
        {"modifiers": [{"stat": "damage", "value": 1, "when": {"tags": ["spell"]}}]},
        {"modifiers": [{"stat": "cost_mp", "value": -1}]},
        {"triggers": [{"on": "would_fall", "effects": [{"type": "heal", "formula": "1D6"}]}]},
    )
    own = kinds[number % 3] if number % 10 else {"modifiers": [{"stat": "damage", "value": 1}]}
    return {"id": f"a{number}", "name": f"Knack {number}", **own}


async def _with_content(stage, ruleset, entries):
    """Gives the table this many abilities, or as many as fit, and returns its whole content."""
    own = range(min(entries, MAX_ENTRIES - len(ruleset.starter.abilities)))
    body = msgspec.json.encode({"abilities": list(map(_ability, own))})
    await drive(stage.port, [[request("PUT", f"/v1/tables/{TABLE}/content/{ruleset.id}", GM.seat, body)]])
    return ruleset.starter.overlaid(msgspec.json.decode(body, type=ruleset.types.content))


def _having(count):
    return lambda *_: {"abilities": [f"a{number}" for number in range(count)]}


async def content(backends):
    length = backends.scaled(1200)
    for ruleset in RULESETS.values():
        async with backends.stage() as stage:
            table = await _with_content(stage, ruleset, ABILITIES)
            plans = {
                count: (record(ruleset.id, length + 2, besides=_having(count), content=table), 2)
                for count in (0, ABILITIES)
            }
            ms = await spans(stage, plans, length)
            none, many = median(ms[0]), median(ms[ABILITIES])
            what = f"A command when all have {ABILITIES} abilities, against none, {ruleset.id}"
            yield Row(what, f"{many:.2f} ms; {none:.2f}", many / none, at_most=1.25)
            ms, stored = {20: [], 2000: []}, {}
            for entries in (20, 2000) * 3:
                table = await _with_content(stage, ruleset, entries)
                recording = record(ruleset.id, length // 3 + 2, besides=_having(3), content=table)
                stored[entries] = len(recording.steps[0].commit.full)
                ms[entries] += (await spans(stage, {entries: (recording, 2)}, length // 3))[entries]
        few, many = median(ms[20]), median(ms[2000])
        what = f"with 2,000 entries in the table's content, against 20, {ruleset.id}"
        yield Row(f"A command {what}", f"{many:.2f} ms; {few:.2f}", many / few, at_most=1.1)
        sizes = f"{stored[2000]:,} bytes; {stored[20]:,}"
        yield Row(f"A new fight's size {what}", sizes, stored[2000] / stored[20], at_most=1.1)


async def _spread(nodes, lanes):
    """The servers' CPU time for each command, when every request goes to one of them at random."""
    chance = Random(0)

    async def play(lane):
        connections = [await Client.connect(node.port) for node in nodes]
        for each in lane:
            await chance.choice(connections).run([each])
        for connection in connections:
            connection.transport.abort()

    await asyncio.gather(*(play(lane[:WARM_UP]) for lane in lanes))
    lanes = [lane[WARM_UP:] for lane in lanes]
    before = _cpu_s_of(nodes)
    await asyncio.gather(*map(play, lanes))
    return (_cpu_s_of(nodes) - before) / sum(map(len, lanes))


def _cpu_s_of(nodes):
    parents = [psutil.Process(node.process.pid) for node in set(nodes)]
    return sum(cpu_s(each.pid) for parent in parents for each in (parent, *parent.children()))


async def nodes(backends):
    for ruleset_id in RULESETS:
        recordings = scripts(backends, ruleset_id, besides=lively)
        async with backends.stage() as stage:
            first = stage.server
            urls = {"database_url": first.database_url, "redis_url": first.redis_url}
            one = await _spread([first], (await ours(stage, recordings))[1])
            with Server(backends.folder, **urls, **NO_LIMIT) as second:
                two = {"nodes": await _spread([first, second], (await ours(stage, recordings))[1])}
            with Server(backends.folder, **urls, **NO_LIMIT, workers=2) as both:
                await asyncio.sleep(WORKERS_START_S)
                # A connection stays with the worker that accepted it, so each client opens several.
                two["workers"] = await _spread([both] * 4, (await ours(stage, recordings))[1])
        for kind, cost in two.items():
            what = f"Server CPU for a command on two {kind} at random, against one, {ruleset_id}"
            yield Row(what, f"{cost * 1e6:.0f} µs; {one * 1e6:.0f}", cost / one, at_most=1.5)


async def cold(backends):
    for ruleset_id in RULESETS:
        recording = recorded(ruleset_id, COLD_VERSION + 2, besides=lively)
        async with backends.stage() as stage:
            fights = [
                await stage.install(recording, COLD_VERSION) for _ in range(backends.scaled(COLD_FIGHTS))
            ]
            lane = [each for it in fights for each in commands(it, recording.steps[COLD_VERSION:])]
            latencies_s = (await drive(stage.port, [lane])).latencies_s
        first, second = (1000 * median(latencies_s[place::2]) for place in range(2))
        what = f"A command that must load {COLD_VERSION} commits, against the next, {ruleset_id}"
        yield Row(what, f"{first:.2f} ms; {second:.2f}", first / second)


async def _previews_ms(stage, ruleset):
    """Plays the demo fight, and previews each attack, spell, item and ability when it is first on offer."""
    services, timed, chance = stage.services, {}, Random(0)
    fight_id = (await services.creation.create(stage.gm, ruleset.demo.creation)).id
    await services.commands.submit(fight_id, stage.gm, b'{"type": "StartFight"}')
    for _ in range(DEMO_COMMANDS):
        state = (await services.fights.current(fight_id, None)).state
        for offer in seat_actions(ruleset, state, KEYLESS).actions:
            if offer.label and offer.choose and offer.label not in timed:
                body = msgspec.json.encode(offer.command)
                asking = request("POST", f"/v1/fights/{fight_id}/preview", GM.seat, body)
                timed[offer.label] = (await drive(stage.port, [[asking] * 5])).median_ms
        if (command := next_command(ruleset, state, chance)) is None:
            break
        await services.commands.submit(fight_id, stage.gm, msgspec.json.encode(command))
    return timed


async def odds(backends):
    for ruleset in RULESETS.values():
        async with backends.stage() as stage:
            timed = await _previews_ms(stage, ruleset)
            plan = {"commands": (recorded(ruleset.id, 202, besides=lively), 2)}
            command = mean((await spans(stage, plan, 200))["commands"])
        slowest = max(timed, key=timed.get)
        measured = f"{timed[slowest]:.1f} ms ({slowest}), median {median(timed.values()):.1f}; {command:.2f}"
        what = f"The demo's slowest preview with odds, against a command, {ruleset.id}"
        yield Row(what, measured, timed[slowest] / command, at_most=10)
