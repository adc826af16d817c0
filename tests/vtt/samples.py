"""Sample fights for tests that hold in any ruleset."""

import json

from domain.rulesets import RULESETS
from tests.support.client import Fight, ok


def sample_fight(table, ruleset=None, **changes):
    """The ruleset's own sample, not yet started."""
    creation = json.loads(RULESETS[ruleset or next(iter(RULESETS))].demo.creation) | changes
    return Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)


def roll(fight, times=1, **fields):
    """Makes commits; gives the receipt of the last."""
    for _ in range(times):
        receipt = fight.do("RollDice", formula="1D6", **fields)
    return receipt
