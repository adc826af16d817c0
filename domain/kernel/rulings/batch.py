"""Several of the GM's edits as one commit, and telling an edit that changes nothing."""

from typing import Annotated, Any, Generic

from msgspec import Meta

from ransen.domain.kernel.base.glossary import Words
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import MAX_COMBATANTS
from ransen.domain.kernel.base.wording import message
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Command
from ransen.domain.kernel.engine.type_slots import OwnEdit
from ransen.domain.kernel.mechanics.vitals import SetPosition, require_free
from ransen.domain.kernel.model.state import Play

UNCHANGED = Refusal.declare(
    "no_change", "Everything is already as this would set it.", "すでにその内容になっています。"
)
DICE_ON_A_MEMBER = Refusal.declare(
    "faces_refused",
    "Put `faces`, `entropy` and `modifiers` on the Batch itself.",
    "出目や修正は、一括操作そのものに指定してください。",
)
IN_MEMBER = Words("`commands[{place}]`: {cause}", "{place}番の操作：{cause}")


class Batch(Command[Play], Generic[OwnEdit], frozen=True, tag="Batch"):
    """Apply `commands` in order as one commit, or if any is refused, none of them.

    Those that change nothing are skipped. Only the final positions must be free, so two SetPosition can swap
    tokens. What the rules make of the edits, such as a death check, follows after the last.
    """

    during_prompt = True
    needs = frozenset({Need.TABLE})

    commands: Annotated[tuple[OwnEdit, ...], Meta(min_length=1, max_length=MAX_COMBATANTS)]

    def decide(self, draft: Draft[Play]) -> None:
        emitted = len(draft.events)
        for place, command in enumerate(self.commands):
            try:
                _apply(draft, command)
            except Refusal as refusal:
                refusal.message = message(IN_MEMBER, place=place, cause=refusal.message)
                raise
        if len(draft.events) == emitted:
            raise UNCHANGED()
        moved = (each.combatant for each in self.commands if isinstance(each, SetPosition))
        for combatant in filter(None, map(draft.play.combatants.get, moved)):
            require_free(draft.play, combatant.footprint, combatant.id, combatant.standing)


def _apply(draft: Draft[Play], command: Command[Any]) -> None:
    if command.faces is not None or command.entropy is not None or command.modifiers or command.claims:
        raise DICE_ON_A_MEMBER()
    mark = Mark(draft)
    try:
        if isinstance(command, SetPosition):
            command.announce(draft)
            command.place(draft, alone=False)
        else:
            admit(draft, command)
    except Refusal as refusal:
        if refusal.code != UNCHANGED.code:
            raise
    if mark.unchanged():
        mark.drop_events()


class Mark:
    """A draft as it stood at one moment."""

    def __init__(self, draft: Draft[Play]) -> None:
        self._draft = draft
        self._state = (draft.play, draft.record, len(draft.queued))
        self._emitted = len(draft.events)

    def unchanged(self) -> bool:
        return self._state == (self._draft.play, self._draft.record, len(self._draft.queued))

    def drop_events(self) -> None:
        del self._draft.events[self._emitted :], self._draft.plays[self._emitted + 1 :]
