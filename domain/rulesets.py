"""The rule systems that the server referees, by id."""

from collections.abc import Mapping

from domain.elona.ruleset import ELONA
from domain.kernel.ruleset import Ruleset
from domain.sword_world.ruleset import SWORD_WORLD

_ALL: tuple[Ruleset, ...] = (ELONA, SWORD_WORLD)

RULESETS: Mapping[str, Ruleset] = {ruleset.id: ruleset for ruleset in _ALL}
