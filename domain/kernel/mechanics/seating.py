"""Who commands a combatant, and what it does when nobody is asked."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Id, Order
from ransen.domain.kernel.engine.context import Need
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action, Command, Event, RecordEvent
from ransen.domain.kernel.mechanics.hiding import reveal_sheet
from ransen.domain.kernel.model.combatant import Orders
from ransen.domain.kernel.model.state import Play, Record

UNKNOWN_SEAT = Refusal.declare(
    "unknown_seat",
    "The table has no seat '{seat}' that could command {combatant:who}.",
    "{combatant:who}を担当できる席「{seat}」は、この卓にありません。",
)
HIDDEN_WITH_SEAT = Refusal.declare(
    "hidden_with_seat",
    "Only the GM sees the hidden, so {combatant:who} cannot have a seat.",
    "隠れた参加者は GM にしか見えないため、{combatant:who}に担当の席は付けられません。",
)


class SeatAssigned(RecordEvent, frozen=True, tag="SeatAssigned"):
    combatant: Who
    seat: Public[str | None]

    def note(self, record: Record) -> Record:
        others = {each: seat for each, seat in record.seats.items() if each != self.combatant}
        return replace(record, seats=others if self.seat is None else {**others, self.combatant: self.seat})


class OrdersSet(Event[Play], frozen=True, tag="OrdersSet"):
    combatant: Who
    reactions: Annotated[Order, OWNERS]
    orders: Annotated[Orders, OWNERS]
    ability_order: Annotated[Order | None, OWNERS] = None

    def evolve(self, play: Play) -> Play:
        return play.change(
            self.combatant, reactions=self.reactions, orders=self.orders, ability_order=self.ability_order
        )


class AssignSeat(Command[Play], frozen=True, tag="AssignSeat"):
    """Hand a combatant to a seat, or with null take it back."""

    is_edit = True
    during_prompt = True
    needs = frozenset({Need.TABLE})

    combatant: Id
    seat: Id | None

    def decide(self, draft: Draft[Play]) -> None:
        draft.require(self.combatant)
        assign_seat(draft, self.combatant, self.seat)


class SetOrders(Action[Play], frozen=True, tag="SetOrders"):
    """The standing order for reactions, and its exceptions by prompt kind or ability.

    What is left out stays.
    """

    statuses = UNTIL_CLOSED
    is_edit = True
    during_prompt = True

    reactions: Order | None = None
    orders: Orders | None = None

    def decide(self, draft: Draft[Play]) -> None:
        actor = draft.play.combatants[self.actor]
        orders = actor.orders if self.orders is None else self.orders
        draft.ruleset.require_reactions(orders, draft.play.content, actor)
        draft.emit(
            OrdersSet(
                actor.id, self.reactions or actor.reactions, orders, self.reactions or actor.ability_order
            )
        )


def assign_seat(draft: Draft[Play], combatant_id: str, seat: str | None) -> None:
    if seat is not None:
        if seat not in draft.context.facts.seats:
            raise UNKNOWN_SEAT(seat=seat, combatant=combatant_id)
        if draft.play.combatants[combatant_id].hidden:
            raise HIDDEN_WITH_SEAT(combatant=combatant_id)
        reveal_sheet(draft, combatant_id)
    draft.emit(SeatAssigned(combatant_id, seat))
