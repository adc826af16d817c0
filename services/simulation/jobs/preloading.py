"""The fork server imports this once, so that each simulation's processes start at once."""

import gc

from ransen.domain.rulesets import RULESETS
from ransen.services.simulation.studies import simulating

__all__ = ["simulating"]

for ruleset in RULESETS.values():
    ruleset.codec  # noqa: B018 - Reading it builds it.
# The processes then share these objects' memory, which the collector would otherwise write to.
gc.freeze()
