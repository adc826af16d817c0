"""HP, MP, pack, side, state and position: the events that set them, and the GM's rulings on them."""

from typing import Annotated

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, Amount, Cell, CombatantState, Id, Number, Pack, Side
from ransen.domain.kernel.board.footprints import (
    Footprint,
    astride_wall,
    on_map,
)
from ransen.domain.kernel.board.paths import nearest_free
from ransen.domain.kernel.engine.context import MISSING_CONTENT
from ransen.domain.kernel.engine.draft import AnyEvent, Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.hiding import reveal_sheet
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.state import Play

OFF_THE_MAP = Refusal.declare(
    "off_the_map",
    "{combatant:who} cannot be at {cell}: the map is {width} × {height}, from [0, 0].",
    "{combatant:who}を {cell} には置けません。マップは [0, 0] から {width} × {height} マスです。",
)
NO_ROOM = Refusal.declare(
    "no_room",
    "{combatant:who} covers {size} × {size} cells, and at {cell} a wall or a shut door would run through it.",
    "{combatant:who}は {size} × {size} マスを占めるため、{cell} では壁か閉じた扉をまたいでしまいます。",
)
CELL_TAKEN = Refusal.declare(
    "cell_taken",
    "{combatant:who} cannot be at {cell}, where {occupant:who} stands.",
    "{cell} には{occupant:who}がいるため、{combatant:who}を置けません。",
)

OVER_MAXIMUM = Refusal.declare(
    "over_maximum",
    "The most is {maximum}. Raise `{field}` with EditCombatant.",
    "上限は {maximum} です。先にシートの{field:term}を上げてください。",
)
SAME_STATE = Refusal.declare(
    "no_change", "{combatant:who} is already {state:term}.", "{combatant:who}はすでに「{state:term}」です。"
)
MAP_FULL = Refusal.declare(
    "cell_taken", "Every cell of the map is taken.", "マップに空いているマスがありません。"
)


class HpChanged(Event[Play], frozen=True, tag="HpChanged"):
    combatant: Who
    before: Annotated[int, OWNERS]
    hp: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, hp=self.hp)


class MpChanged(Event[Play], frozen=True, tag="MpChanged"):
    combatant: Who
    before: Annotated[int, OWNERS]
    mp: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, mp=self.mp)


class PackChanged(Event[Play], frozen=True, tag="PackChanged"):
    combatant: Who
    pack: Annotated[Pack, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, pack=self.pack)


class SideChanged(Event[Play], frozen=True, tag="SideChanged"):
    combatant: Who
    side: Public[Side]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, side=self.side)


class StateChanged(Event[Play], frozen=True, tag="StateChanged"):
    combatant: Who
    state: Public[CombatantState]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, state=self.state)


class Placed(Event[Play], frozen=True, tag="Placed"):
    combatant: Who
    position: Public[Cell]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(self.combatant, position=self.position)


def alter(draft: Draft[Play], combatant_id: str, *events: AnyEvent) -> None:
    """Emit events about one combatant, and let the ruleset draw the consequences."""
    before = draft.play.combatants[combatant_id]
    for event in events:
        draft.emit(event)
    draft.ruleset.changed(draft, before, draft.play.combatants[combatant_id])


def require_free(play: Play, footprint: Footprint, combatant_id: str, standing: bool = True) -> None:
    """Refuses a place where it does not fit. One who is not `standing` may share its cells."""
    cell, grid = footprint.position, play.map
    if not on_map(grid, footprint):
        corner = footprint.bottom_right if grid.holds(cell) else cell
        raise OFF_THE_MAP(combatant=combatant_id, cell=corner, width=grid.width, height=grid.height)
    if astride_wall(grid, footprint):
        raise NO_ROOM(combatant=combatant_id, cell=cell, size=footprint.size)
    for occupant in play.occupants(footprint) if standing else ():
        if occupant.id != combatant_id:
            raise CELL_TAKEN(combatant=combatant_id, cell=cell, occupant=occupant.id)


def require_at_most(value: int, maximum: int, field: str) -> None:
    if value > maximum:
        raise OVER_MAXIMUM(maximum=maximum, field=field)


def rising(play: Play, combatant_id: str, rule: str) -> list[AnyEvent]:
    """The events that put one who is out back on its feet, on the nearest free cell, if any."""
    riser = play.combatants[combatant_id]
    others = [each for each in play.combatants.values() if each.standing and each is not riser]
    taken = [cell for each in others for cell in each.footprint.cells]
    cell = nearest_free(play.map, riser.position, taken, riser.size)
    if cell is None:
        return []
    moved: list[AnyEvent] = [] if cell == riser.position else [Placed(combatant_id, cell, rule)]
    return [*moved, StateChanged(combatant_id, CombatantState.ACTIVE, rule)]


