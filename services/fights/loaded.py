"""A fight at one version, with its record and its ruleset."""

from msgspec import Struct

from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.model.state import Fight
from ransen.domain.table.seats import Seat
from ransen.services.base.records import FightRecord


class Loaded(Struct, frozen=True):
    """The cache sets `is_large` if work on the fight would hold up the event loop."""

    fight: FightRecord
    ruleset: Ruleset
    state: Fight
    is_large: bool = False

    @property
    def version(self) -> int:
        return self.state.record.version

    def opens_to(self, seat: Seat) -> bool:
        """Whether the seat may see every secret. Call it on the head, since disclosure covers the past."""
        return seat.is_gm or self.state.record.disclosed

    def then(self, state: Fight) -> "Loaded":
        """The same fight in another state."""
        return Loaded(self.fight, self.ruleset, state, self.is_large)
