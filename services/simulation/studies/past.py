"""A fight's past as the simulator reads it, whether it is in memory or in a database."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache, cached_property

from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.context import TableFacts
from ransen.domain.kernel.model.revisions import Standing
from ransen.domain.kernel.model.state import Fight
from ransen.services.base.errors import NotFound, Unprocessable

NO_SUCH_VERSION = NotFound.declare(
    "no_such_version", "The fight is only at version {version}.", "この戦闘の記録は {version} 番までです。"
)
ALREADY_OVER = Unprocessable.declare(
    "fight_over",
    "The fight is over at version {version}. Simulate it from an earlier one, or from its set-up.",
    "{version} 番の時点で戦闘は終わっています。もっと前の時点か、開始前から試してください。",
)

_COURSE = (FightStatus.SETUP, FightStatus.RUNNING, FightStatus.ENDED)


class Past:
    """It holds states only. They carry no key or seed, so no simulation can use the fight's own dice."""

    def __init__(self, head: Fight, state_at: Callable[[int], Fight], table: TableFacts) -> None:
        self.head = head
        self.at = cache(state_at)
        self.table = table

    @cached_property
    def line(self) -> list[int]:
        """The versions that lead to the head: all but those that were rewound."""
        standing = Standing(self.head.record.revisions)
        return [each for each in range(1, self.head.record.version + 1) if standing.rewound_by(each) is None]

    def reaching(self, status: FightStatus) -> int:
        """The index in `line` at which the fight first reached `status`, or its length if it never did."""

        def has_reached(version: int) -> bool:
            then = self.at(version)
            return then.record.closed or _COURSE.index(then.play.status) >= _COURSE.index(status)

        return bisect_left(self.line, True, key=has_reached)

    def start(self, wanted: int | str | None) -> int:
        """The version that a simulation's `at` stands for."""
        if isinstance(wanted, int):
            if wanted > self.head.record.version:
                raise NO_SUCH_VERSION(version=self.head.record.version)
            if _is_over(self.at(wanted)):
                raise ALREADY_OVER(version=wanted)
            return wanted
        if wanted is None and not _is_over(self.head):
            return self.head.record.version
        return self.line[max(self.reaching(FightStatus.RUNNING) - 1, 0)]


def _is_over(fight: Fight) -> bool:
    return fight.status in (FightStatus.ENDED, FightStatus.CLOSED)
