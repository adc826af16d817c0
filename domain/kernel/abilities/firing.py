"""One trigger at one moment: whether it can fire, what it costs, and how it changes the moment."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.limits import count_use, require_use
from ransen.domain.kernel.abilities.listeners import Listener
from ransen.domain.kernel.abilities.resources import bill_for, pay
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.abilities.tags import TRIGGERED, tags_of
from ransen.domain.kernel.abilities.targeting import range_of
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Mention, Public, Who
from ransen.domain.kernel.base.values import Modifier
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.lasting import spend_use
from ransen.domain.kernel.model.abilities.ability import Party, Shape
from ransen.domain.kernel.model.abilities.active import ActiveEffect
from ransen.domain.kernel.model.abilities.effects import (
    CHANGES_MOMENT,
    Cancel,
    ChangeAmount,
    ChangeDice,
    DiceChange,
    Effect,
    Recipient,
    Redirect,
    Remind,
)
from ransen.domain.kernel.model.abilities.quantities import bounded
from ransen.domain.kernel.model.abilities.uses import Aim, Moment, Target, Use
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.state import Play

CANNOT_ACT = Refusal.declare("cannot_act", "{actor:who} is unable to act.", "{actor:who}は行動できません。")
PART_DISABLED = Refusal.declare(
    "part_disabled",
    "{part:name} of {actor:who} is out of HP.",
    "{actor:who}の{part:name}はHPが残っていません。",
)


class AbilityTriggered(Event[Play], frozen=True, tag="AbilityTriggered"):
    """An ability that fires is seen by all, even on a concealed sheet."""

    combatant: Who
    part: Public[str | None]
    ability: Public[str]
    on: Public[On]
    target: Mention
    rule: Public[str]


class DiceChanged(Event[Play], frozen=True, tag="DiceChanged"):
    combatant: Who
    ability: Public[str]
    before: Public[tuple[int, ...]]
    faces: Public[tuple[int, ...]]
    total: Annotated[int, OWNERS]
    rule: Public[str]


class Redirected(Event[Play], frozen=True, tag="Redirected"):
    combatant: Who
    instead_of: Mention
    ability: Public[str]
    rule: Public[str]


class Cancelled(Event[Play], frozen=True, tag="Cancelled"):
    """What was about to happen to `combatant` at the moment `on` does not."""

    combatant: Who
    ability: Public[str]
    on: Public[On]
    rule: Public[str]


class Firing(Struct, frozen=True, gc=False):
    """A trigger whose condition holds. `effect` is the lasting effect that it belongs to, if any."""

    listener: Listener
    moment: Moment
    scene: Scene
    target: Target
    effect: ActiveEffect | None

    def require(self) -> None:
        """Refuses it if it cannot fire."""
        listener, scene = self.listener, self.scene
        trigger, who, play = listener.trigger, scene.who, scene.draft.play
        if listener.effect is None and listener.condition is None and not scene.alive(who, listener.part):
            raise PART_DISABLED(actor=who.id, part=listener.part)
        if listener.optional and not trigger.while_unable and not can_act(play, who, scene.part):
            raise CANNOT_ACT(actor=who.id)
        if trigger.limit is not None:
            require_use(play, who, listener.key, listener.part, trigger.limit, listener.ability)
        if trigger.form is not Shape.SELF:
            place = play.combatants[self.target.id].footprint
            scene.rules.require_reach(play, who.footprint, place, range_of(trigger))
        use = self.use()
        if trigger.cost or trigger.cost_mp:
            bill_for(replace(scene, tags=use.tags, spends=False), use.activity)
        scene.rules.require_possible(scene.draft, use, self.target)

    def use(self) -> Use:
        listener, scene, trigger = self.listener, self.scene, self.listener.trigger
        activity = trigger.fired_by(listener.ability, listener.name, listener.name_ja, listener.tags)
        return Use(
            actor=listener.owner,
            activity=activity,
            rule=scene.rules.rule,
            part=scene.part,
            tags=tags_of(activity, TRIGGERED),
            lasting=listener.lasting,
            rank=scene.rank,
            other=None if scene.other is None else Target(scene.other.id, scene.other_part),
            amount=self.moment.amount,
            source=scene.source,
            stacks=scene.stacks,
            chain=(*self.moment.chain, listener.link),
            context=self.moment.tags,
            others=self.moment.others,
        )

    def _changes(self) -> list[Effect]:
        effects = self.listener.trigger.effects
        return [each for each in effects if isinstance(each, CHANGES_MOMENT) and self.scene.holds(each.when)]

    def foreseen(self) -> Moment | None:
        """The moment as firing would leave it. None if that takes a die, or if it changes no moment."""
        moment, changes = self.moment, self._changes()
        for effect in changes:
            if isinstance(effect, ChangeDice) and effect.how is DiceChange.REROLL:
                return None
            if isinstance(effect, ChangeAmount) and self.scene.formula(effect.by).dice:
                return None
            moment = self._changed(moment, effect)
        return moment if changes else None

    def fire(self) -> Moment:
        """Pays for it, adds the steps of its effects, and gives the moment as it has left it."""
        listener, scene, moment, use = self.listener, self.scene, self.moment, self.use()
        draft, trigger, rule = scene.draft, listener.trigger, use.rule
        # A mere reminder must not give away a concealed ability.
        if not all(isinstance(each, Remind) for each in trigger.effects):
            aimed = None if self.target.id == use.actor else self.target.id
            draft.emit(AbilityTriggered(use.actor, listener.part, listener.ability, moment.on, aimed, rule))
        if trigger.cost or trigger.cost_mp:
            pay(
                draft,
                Target(use.actor, use.part),
                bill_for(replace(scene, tags=use.tags), use.activity),
                rule,
            )
        if trigger.limit is not None:
            count_use(draft, use.actor, listener.key, listener.part, trigger.limit)
        if self.effect is not None and self.effect.uses:
            spend_use(draft, use.actor, self.effect, rule)
        if changes := self._changes():
            if trigger.check is not None and not scene.rules.passes(draft, use, moment):
                return moment
            use = replace(use, activity=replace(use.activity, check=None))
            for effect in changes:
                before, moment = moment, self._changed(moment, effect)
                self._record(before, moment)
        if use.activity.effects:
            scene.rules.release(draft, use, Aim((self.target,)))
        return moment

    def _changed(self, moment: Moment, effect: Effect) -> Moment:
        match effect:
            case Cancel():
                return replace(moment, cancelled=True)
            case Redirect():
                own = Target(self.listener.owner, self.listener.part)
                to = own if effect.to is Recipient.SELF else self.target
                return replace(moment, redirected=to, sure_hit=effect.sure_hit)
            case ChangeAmount():
                added = moment.amount + self.scene.rolled(effect.by)
                amount = bounded(-(-added * self.scene.number(effect.percent) // 100))
                change = Modifier(self.listener.ability, amount - moment.amount)
                return replace(moment, amount=amount, changes=(*moment.changes, change))
            case ChangeDice() if moment.faces:
                if effect.how is DiceChange.REROLL:
                    faces = self.scene.draft.roll(
                        "reroll", moment.subject.id, len(moment.faces), moment.sides
                    )
                else:
                    faces = tuple([moment.sides + 1 - face for face in moment.faces])
                return replace(moment, faces=faces, amount=moment.amount + sum(faces) - sum(moment.faces))
        return moment

    def _record(self, before: Moment, after: Moment) -> None:
        draft, ability, rule = self.scene.draft, self.listener.ability, self.scene.rules.rule
        if after.faces is not before.faces:
            draft.emit(DiceChanged(after.subject.id, ability, before.faces, after.faces, after.amount, rule))
        elif after.redirected is not None and after.redirected != before.redirected:
            reveal(draft, after.redirected.id, rule)
            draft.emit(Redirected(after.redirected.id, after.subject.id, ability, rule))
        elif after.cancelled and not before.cancelled:
            draft.emit(Cancelled(after.subject.id, ability, after.on, rule))


def firing_of(draft: Draft[Any], listener: Listener, moment: Moment) -> Firing | None:
    """None if the trigger's condition does not hold, or whom it needs has gone."""
    combatants, rules = draft.play.combatants, draft.ruleset.ability_rules
    who = combatants.get(listener.owner)
    if who is None or not rules.present(who) or moment.subject.id not in combatants:
        return None
    is_subject = who.id == moment.subject.id
    part = listener.part or (moment.subject.part if is_subject else None)
    other = moment.other
    scene = Scene(draft, who, part, tags=moment.tags, amount=moment.amount, roll=sum(moment.faces))
    scene.rank, scene.subject = listener.rank, moment.subject
    if other is not None:
        scene.other, scene.other_part = combatants.get(other.id), other.part
    effect = None
    if listener.effect is not None:
        effect = next(
            (it for it in who.effects if (it.key, it.part) == (listener.effect, listener.part)), None
        )
        if effect is None:
            return None
        scene = scene.within(effect)
    elif listener.condition is not None and who.condition(listener.condition) is None:
        return None
    target: Target | None
    match listener.trigger.target:
        case Party.SELF:
            target = Target(who.id, part)
        case Party.OTHER:
            target = other
        case Party.SUBJECT:
            target = moment.subject
        case Party.SOURCE:
            target = Target(scene.source) if scene.source else None
    if target is None or target.id not in combatants or not rules.present(combatants[target.id]):
        return None
    return Firing(listener, moment, scene, target, effect) if scene.holds(listener.trigger.when) else None
