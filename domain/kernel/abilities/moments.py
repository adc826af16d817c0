"""Moments: where a ruleset lets triggers fire, one after another, before it goes on.

All that a moment needs travels in its steps, so it can wait behind a prompt, and previews can follow it.
"""

from collections.abc import Hashable
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.abilities.allowance import can_pause, make_room
from ransen.domain.kernel.abilities.firing import Firing, firing_of
from ransen.domain.kernel.abilities.listeners import Listener, listeners_of, listening
from ransen.domain.kernel.abilities.skipping import TOO_MANY_TRIGGERS, gives_way, skip
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Order
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event, P, Step
from ransen.domain.kernel.engine.prompts import Decline, Question, open_prompt
from ransen.domain.kernel.model.abilities.ability import Party
from ransen.domain.kernel.model.abilities.effects import (
    CHANGES_MOMENT,
    AddCondition,
    AddModifier,
    Attach,
    CureCondition,
    EndEffect,
    GrantAction,
    Remind,
)
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import ABILITY, Combatant
from ransen.domain.kernel.model.state import Play

# Triggers stop firing this many deep.
MAX_CHAIN = 4

_HARMLESS = (AddCondition, AddModifier, Attach, CureCondition, EndEffect, GrantAction, Remind)
_ON_THE_WAY = (On.TARGETED, On.BEFORE_ROLL, On.AFTER_ROLL)


class Interruptible(Step[P], frozen=True):
    """A step that waits for a moment's triggers, which may change it."""

    def after(self, moment: Moment) -> "Interruptible[P] | None":
        """The step as the triggers have left it, or None if it no longer happens."""
        raise NotImplementedError

    def result(self, draft: Draft[P]) -> Hashable:
        """What would come of it, to tell whether a trigger would change anything."""
        return self

    def revised(self, moment: Moment) -> Moment:
        """The moment for the next trigger, once one has changed it. A check may no longer have `failed`."""
        return moment


class AbilityOffered(Event[Play], frozen=True, tag="AbilityOffered"):
    """What the owner decides on: a `check` and its `faces`, and the `amount` of the total or of HP."""

    combatant: Who
    ability: Annotated[str, OWNERS]
    on: Public[On]
    faces: Annotated[tuple[int, ...], OWNERS]
    amount: Annotated[int | None, OWNERS]
    check: Annotated[str | None, OWNERS] = None


class NextTrigger(Step[Play], frozen=True, tag="NextTrigger"):
    """The first of `waiting` has its turn.

    `then` is the ruleset's `Interruptible` that waits for them all.
    """

    moment: Moment
    waiting: tuple[Listener, ...]
    then: Any = None

    def run(self, draft: Draft[Play]) -> None:
        for place, listener in enumerate(self.waiting):
            if self.moment.cancelled or self.moment.redirected is not None:
                break
            if gives_way(draft, listener.owner, listener.ability):
                break
            if (firing := firing_of(draft, listener, self.moment)) is not None:
                turn = replace(self, waiting=self.waiting[place:])
                if (question := draft.ruleset.ability_rules.own_question(turn)) is not None:
                    return draft.then(question)
                if (why := turn.barred(draft, firing)) is None:
                    return turn.offer(draft, firing) if listener.optional else turn.fire(draft, firing)
                turn.skipped(draft, why)
        if (step := self.outcome(draft, self.moment)) is not None:
            draft.then(step)
        return None

    def is_harmless(self, play: Play) -> bool:
        effects = (each for listener in self.waiting for each in listener.trigger.effects)
        if self.then is not None or not all(isinstance(each, _HARMLESS) for each in effects):
            return False
        # Another's effects, checks or resistance are moments too, at which something else could strike.
        alone = all(
            it.trigger.target is Party.SELF and not (it.trigger.spreads or it.trigger.check)
            for it in self.waiting
        )
        return alone or not any(_may_strike_back(play, each) for each in play.combatants.values())

    def outcome(self, draft: Draft[Play], moment: Moment) -> Interruptible[Any] | None:
        if self.then is None:
            return None
        then = self.then
        if isinstance(then, dict):
            # Behind a prompt it was stored as plain JSON, since its type is the ruleset's.
            (then,) = draft.ruleset.codec.pending(msgspec.json.encode({"steps": [then]})).steps
        assert isinstance(then, Interruptible)
        return then.after(moment)

    def barred(self, draft: Draft[Play], firing: Firing) -> str | None:
        if len(self.moment.chain) >= MAX_CHAIN:
            return TOO_MANY_TRIGGERS
        try:
            firing.require()
        except Refusal as refusal:
            return refusal.code
        return None

    def decisive(self, draft: Draft[Play], firing: Firing) -> bool:
        """Whether firing would change the result. One that rolls, or does something else, always might."""
        changed = firing.foreseen()
        if changed is None:
            return True
        before, after = self.outcome(draft, self.moment), self.outcome(draft, changed)
        return (before and before.result(draft)) != (after and after.result(draft))

    def offer(self, draft: Draft[Play], firing: Firing) -> None:
        listener, moment = firing.listener, self.moment
        order = firing.scene.who.order_for_ability(listener.ability)
        choosy = order in (Order.IF_DECISIVE, Order.ASK_IF_DECISIVE) or moment.only_if_decisive
        if order is Order.NEVER or (choosy and not self.decisive(draft, firing)):
            self.skipped(draft, "order_never" if order is Order.NEVER else "not_decisive")
            self.go_on(draft, moment)
        elif order in (Order.ASK, Order.ASK_IF_DECISIVE):
            involved = moment.other if moment.subject.id == listener.owner else moment.subject
            draft.then(OfferAbility(listener.owner, involved.id if involved else None, self))
        else:
            self.fire(draft, firing)

    def fire(self, draft: Draft[Play], firing: Firing) -> None:
        moment = firing.fire()
        if self.waiting[1:] and moment != self.moment and (step := self.outcome(draft, moment)) is not None:
            moment = step.revised(moment)
        self.go_on(draft, moment)

    def go_on(self, draft: Draft[Play], moment: Moment) -> None:
        if self.then is not None or self.waiting[1:]:
            draft.then(NextTrigger(moment, self.waiting[1:], self.then))

    def skipped(self, draft: Draft[Play], why: str) -> None:
        listener = self.waiting[0]
        skip(draft, listener.owner, listener.ability, why)