class SetHp(CombatantRuling[Play], frozen=True, tag="SetHp"):
    """Falling and death follow by the rules; to stand someone up, send SetState."""

    hp: Number

    def enact(self, draft: Draft[Play]) -> None:
        combatant = draft.play.combatants[self.combatant]
        require_at_most(self.hp, combatant.max_hp, "max_hp")
        alter(draft, combatant.id, HpChanged(combatant.id, combatant.hp, self.hp, BY_GM))


class SetMp(CombatantRuling[Play], frozen=True, tag="SetMp"):
    """Set a combatant's MP."""

    mp: Amount

    def enact(self, draft: Draft[Play]) -> None:
        combatant = draft.play.combatants[self.combatant]
        require_at_most(self.mp, combatant.max_mp, "max_mp")
        alter(draft, combatant.id, MpChanged(combatant.id, combatant.mp, self.mp, BY_GM))


class ChangeHp(CombatantRuling[Play], frozen=True, tag="ChangeHp"):
    """Add `difference` to a combatant's HP, or to a `part`'s, up to the maximum. It may be negative."""

    difference: Number
    part: Id | None = None

    def enact(self, draft: Draft[Play]) -> None:
        combatant = draft.play.combatants[self.combatant]
        if self.part is not None:
            draft.ruleset.require_part(combatant, self.part)
            rules = draft.ruleset.ability_rules
            body = rules.body(combatant, self.part)
            hp = max(min(body.hp + self.difference, body.max_hp), -MAX_NUMBER)
            rules.set_hp(draft, Target(combatant.id, self.part), hp, BY_GM)
            return
        hp = max(min(combatant.hp + self.difference, combatant.max_hp), -MAX_NUMBER)
        alter(draft, combatant.id, HpChanged(combatant.id, combatant.hp, hp, BY_GM))


class ChangeMp(CombatantRuling[Play], frozen=True, tag="ChangeMp"):
    """Add `difference` to a combatant's MP, keeping it between 0 and its maximum."""

    difference: Number

    def enact(self, draft: Draft[Play]) -> None:
        combatant = draft.play.combatants[self.combatant]
        mp = max(min(combatant.mp + self.difference, combatant.max_mp), 0)
        alter(draft, combatant.id, MpChanged(combatant.id, combatant.mp, mp, BY_GM))


class SetPack(CombatantRuling[Play], frozen=True, tag="SetPack"):
    """Replace all that a combatant carries in its pack."""

    needs = MISSING_CONTENT

    pack: Pack

    def enact(self, draft: Draft[Play]) -> None:
        alter(draft, self.combatant, PackChanged(self.combatant, self.pack, BY_GM))


class SetSide(CombatantRuling[Play], frozen=True, tag="SetSide"):
    """Put a combatant on another side."""

    side: Side

    def enact(self, draft: Draft[Play]) -> None:
        alter(draft, self.combatant, SideChanged(self.combatant, self.side, BY_GM))
        if self.side is Side.FRIENDLY:
            reveal_sheet(draft, self.combatant)


class SetPosition(CombatantRuling[Play], frozen=True, tag="SetPosition"):
    """Put a combatant on any free cell, without moving it there."""

    position: Cell

    def enact(self, draft: Draft[Play]) -> None:
        self.place(draft, alone=draft.play.combatants[self.combatant].standing)

    def place(self, draft: Draft[Play], *, alone: bool) -> None:
        size = draft.play.combatants[self.combatant].size
        require_free(draft.play, Footprint(self.position, size), self.combatant, alone)
        alter(draft, self.combatant, Placed(self.combatant, self.position, BY_GM))


class SetState(CombatantRuling[Play], frozen=True, tag="SetState"):
    """Record a fall, death, surrender or flight, or put a combatant back on its feet."""

    state: CombatantState

    def enact(self, draft: Draft[Play]) -> None:
        if draft.play.combatants[self.combatant].state is self.state:
            raise SAME_STATE(combatant=self.combatant, state=self.state)
        if self.state is not CombatantState.ACTIVE:
            alter(draft, self.combatant, StateChanged(self.combatant, self.state, BY_GM))
        elif events := rising(draft.play, self.combatant, BY_GM):
            alter(draft, self.combatant, *events)
        else:
            raise MAP_FULL()
