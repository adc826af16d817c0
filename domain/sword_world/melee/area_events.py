"""What can happen to a melee area. Each event carries the area as it then is."""

from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import Mentions, Public
from ransen.domain.kernel.base.values import Cell
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.sword_world.model.state import MeleeArea, SwordPlay


class AreaShaped(Event[SwordPlay], frozen=True):
    area: Public[str]
    cells: Public[tuple[Cell, ...]]
    members: Mentions
    baseline: Public[int]
    grows_at: Public[int]
    rule: Public[str]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        shaped = MeleeArea(self.area, self.cells, self.baseline)
        if all(area.id != self.area for area in play.melee_areas):
            return replace(play, melee_areas=(*play.melee_areas, shaped), areas_formed=play.areas_formed + 1)
        areas = [shaped if area.id == self.area else area for area in play.melee_areas]
        return replace(play, melee_areas=tuple(areas))


class MeleeAreaFormed(AreaShaped, frozen=True, tag="MeleeAreaFormed"):
    """S11."""


class MeleeAreaGrew(AreaShaped, frozen=True, tag="MeleeAreaGrew"):
    """S13: its head count of `heads` had reached `threshold`."""

    heads: Public[int]
    threshold: Public[int]


class MeleeAreasMerged(AreaShaped, frozen=True, tag="MeleeAreasMerged"):
    """S14: the oldest keeps its id."""

    absorbed: Public[tuple[str, ...]]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return _without(super().evolve(play), self.absorbed)


class MeleeAreaSet(AreaShaped, frozen=True, tag="MeleeAreaSet"):
    """Drawn by the GM, or clipped to a smaller map."""


class MeleeAreaDissolved(Event[SwordPlay], frozen=True, tag="MeleeAreaDissolved"):
    area: Public[str]
    rule: Public[str]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return _without(play, (self.area,))


def _without(play: SwordPlay, ids: tuple[str, ...]) -> SwordPlay:
    return replace(play, melee_areas=tuple([area for area in play.melee_areas if area.id not in ids]))
