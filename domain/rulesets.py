"""The rule systems that the server referees, by id."""

from collections.abc import Mapping

from domain.kernel.ruleset import Ruleset

_ALL: tuple[Ruleset, ...] = ()

RULESETS: Mapping[str, Ruleset] = {ruleset.id: ruleset for ruleset in _ALL}
