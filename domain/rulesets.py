"""The rule systems that the server referees, by id."""

from collections.abc import Mapping

from ransen.domain.elona.ruleset import ELONA
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.sword_world.ruleset import SWORD_WORLD

_ALL: tuple[Ruleset, ...] = (ELONA, SWORD_WORLD)

RULESETS: Mapping[str, Ruleset] = {ruleset.id: ruleset for ruleset in _ALL}
