"""What follows by itself: from a change to one combatant, and once a command has run its course."""

from ransen.domain.kernel.abilities.limits import recall_uses, take_back_uses
from ransen.domain.kernel.base.values import FightStatus
from ransen.domain.kernel.engine.prompts import PromptClosed
from ransen.domain.kernel.mechanics.expiry import expire_brief
from ransen.domain.kernel.mechanics.lifecycle import end_if_decided
from ransen.domain.kernel.mechanics.vitals import StateChanged
from ransen.domain.kernel.rulings.rewind import Rewound
from ransen.domain.sword_world.combat import falling, lore
from ransen.domain.sword_world.melee import melee_areas
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.roster import require_side
from ransen.domain.sword_world.turns import rounds
from ransen.domain.sword_world.turns.turns import TurnEnded


def changed(draft: SwordDraft, before: Fighter | None, after: Fighter | None) -> None:
    if after is not None:
        require_side(after.id, after.side)
        falling.follow_hp(draft, before, after)
        if before is None and after.sheet.abilities:
            recall_uses(draft, after.id)
        if draft.play.status is FightStatus.RUNNING:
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
    expire_brief(draft, "S26")
    if _stirred(draft):
        melee_areas.upkeep(draft)
        # S6: only now, with every death check made, can the fight be over.
        if draft.play.status is FightStatus.RUNNING and not end_if_decided(draft, "S6"):
            holder = draft.play.holder
            if holder is not None and not draft.play.combatants[holder].standing:
                draft.emit(TurnEnded(holder))
                expire_brief(draft, "S26")
            rounds.offer_turns(draft)
    if draft.play.status is FightStatus.RUNNING:
        done = len(draft.events)
        rounds.advance(draft)
        # A summoned creature may have left as the phase ended.
        if not draft.queued and any(isinstance(each, StateChanged) for each in draft.events[done:]):
            settle(draft)


def rewound(draft: SwordDraft, abandoned: SwordPlay) -> None:
    take_back_uses(draft, abandoned)
    lore.keep_lore(draft, abandoned)


def _stirred(draft: SwordDraft) -> bool:
    """Whether anything but the turn may have changed since the fight was last at rest."""
    was, now = draft.plays[0], draft.play
    assert isinstance(was, SwordPlay)
    if was.combatants is not now.combatants or was.melee_areas is not now.melee_areas:
        return True
    if was.map is not now.map or was.content is not now.content:
        return True
    return any(isinstance(event, (PromptClosed, Rewound)) for event in draft.events)
