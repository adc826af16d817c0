"""Picks who acts next, and lists what it might do."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import NamedTuple

from ransen.domain.kernel.base.values import FightStatus, Side
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import AnyCommand
from ransen.domain.kernel.model.state import Fight
from ransen.domain.kernel.views.legal import legal_actions
from ransen.domain.tactics.by_offers import AS_GM, attack_or_approach
from ransen.domain.tactics.chance import Chance
from ransen.domain.tactics.routes import opponents_of


class Tactics(StrEnum):
    SMART = "smart"
    SIMPLE = "simple"


class Choice(NamedTuple):
    command: AnyCommand


class Pilot:
    def __init__(self, ruleset: Ruleset, tactics: Mapping[Side, Tactics], chance: Chance) -> None:
        self.ruleset = ruleset
        self._tactics = tactics
        self._chance = chance

    def next_actor(self, fight: Fight) -> str | None:
        if fight.prompt is not None:
            return fight.prompt.combatant
        return next(iter(fight.play.actors), None) if fight.status is FightStatus.RUNNING else None

    def choices(self, fight: Fight, actor: str) -> Iterator[Choice]:
        offers = list(legal_actions(self.ruleset, fight, actor, AS_GM).actions)
        me = fight.play.combatants[actor]
        if fight.prompt is not None:
            yield from (Choice(each.command) for each in offers)
        elif command := attack_or_approach(
            fight.play, me, opponents_of(fight.play, me), offers, self._chance
        ):
            yield Choice(command)
