"""Resources: HP, MP, items and counters. What an ability costs, and a player's own bookkeeping."""

from typing import Annotated, Any, NamedTuple

from msgspec.structs import replace

from ransen.domain.kernel.abilities.scene import COUNTER, ITEM, AbilityStat, Scene
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, Id, Name, Number, Pack, Stack
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import UNTIL_CLOSED, Action, Event
from ransen.domain.kernel.mechanics.joining import NO_ABILITIES
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.model.abilities.effects import Resource
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.packs import packed
from ransen.domain.kernel.model.state import Play

NOT_ENOUGH_MP = Refusal.declare(
    "not_enough_mp",
    "{actor:who} has too little MP for {ability:name}, which costs {cost}.",
    "{actor:who}はMPが足りません。{ability:name}には{cost}点必要です。",
)
NOT_ENOUGH = Refusal.declare(
    "not_enough",
    "{actor:who} needs {cost} of {resource:name} for {ability:name}, and can spend {held}.",
    "{ability:name}には{resource:name}が{cost}必要ですが、{actor:who}が使えるのは{held}です。",
)
NO_STORED_MP = Refusal.declare(
    "cannot_pay_from",
    "{actor:who} carries no {item:name} that holds MP, or this costs none. Leave `pay_from` out.",
    "{actor:who}はMPの残った{item:name}を持っていないか、MPの消費がありません。",
)
UNKNOWN_RESOURCE = Refusal.declare(
    "unknown_resource",
    "{actor:who} has no resource `{resource}`. Use one of: {choices}. {hint}",
    "{actor:who}にリソース `{resource}` はありません。次から選んでください：{choices}。{hint}",
)
OUT_OF_BOUNDS = Refusal.declare(
    "out_of_bounds",
    "{resource:name} is {held} now, and must change to a number from 0 to {most}.",
    "{resource:name}は現在{held}です。0から{most}の範囲で増減させてください。",
)


class CounterChanged(Event[Play], frozen=True, tag="CounterChanged"):
    combatant: Who
    counter: Annotated[str, OWNERS]
    name: Annotated[str, OWNERS]
    before: Annotated[int, OWNERS]
    value: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        counters = play.combatants[self.combatant].counters
        return play.change(self.combatant, counters={**counters, self.counter: self.value})


class ResourceAdjusted(Event[Play], frozen=True, tag="ResourceAdjusted"):
    """Its owner changed it by hand, for the reason in `note`. The next event has the change."""

    combatant: Who
    resource: Annotated[str, OWNERS]
    amount: Annotated[int, OWNERS]
    note: Annotated[str, OWNERS]


class AdjustResource(Action[Play], frozen=True, tag="AdjustResource"):
    """Keep one's own count: add `amount` to `mp`, a `counter:ID` or an `item:ID`. The log says who did it."""

    statuses = UNTIL_CLOSED
    during_prompt = True

    resource: Resource
    amount: Number
    note: Name = ""
    part: Id | None = None

    def decide(self, draft: Draft[Play]) -> None:
        if draft.ruleset.abilities is None:
            raise NO_ABILITIES(ruleset=draft.ruleset.name)
        scene = Scene(draft, draft.play.combatants[self.actor], self.part)
        draft.ruleset.require_part(scene.who, self.part)
        own = own_resources(draft.play, scene.who)
        if self.resource not in own:
            hint = did_you_mean(self.resource, {each: [name_of(each)] for each in own})
            raise UNKNOWN_RESOURCE(actor=self.actor, resource=self.resource, choices=own, hint=hint)
        held, most = scene.own_number(self.resource), most_of(scene, self.resource)
        if not self.amount or not 0 <= held + self.amount <= most:
            raise OUT_OF_BOUNDS(resource=name_of(self.resource), held=held, most=most)
        draft.emit(ResourceAdjusted(self.actor, name_of(self.resource), self.amount, self.note))
        change_resource(draft, Target(self.actor, self.part), self.resource, self.amount, scene.rules.rule)


def own_resources(play: Play, who: Combatant) -> list[str]:
    """An item counts if it is in the pack, or was when the combatant joined."""
    counters = [COUNTER + each for each in (*play.kit_of(who).counters, *who.counters)]
    items = [ITEM + stack.item for stack in (*who.pack, *who.sheet.pack)]
    return list(dict.fromkeys(["mp", *counters, *items]))


def name_of(resource: str) -> str:
    return resource.removeprefix(COUNTER) if resource.startswith(COUNTER) else resource.removeprefix(ITEM)


