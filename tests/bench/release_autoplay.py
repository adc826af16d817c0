"""Plays demo fights by the autoplay of release 0.1.0. The `tactics` benchmark runs it in that checkout.

Its arguments are a ruleset's id, a number of fights and a seed. It prints the CPU seconds that they took.
"""

import sys
import time
from datetime import UTC, datetime
from random import Random

from domain.kernel.context import Need, Role, Sender, TableFacts
from domain.kernel.decide import context_for, decide

from domain.kernel.log import seal
from domain.rulesets import RULESETS
from services.autoplay import next_command

GM = Sender("gm", "GM", Role.GM)
MAX_COMMANDS = 2000


def sent(ruleset, fight, command, key):
    table = TableFacts(ruleset.starter, {}, ()) if Need.TABLE in command.needs else None
    context = context_for(fight, command, GM, datetime.now(UTC), key, table)
    return seal(ruleset, decide(ruleset, fight, command, context), "salt").fight


ruleset, fights, chance = RULESETS[sys.argv[1]], int(sys.argv[2]), Random(sys.argv[3])
start = sent(ruleset, ruleset.blank, ruleset.codec.creation(ruleset.demo.creation), b"set-up")
began = time.process_time()
for _ in range(fights):
    key = chance.randbytes(32)
    fight = sent(ruleset, start, ruleset.codec.command(b'{"type": "StartFight"}'), key)
    while fight.record.version < MAX_COMMANDS and (command := next_command(ruleset, fight, chance)):
        fight = sent(ruleset, fight, command, key)
sys.stdout.write(str(time.process_time() - began))
