"""Carrying out an ability's effects on one target. Each is a step, since any may roll or meet a prompt."""

from typing import Annotated, Any

from msgspec.structs import replace

from ransen.domain.kernel.abilities.grants import grant_action
from ransen.domain.kernel.abilities.placing import move_target, summon
from ransen.domain.kernel.abilities.resources import change_resource, most_of
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene, scene_of
from ransen.domain.kernel.abilities.skipping import gives_way
from ransen.domain.kernel.abilities.tags import RESISTED
from ransen.domain.kernel.base.secrecy import OWNERS, AbsentIfFalse, Public, Who
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.conditions import add_condition, end_condition
from ransen.domain.kernel.mechanics.lasting import attach, end_effects
from ransen.domain.kernel.mechanics.modifiers import add_modifier
from ransen.domain.kernel.model.abilities.ability import Bonus, Lasting, Resisted, Shape
from ransen.domain.kernel.model.abilities.active import ActiveEffect, Ends, Span
from ransen.domain.kernel.model.abilities.effects import (
    AddCondition,
    AddModifier,
    AnyEffect,
    Attach,
    ChangeResource,
    CureCondition,
    Damage,
    EndEffect,
    GrantAction,
    Heal,
    MoveTarget,
    Recipient,
    Remind,
    Stacked,
    Summon,
    Timed,
)
from ransen.domain.kernel.model.abilities.uses import Cause, Target, Use
from ransen.domain.kernel.model.state import Play


class Reminded(Event[Play], frozen=True, tag="Reminded"):
    """The table settles this ability by hand. Players see it only on a known sheet."""

    combatant: Who
    ability: Public[str]
    text: Public[str]
    applied: Annotated[bool, AbsentIfFalse("combatant")] = False


class Unaffected(Event[Play], frozen=True, tag="Unaffected"):
    """The ability's condition does not hold for this target."""

    combatant: Who
    ability: Annotated[str, OWNERS]
    rule: Public[str]


class ApplyEffect(Step[Play], frozen=True, tag="ApplyEffect"):
    """`place` is that of the effect in its activity. A target with no part is the whole body."""

    use: Use
    place: int
    target: Target
    resisted: bool = False

    def run(self, draft: Draft[Play]) -> None:
        use, rules = self.use, draft.ruleset.ability_rules
        who = draft.play.combatants.get(self.target.id)
        if who is None or not rules.present(who) or use.actor not in draft.play.combatants:
            return
        if _gives_way(draft, use):
            return
        effect, scene = use.activity.effects[self.place], scene_of(draft, use, self.target)
        tags = (*use.tags, *use.context, RESISTED) if self.resisted else (*use.tags, *use.context)
        if effect.when is None or replace(scene, tags=tags).holds(effect.when):
            self._apply(draft, scene, effect)

    def _apply(self, draft: Draft[Play], scene: Scene, effect: AnyEffect) -> None:
        use, target = self.use, self.target
        ability, rule = use.activity.id, use.rule
        part = None if isinstance(effect, Timed) and effect.whole_body else target.part
        match effect:
            case AddCondition():
                until_round, ends = self._span(scene, effect)
                if not draft.known(use.actor):
                    # Players see the source of a condition only if they know the sheet of `ends.by`.
                    ends = replace(ends or Ends(), by=use.actor)
                add_condition(
                    draft, target.id, effect.condition, Span(until_round, ends), rule, part, ability
                )
            case CureCondition():
                end_condition(draft, target.id, effect.condition, "cured", rule, target.part)
            case AddModifier() if effect.uses is None:
                value, span = scene.rolled(effect.value), self._span(scene, effect)
                key = effect.key or ability
                add_modifier(draft, target.id, key, effect.stat, value, span, rule, part, effect.stacking)
            case AddModifier():
                lasting = Lasting(modifiers=(Bonus(effect.stat, scene.rolled(effect.value)),))
                self._attach(scene, effect, effect.key or f"{ability}#{effect.stat}", lasting, part)
            case Attach() if use.lasting is not None:
                self._attach(scene, effect, effect.key or ability, use.lasting, part)
            case EndEffect():
                named = effect.ability or (None if effect.tagged else ability)
                end_effects(draft, target.id, named, effect.tagged, "cured", rule)
            case ChangeResource():
                by = scene.rolled(effect.by)
                if effect.taken_from is not None:
                    own = Scene(draft, draft.play.combatants[target.id], target.part)
                    room = most_of(own, effect.resource) - own.own_number(effect.resource)
                    by = max(min(by, room, own.own_number(effect.taken_from)), 0)
                    change_resource(draft, target, effect.taken_from, -by, rule)
                change_resource(draft, target, effect.resource, by, rule)
            case GrantAction():
                grant_action(draft, use, effect, target)
            case MoveTarget():
                move_target(scene, use, effect, target.id)
            case Summon():
                summon(draft, use, effect, target.id, self._span(scene, effect))
            case Remind():
                draft.emit(Reminded(use.actor, ability, reminder_text(draft.play, ability, effect)))
            case _:
                halved = self.resisted and use.activity.resisted is Resisted.HALVED
                scene.rules.apply(draft, use, effect, target, _cause(draft, use, target), halved)

    def _span(self, scene: Scene, effect: Timed) -> Span:
        use, rounds, until = self.use, None, effect.until
        if effect.rounds is not None:
            rounds = max(scene.adjusted(AbilityStat.ROUNDS, scene.rolled(effect.rounds)), 1)
        if self.resisted and use.activity.resisted is Resisted.SHORTENED and until is None:
            rounds = 1
        span: Span = scene.draft.play.span(rounds, until, use.actor)
        if effect.while_part is None:
            return span
        return Span(
            span.until_round, replace(span.ends or Ends(), by=use.actor, while_part=effect.while_part)
        )

    def _attach(self, scene: Scene, effect: Stacked, key: str, lasting: Lasting, part: str | None) -> None:
        use, (until_round, ends) = self.use, self._span(scene, effect)
        attached = ActiveEffect(
            key=key,
            ability=use.activity.id,
            name=use.activity.name,
            name_ja=use.activity.name_ja,
            by=use.actor,
            part=part,
            until_round=until_round,
            ends=ends,
            uses=effect.uses,
            lasting=lasting,
            rank=use.rank,
            tags=use.activity.tags,
        )
        attach(scene.draft, self.target.id, attached, use.rule, effect.stacking)