def most_of(scene: Scene, resource: str) -> int:
    if resource in ("hp", "mp"):
        return scene.own_number(f"max_{resource}")
    counter = scene.draft.play.counter_rule(scene.who, name_of(resource))
    return counter.max if counter is not None and resource.startswith(COUNTER) else MAX_NUMBER


def change_resource(draft: Draft[Any], target: Target, resource: str, by: int, rule: str) -> None:
    """It stops at the maximum, and at 0 unless it is HP."""
    who = draft.play.combatants[target.id]
    scene = Scene(draft, who, target.part)
    held = scene.own_number(resource)
    value = max(min(held + by, most_of(scene, resource)), -MAX_NUMBER if resource == "hp" else 0)
    if value == held:
        return
    name = name_of(resource)
    if resource == "hp":
        scene.rules.set_hp(draft, target, value, rule)
    elif resource == "mp":
        scene.rules.set_mp(draft, target, value, rule)
    elif resource.startswith(COUNTER):
        counter = draft.play.counter_rule(who, name)
        draft.emit(CounterChanged(who.id, name, counter.title if counter else name, held, value, rule))
    elif value < held:
        draft.emit(PackChanged(who.id, _less(who.pack, name, held - value), rule))
    elif (fuller := packed(who.pack, Stack(name, value - held))) is not None:
        draft.emit(PackChanged(who.id, fuller, rule))


def _less(pack: Pack, item: str, count: int) -> Pack:
    left = []
    for stack in pack:
        taken = min(count, stack.count) if stack.item == item else 0
        count -= taken
        if taken < stack.count:
            left.append(replace(stack, count=stack.count - taken) if taken else stack)
    return tuple(left)


class Bill(NamedTuple):
    """`mp` is the user's own. `pack` is what is left of it once a store of MP has paid `stored_mp`."""

    mp: int = 0
    others: tuple[tuple[str, int], ...] = ()
    stored_mp: int = 0
    pack: Pack = ()


def bill_for(scene: Scene, activity: Activity, pay_from: str | None = None) -> Bill:
    """Refuses what cannot be paid. The item `pay_from` pays as much of the MP as it holds."""
    costs: dict[str, int] = {"mp": scene.number(activity.cost_mp)}
    for cost in activity.cost:
        if scene.holds(cost.when):
            costs[cost.resource] = costs.get(cost.resource, 0) + max(scene.number(cost.amount), 0)
    mp = costs.pop("mp")
    bill = Bill(max(scene.adjusted(AbilityStat.COST_MP, mp), 0) if mp > 0 else 0, tuple(costs.items()))
    if pay_from is not None:
        bill = _paid_from(scene, bill, pay_from)
    if bill.mp and bill.mp > scene.own_number("mp"):
        raise NOT_ENOUGH_MP(actor=scene.who.id, ability=activity.id, cost=bill.mp + bill.stored_mp)
    for resource, amount in bill.others:
        require_resource(scene, resource, amount, activity.id)
    return bill


def require_resource(scene: Scene, resource: str, amount: int, needed_by: str) -> None:
    """A cost in HP must leave at least 1."""
    if amount > (held := max(scene.own_number(resource) - (resource == "hp"), 0)):
        raise NOT_ENOUGH(
            actor=scene.who.id, ability=needed_by, resource=name_of(resource), cost=amount, held=held
        )


def stored_mp(play: Play, stack: Stack) -> int:
    """What is left in the one of the stack that is in use."""
    item = play.content.section("items").get(stack.item)
    full = getattr(item, "stores_mp", 0)
    return full if stack.charges is None or not full else stack.charges


def _paid_from(scene: Scene, bill: Bill, item: str) -> Bill:
    pack = scene.who.pack
    for place, stack in enumerate(pack):
        if stack.item == item and bill.mp and (stored := stored_mp(scene.draft.play, stack)):
            paid = min(stored, bill.mp)
            count = stack.count - (paid == stored)
            left = (Stack(item, count, stored - paid or None),) if count else ()
            return Bill(bill.mp - paid, bill.others, paid, (*pack[:place], *left, *pack[place + 1 :]))
    raise NO_STORED_MP(actor=scene.who.id, item=item)


def pay(draft: Draft[Any], payer: Target, bill: Bill, rule: str) -> None:
    if bill.stored_mp:
        draft.emit(PackChanged(payer.id, bill.pack, rule))
    for resource, amount in (("mp", bill.mp), *bill.others):
        if amount:
            change_resource(draft, payer, resource, -amount, rule)