class FireTrigger(Step[Play], frozen=True, tag="FireTrigger"):
    """Its owner has chosen to use the first trigger of `turn`."""

    turn: NextTrigger

    def run(self, draft: Draft[Play]) -> None:
        firing = firing_of(draft, self.turn.waiting[0], self.turn.moment)
        if firing is None or self.turn.barred(draft, firing) is not None:
            self.turn.go_on(draft, self.turn.moment)
        else:
            self.turn.fire(draft, firing)


class OfferAbility(Question[Play], frozen=True, tag="OfferAbility"):
    """The one kind of prompt for every optional ability."""

    kind = ABILITY
    rule = None

    turn: NextTrigger

    def firing(self, draft: Draft[Play]) -> Firing | None:
        return firing_of(draft, self.turn.waiting[0], self.turn.moment)

    def barred(self, draft: Draft[Play]) -> str | None:
        firing = self.firing(draft)
        return "no_longer_needed" if firing is None else self.turn.barred(draft, firing)

    def answers(self, draft: Draft[Play], prompt_id: str) -> tuple[Any, ...]:
        return (draft.ruleset.ability_rules.answer(self.combatant, prompt_id),)

    def accept(self, draft: Draft[Play]) -> None:
        draft.then(FireTrigger(self.turn))

    def decline(self, draft: Draft[Play]) -> None:
        self.turn.go_on(draft, self.turn.moment)

    def time_out(self, draft: Draft[Play], prompt_id: str) -> None:
        """An absent player's ability is not spent on nothing."""
        firing = self.firing(draft)
        return self.accept(draft) if firing and self.turn.decisive(draft, firing) else self.decline(draft)

    def run(self, draft: Draft[Play]) -> None:
        ability, moment = self.turn.waiting[0].ability, self.turn.moment
        if (why := self.barred(draft)) is not None:
            if self.combatant in draft.play.combatants:
                self.turn.skipped(draft, why)
            return self.decline(draft)
        if not can_pause(draft, (self, *draft.agenda)) and gives_way(draft, self.combatant, ability):
            return self.decline(draft)
        # An amount that another rolled or suffered may be a secret.
        own = moment.subject.id == self.combatant and (moment.amount or moment.faces)
        faces, amount = (moment.faces, moment.amount) if own else ((), None)
        checks = (tag.removeprefix("roll:") for tag in reversed(moment.tags) if tag.startswith("roll:"))
        check = next(checks, None) if faces else None
        draft.emit(AbilityOffered(self.combatant, ability, moment.on, faces, amount, check))
        options = (self.answers(draft, "")[0].tag(), Decline.tag())
        return open_prompt(draft, self, self.kind, self.combatant, options, ability=ability)


def _may_strike_back(play: Play, who: Combatant) -> bool:
    if who.conditions and not play.content.watched_by_conditions.isdisjoint(_ON_THE_WAY):
        return True
    on_sheet = [trigger for on in _ON_THE_WAY for *_, trigger in play.kit_of(who).triggers.get(on, ())]
    lasting = [it for each in who.effects for it in each.lasting.triggers if it.on in _ON_THE_WAY]
    effects = (each for trigger in (*on_sheet, *lasting) for each in trigger.effects)
    return not all(isinstance(each, (*_HARMLESS, *CHANGES_MOMENT)) for each in effects)


def interrupt(draft: Draft[Any], moment: Moment, then: Interruptible[Any] | None = None) -> bool:
    """Adds the steps of the triggers that may fire, and after them `then`.

    False, and adds none, if none may.
    """
    waiting = []
    for listener in listeners_of(draft, moment):
        if not make_room(draft, listener) and gives_way(draft, listener.owner, listener.ability):
            break
        waiting.append(listener)
    if waiting:
        draft.then(NextTrigger(moment, tuple(waiting), then))
    return bool(waiting)


def announce(
    draft: Draft[Any],
    on: On,
    who: Combatant,
    part: str | None = None,
    other: Target | None = None,
    tags: tuple[str, ...] = (),
    chain: tuple[str, ...] = (),
    amount: int = 0,
    others: tuple[str, ...] = (),
) -> None:
    """For a moment that triggers answer, and cannot change."""
    if listening(draft.play, who, on):
        interrupt(draft, Moment(on, Target(who.id, part), other, tags, chain, amount, others=others))


def announce_to_all(draft: Draft[Any], on: On) -> None:
    """For the start of the fight, and the start or end of a round."""
    for each in draft.play.combatants.values():
        if (each.sheet.abilities or each.effects or each.conditions) and each.standing:
            announce(draft, on, each)