def _gives_way(draft: Draft[Any], use: Use, waiting: int = 0) -> bool:
    """Only an effect that happens by itself is ever skipped."""
    is_automatic = bool(use.chain) or draft.automatic_from is not None
    return is_automatic and gives_way(draft, use.actor, use.activity.id, waiting)


def _cause(draft: Draft[Any], use: Use, target: Target) -> Cause:
    """What a lasting effect does to its own holder, such as a poison's damage, is the doing of its source."""
    if use.source in (None, use.actor) or target.id != use.actor:
        return Cause(use.activity.id, use.actor, use.rule, use.part, use.tags, use.chain)
    source = use.source if use.source in draft.play.combatants else None
    return Cause(use.activity.id, source, use.rule, None, use.tags, use.chain)


def reminder_text(play: Play, ability_id: str, effect: Remind) -> str:
    entry = play.content.any_ability(ability_id)
    return effect.text or ("" if entry is None else entry.text or entry.text_ja)


def apply_effects(draft: Draft[Any], use: Use, target: Target, resisted: bool = False) -> None:
    """Adds the steps of the effects that one target gets, in their order.

    On a whole body, damage and healing reach each part that has HP; those of an area reach every part.
    """
    activity, rules = use.activity, draft.ruleset.ability_rules
    if (resisted and activity.resisted is Resisted.NEGATED) or _gives_way(draft, use, len(draft.queued)):
        return None
    if (
        activity.when is not None
        and activity.when.reads_other
        and not scene_of(draft, use, target).holds(activity.when)
    ):
        return draft.emit(Unaffected(target.id, activity.id, use.rule))
    parts = [target]
    if target.part is None and len(bodies := rules.bodies(draft.play.combatants[target.id])) > 1:
        reached = [each for each in bodies if activity.spreads or each.hp > 0] or bodies[:1]
        parts = [Target(target.id, each.id) for each in reached]
    for place, effect in enumerate(activity.effects):
        if effect.to is Recipient.SELF and not _only_on_user(use, target):
            continue
        if not resisted or activity.resisted is not Resisted.HALVED or isinstance(effect, Damage):
            each_of = parts if isinstance(effect, (Damage, Heal)) else [target]
            draft.then(*[ApplyEffect(use, place, each, resisted) for each in each_of])
    return None


def apply_own_effects(draft: Draft[Any], use: Use, aimed: Target | None) -> None:
    """Adds the steps of the effects that go to the user, once all targets have had theirs."""
    if aimed is not None and _only_on_user(use, aimed):
        return
    if use.other is None and aimed is not None:
        use = replace(use, other=aimed)
    for place, effect in enumerate(use.activity.effects):
        if effect.to is Recipient.SELF:
            draft.then(ApplyEffect(use, place, Target(use.actor, use.part)))


def _only_on_user(use: Use, target: Target) -> bool:
    return target.id == use.actor and use.activity.form is Shape.SELF and not use.activity.spreads
