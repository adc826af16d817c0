"""Tactics: how fast they play and how well. Times are CPU time, in this process."""

import os
import subprocess
from collections import deque
from pathlib import Path
from statistics import mean
from time import process_time

from ransen.domain.kernel.log.decide import decide
from ransen.domain.kernel.log.sealing import seal
from ransen.domain.local.driver import Driver
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.pilot import Pilot
from ransen.domain.tactics.playing_out import driver_for, play_out
from ransen.domain.tactics.suggesting import first_legal
from ransen.domain.tactics.weighing.sparring import KEYLESS
from tests.bench.armies import SHEETS, creation
from tests.bench.mirrors import wins_of_smart
from tests.bench.report import Row

ROUNDS_OF_TIMING, FIGHTS_EACH, RELEASE_FIGHTS_EACH = 10, 100, 10
# Tests and tuning use seeds below 100.
UNSEEN_SEEDS = 1000
SET_UPS = 50
TIMED_ROUNDS = 20
_PRINT_DEMO = """
import sys
from domain.rulesets import RULESETS
sys.stdout.buffer.write(RULESETS[sys.argv[1]].demo.creation)
"""


async def tactics(backends):
    for ruleset in map(RULESETS.get, SHEETS):
        yield simulated_fights(ruleset, backends.scale)
        yield one_turn(ruleset)
        yield win_rate(ruleset, backends.scale)


def created(ruleset, body, seats=()):
    driver = Driver(ruleset, b"set-up", seats=seats)
    driver.perform(ruleset.codec.creation(body))
    return driver


def simulated_fights(ruleset, scale):
    """Both play the release's demo, by turns, so that they meet the same noise. Learning it is counted."""
    checkout, rounds = os.environ.get("RANSEN_BENCH_RELEASE"), max(round(ROUNDS_OF_TIMING * scale), 1)
    body = _in_release(checkout, _PRINT_DEMO, ruleset.id) if checkout else ruleset.demo.creation
    fight, what = created(ruleset, body).fight, f"{ruleset.id}: simulated demo fights"
    script = Path(__file__).with_name("release_autoplay.py").read_text()
    ours = theirs = 0.0
    for number in range(rounds):
        began = process_time()
        for run in range(FIGHTS_EACH):
            deque(play_out(driver_for(ruleset, fight, b"%d %d" % (number, run))), 0)
        ours += process_time() - began
        if checkout:
            theirs += float(_in_release(checkout, script, ruleset.id, RELEASE_FIGHTS_EACH, number))
    rate = rounds * FIGHTS_EACH / ours
    if not checkout:
        return Row(what, f"{rate:.0f}/s. Set RANSEN_BENCH_RELEASE to a checkout of 0.1.0 to compare")
    old_rate = rounds * RELEASE_FIGHTS_EACH / theirs
    return Row(what, f"{rate:.0f}/s; {old_rate:.1f}/s by the autoplay of 0.1.0", rate / old_rate, at_least=5)


def _in_release(checkout, script, *arguments):
    python = Path(checkout) / ".venv" / "bin" / "python"
    return subprocess.check_output([python, "-B", "-c", script, *map(str, arguments)], cwd=checkout)


def one_turn(ruleset):
    """Choosing, deciding and sealing a monster's turn, against deciding and sealing one of its commands."""
    driver = created(ruleset, creation(ruleset.id, 20, 40, "player"), ["player"])
    driver.perform(ruleset.codec.command(b'{"type": "StartFight"}'))
    pilot, turns, choosing, commands = Pilot(ruleset, {}), 0, [], []
    while (fight := driver.fight).play.round <= TIMED_ROUNDS:
        began = process_time()
        actor = pilot.next_actor(fight)
        choice, _ = first_legal(pilot, fight, actor, KEYLESS)
        chosen = process_time()
        driver.append(
            seal(ruleset, decide(ruleset, fight, choice.command, driver.context(choice.command)), "")
        )
        done = process_time()
        pilot.took(actor, choice)
        if not fight.play.combatants[actor].sheet.pc:
            turns += ruleset.playbook.ends_turn(choice.command)
            choosing.append(chosen - began)
            commands.append(done - chosen)
    turn = (sum(choosing) + sum(commands)) / turns
    measured = f"{turn * 1e6:.0f} µs; {mean(commands) * 1e6:.0f} µs for a command"
    return Row(f"{ruleset.id}: a monster's turn, 20 on 40 × 40", measured, turn / mean(commands), at_most=5)


def win_rate(ruleset, scale):
    results = wins_of_smart(ruleset, range(UNSEEN_SEEDS, UNSEEN_SEEDS + round(SET_UPS * scale)))
    measured = ", ".join(f"{results[each]} {each}" for each in ("won", "lost", "undecided"))
    share = 100 * results["won"] / results.total()
    return Row(f"{ruleset.id}: smart against simple", measured, share, at_least=75, unit="%")
