"""What follows by itself: from a change to one combatant, and once a command has run its course."""

from domain.kernel.course import end_if_decided
from domain.kernel.values import Status
from domain.sword_world import falling, lore, melee_areas, rounds
from domain.sword_world.roster import require_side
from domain.sword_world.state import Fighter, SwordDraft
from domain.sword_world.turns import TurnEnded


def changed(draft: SwordDraft, before: Fighter | None, after: Fighter | None) -> None:
    if after is not None:
        require_side(after.id, after.side)
        falling.follow_hp(draft, before, after)
        if draft.play.status is Status.RUNNING:
            _meet(draft, before, after)
    # While a prompt is open, `settle` does not run.
    if draft.play.prompts:
        melee_areas.upkeep(draft)


def _meet(draft: SwordDraft, before: Fighter | None, after: Fighter) -> None:
    """S2: a new kind that joins later, or is seen for the first time, is checked then."""
    if before is None:
        lore.consult_memory(draft)
    kind = lore.studied_as(after)
    if kind and (before is None or lore.studied_as(before) != kind):
        draft.then(lore.Study(after.id))


def settle(draft: SwordDraft) -> None:
    melee_areas.upkeep(draft)
    # S6: the end is tested after an action and its death checks.
    if draft.play.status is not Status.RUNNING or end_if_decided(draft, "S6"):
        return
    holder = draft.play.holder
    if holder is not None and not draft.play.combatants[holder].standing:
        draft.emit(TurnEnded(holder))
    rounds.advance(draft)
