"""Reads: replay against the peer, the past against the present, and questions against commands."""

import time
from itertools import accumulate
from random import Random
from statistics import mean, median
from uuid import uuid4

from ransen.domain.rulesets import RULESETS
from tests.bench.load import drive, in_turns
from tests.bench.peer import Peer
from tests.bench.recording import record
from tests.bench.report import Row
from tests.bench.stage import commands, read
from tests.bench.writes import long_fight

REPLAYED_EVENTS = 10_000
REPLAYS = 15


async def replay(backends):
    for ruleset_id, ruleset in RULESETS.items():
        recording, _ = long_fight(backends, ruleset_id)
        totals = [
            total for total in accumulate(step.events for step in recording.steps) if total <= REPLAYED_EVENTS
        ]
        first, *steps = recording.steps[: len(totals)]
        ours_s, theirs_s = [], []
        async with backends.stage() as stage:
            fights, fight_id = stage.services.fights, await stage.install(recording, len(totals))
            peer, peer_id = Peer(stage.server.database_url, ruleset), uuid4()
            peer.create(peer_id, first.body, recording.master_key)
            for step in steps:
                peer.command(peer_id, step.body)
            for _ in range(REPLAYS):
                fights.forget(fight_id)
                started = time.perf_counter()
                loaded = await fights.current(fight_id, None)
                between = time.perf_counter()
                play = peer.replay(peer_id)
                ours_s.append(between - started)
                theirs_s.append(time.perf_counter() - between)
                assert play == loaded.state.play
            peer.close()
        ours, theirs = totals[-1] / median(ours_s), totals[-1] / median(theirs_s)
        what = f"Replay of {totals[-1]:,} events from Postgres, {ruleset_id}"
        yield Row(what, f"{ours:,.0f} events/s; peer {theirs:,.0f}", ours / theirs, at_least=2)


async def past(backends):
    for ruleset_id in RULESETS:
        recording, late = long_fight(backends, ruleset_id)
        async with backends.stage() as stage:
            path = f"/v1/fights/{await stage.install(recording, late)}"
            versions = Random(0).sample(range(1, late), late // 10)
            entrants = {
                "now": (stage.port, [[read(path) for _ in versions]]),
                "then": (stage.port, [[read(f"{path}?at={version}") for version in versions]]),
            }
            runs = await in_turns(entrants, 1, 5)
        now, then = (median(run.median_ms for run in runs[name]) for name in entrants)
        what = f"A view at random versions of {late:,} against the current, {ruleset_id}"
        yield Row(what, f"{then:.2f} ms; {now:.2f}", then / now, at_most=10)


async def questions(backends):
    for ruleset_id in RULESETS:
        recording = record(ruleset_id, backends.scaled(600), combatants=20, side_cells=40)
        steps = recording.steps[2:]
        async with backends.stage() as stage:
            fight_id = await stage.install(recording, 2)
            asks = [read(f"/v1/fights/{fight_id}/actions?actor={step.actor}") for step in steps]
            triples = zip(asks, commands(fight_id, steps, "preview"), commands(fight_id, steps), strict=True)
            run = await drive(stage.port, [[each for triple in triples for each in triple]])
        actions, preview, command = (1000 * mean(run.latencies_s[place + 3 :: 3]) for place in range(3))
        for name, ms in (("Legal actions", actions), ("Preview", preview)):
            what = f"{name} against a command, mean, 20 on 40 × 40, {ruleset_id}"
            yield Row(what, f"{ms:.2f} ms; {command:.2f}", ms / command, at_most=5)
