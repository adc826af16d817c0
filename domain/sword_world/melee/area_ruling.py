"""The GM's hand on melee areas."""

from typing import Annotated

from msgspec import Meta

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import MAX_COMBATANTS, Cell, Id
from ransen.domain.kernel.engine.messages import RUNNING
from ransen.domain.kernel.engine.ruling import BY_GM, RulingOf
from ransen.domain.sword_world.melee import melee_areas
from ransen.domain.sword_world.melee.area_events import MeleeAreaDissolved, MeleeAreaSet
from ransen.domain.sword_world.model.state import SwordDraft, SwordPlay

UNKNOWN_AREA = Refusal.declare(
    "unknown_area",
    "No melee area is called '{area}'. Leave `area` out to draw a new one.",
    "乱戦エリア「{area}」はありません。新しく作るには、エリアの指定を外してください。",
)
ONE_SIDE = Refusal.declare(
    "one_side",
    "An area must hold someone of each side, standing and seen.",
    "乱戦エリアには、姿が見えていて戦える者が、両方の陣営から一人以上必要です。",
    rule="S12",
)


class SetMeleeArea(RulingOf[SwordPlay], frozen=True, tag="SetMeleeArea"):
    """Draw a new area, redraw the one named, or with no `cells` dissolve it. S12 to S14 go on applying."""

    statuses = RUNNING

    cells: Annotated[tuple[Cell, ...], Meta(max_length=10_000)]
    area: Id | None = None
    baseline: Annotated[int, Meta(ge=2, le=MAX_COMBATANTS)] | None = None

    def enact(self, draft: SwordDraft) -> None:
        play = draft.play
        if self.area is not None:
            if melee_areas.area_named(play, self.area) is None:
                raise UNKNOWN_AREA(area=self.area)
            if not self.cells:
                draft.emit(MeleeAreaDissolved(self.area, BY_GM))
                return
        for cell in self.cells:
            play.map.require_cell(cell)
        heads = melee_areas.heads_of(play)
        if not melee_areas.holds_both_sides(melee_areas.members(self.cells, heads)):
            raise ONE_SIDE()
        area_id = self.area or melee_areas.next_id(play)
        drawn = melee_areas.outline(set(self.cells), heads, self.baseline)
        draft.emit(MeleeAreaSet(area_id, *drawn, BY_GM))
        area = melee_areas.area_named(draft.play, area_id)
        assert area is not None
        melee_areas.merge_overlapping(draft, area, heads)
