"""A command through `ransen.Fight`, which takes and gives plain values, against only deciding and sealing."""

import gc
import json
from time import process_time

import ransen
from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.fight import _key
from tests.bench.armies import lively
from tests.bench.recording import PLAYER, record
from tests.bench.report import Row

SEED = "benchmark"


def _seconds(play, commands):
    gc.collect()  # Or a full collection of what came before could fall in one side's time.
    began = process_time()
    for command in commands:
        play(command)
    return process_time() - began


async def library(backends):
    for ruleset in RULESETS.values():
        recording = record(ruleset.id, backends.scaled(5000), besides=lively, master_key=_key(SEED))
        setup, *bodies = [step.body for step in recording.steps]
        driver = Driver(ruleset, recording.master_key, seats=[PLAYER.seat])
        driver.perform(ruleset.codec.creation(setup))
        bare_s = _seconds(driver.perform, list(map(ruleset.codec.command, bodies)))
        sent_s = _seconds(ransen.Fight(json.loads(setup), seed=SEED).send, list(map(json.loads, bodies)))
        measured = f"{len(bodies) / sent_s:,.0f}/s; {len(bodies) / bare_s:,.0f}/s"
        yield Row(
            f"A command by the library, against the rules alone, {ruleset.id}", measured, sent_s / bare_s
        )
