"""Tries a sheet on an empty fight, so that what would stop it joining shows when it is saved."""

from datetime import UTC, datetime

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.board.grid import MAX_SIDE_CELLS, Map
from ransen.domain.kernel.engine.context import SERVER, Context
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.engine.spelling import respeller
from ransen.domain.kernel.log.decide import diceless
from ransen.domain.kernel.log.loading import content_for
from ransen.domain.kernel.mechanics.joining import enlist
from ransen.domain.kernel.model.combatant import Sheet
from ransen.domain.kernel.model.content import Content
from ransen.domain.kernel.model.state import Fight

EMPTY_MAP = Map(MAX_SIDE_CELLS, MAX_SIDE_CELLS)
CONTEXT = Context(SERVER, datetime.fromtimestamp(0, UTC))
# A sheet may name another combatant, such as its owner, who is only there in a real fight.
NEEDS_A_FIGHT = frozenset({"unknown_combatant"})
NEEDS_THE_CONTENT = frozenset({"unknown_content", "near_miss", "missing_power_row", "needs_numbers"})


def require_joinable(ruleset: Ruleset, content: Content, sheet: Sheet) -> None:
    """Raises the `Refusal` that `Join` would, at a table with this content."""
    _try(ruleset, content, sheet, overlooked=NEEDS_A_FIGHT)


def require_well_formed(ruleset: Ruleset, sheet: Sheet) -> None:
    """For a player, who may not learn from a refusal what the table's content holds."""
    _try(ruleset, ruleset.starter, sheet, overlooked=NEEDS_A_FIGHT | NEEDS_THE_CONTENT)


def _try(ruleset: Ruleset, content: Content, sheet: Sheet, overlooked: frozenset[str]) -> None:
    loaded = ruleset.starter.overlaid(content_for(sheet, content))
    play = replace(ruleset.blank.play, map=EMPTY_MAP, content=loaded, options=ruleset.types.options())
    draft = diceless(ruleset, Fight(ruleset.blank.record, play), replace(CONTEXT, table_content=content))
    try:
        sheet = respeller(ruleset, content).checked(sheet)
        enlist(draft, replace(sheet, position=(0, 0), seat=None))
    except Refusal as refusal:
        if refusal.code not in overlooked:
            refusal.names = FightNames(ruleset)
            raise
