"""The lasting effects that abilities leave on a combatant: their coming, their uses, and their going."""

from msgspec.structs import asdict, replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import Public, Who
from ransen.domain.kernel.base.values import MAX_STACKS, CombatantState, Id
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.conditions import ConditionEnded
from ransen.domain.kernel.mechanics.modifiers import end_modifier
from ransen.domain.kernel.mechanics.vitals import StateChanged, alter
from ransen.domain.kernel.model.abilities.ability import Lasting
from ransen.domain.kernel.model.abilities.active import (
    DURING_ACTION,
    SUMMONED,
    ActiveEffect,
    EffectSummary,
    EndsAt,
)
from ransen.domain.kernel.model.abilities.effects import Stacking
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Play

_ON_THE_BOARD = (CombatantState.ACTIVE, CombatantState.DOWN, CombatantState.SURRENDERED)

NO_SUCH_EFFECT = Refusal.declare(
    "no_change",
    "{combatant:who} has no effect of {ability:name} on it.",
    "{combatant:who}に{ability:name}の効果はかかっていません。",
)


class EffectAttached(Event[Play], frozen=True, tag="EffectAttached"):
    """It replaces one with the same key on the same part. What it does is for the GM alone to read."""

    combatant: Who
    effect: Public[EffectSummary]
    lasting: Lasting
    rank: int
    tags: tuple[str, ...]
    brief: Public[bool]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        attached = ActiveEffect(**asdict(self.effect), lasting=self.lasting, rank=self.rank, tags=self.tags)
        others = _without(play.combatants[self.combatant], attached.key, attached.part)
        return play.change(self.combatant, effects=(*others, attached))


class EffectUsed(Event[Play], frozen=True, tag="EffectUsed"):
    """`uses` are those that remain."""

    combatant: Who
    key: Public[str]
    part: Public[str | None]
    ability: Public[str]
    uses: Public[int]

    def evolve(self, play: Play) -> Play:
        held = play.combatants[self.combatant].effects
        effects = [
            replace(it, uses=self.uses) if (it.key, it.part) == (self.key, self.part) else it for it in held
        ]
        return play.change(self.combatant, effects=tuple(effects))


class EffectEnded(Event[Play], frozen=True, tag="EffectEnded"):
    """`why` is `expired`, `cured` or `used_up`. A `brief` one lasted for one action."""

    combatant: Who
    key: Public[str]
    part: Public[str | None]
    ability: Public[str]
    why: Public[str]
    brief: Public[bool]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(
            self.combatant, effects=_without(play.combatants[self.combatant], self.key, self.part)
        )


class RemoveEffect(CombatantRuling[Play], frozen=True, tag="RemoveEffect"):
    """End what an ability has left on a combatant."""

    ability: Id

    def enact(self, draft: Draft[Play]) -> None:
        if not end_effects(draft, self.combatant, self.ability, None, "cured", BY_GM):
            raise NO_SUCH_EFFECT(combatant=self.combatant, ability=self.ability)


def _without(who: Combatant, key: str, part: str | None) -> tuple[ActiveEffect, ...]:
    return tuple([each for each in who.effects if (each.key, each.part) != (key, part)])


def _held(play: Play, combatant_id: str, like: ActiveEffect) -> ActiveEffect | None:
    held = play.combatants[combatant_id].effects
    return next((each for each in held if (each.key, each.part) == (like.key, like.part)), None)


def _is_brief(effect: ActiveEffect) -> bool:
    return effect.ends is not None and effect.ends.at is EndsAt.ACTION


def attach(
    draft: Draft[Play],
    combatant_id: str,
    new: ActiveEffect,
    rule: str,
    stacking: Stacking = Stacking.LATER_END,
) -> None:
    """Attached again, it keeps the later end and the most uses. By `highest`, it keeps the higher rank."""
    if (old := _held(draft.play, combatant_id, new)) is not None:
        until_round, ends = draft.play.later(old.span, new.span)
        uses = None if old.uses is None or new.uses is None else max(old.uses, new.uses)
        stacks = min(old.stacks + 1, MAX_STACKS) if stacking is Stacking.ADDITIVE else 1
        kept = old if stacking is Stacking.HIGHEST and old.rank > new.rank else new
        new = replace(kept, until_round=until_round, ends=ends, uses=uses, stacks=stacks)
    attached = EffectAttached(
        combatant_id, new.summary, new.lasting, new.rank, new.tags, _is_brief(new), rule
    )
    alter(draft, combatant_id, attached)


def end_effect(draft: Draft[Play], combatant_id: str, effect: ActiveEffect, why: str, rule: str) -> None:
    ended = EffectEnded(combatant_id, effect.key, effect.part, effect.ability, why, _is_brief(effect), rule)
    alter(draft, combatant_id, ended)
    if effect.key.endswith(SUMMONED) and draft.play.combatants[combatant_id].state in _ON_THE_BOARD:
        alter(draft, combatant_id, StateChanged(combatant_id, CombatantState.FLED, rule))


def end_effects(
    draft: Draft[Play], combatant_id: str, ability: str | None, tag: str | None, why: str, rule: str
) -> bool:
    """Ends all that one ability, or any with the tag, has left on it. False if there was nothing."""
    who, content, before = draft.play.combatants[combatant_id], draft.play.content, len(draft.events)

    def named(source: str | None) -> bool:
        entry = content.any_ability(source or "")
        is_spell = tag == "spell" and source in content.section("spells")
        return source is not None and (
            source == ability or is_spell or (entry is not None and tag in entry.tags)
        )

    for effect in who.effects:
        if (named(effect.ability) or tag in effect.tags) and not effect.key.endswith(DURING_ACTION):
            end_effect(draft, combatant_id, effect, why, rule)
    for timed in who.modifiers:
        if named(timed.source):
            end_modifier(draft, combatant_id, timed, rule)
    for held in who.conditions:
        if named(held.source):
            alter(draft, combatant_id, ConditionEnded(combatant_id, held.id, why, rule, held.part))
    return len(draft.events) > before


def spend_use(draft: Draft[Play], combatant_id: str, effect: ActiveEffect, rule: str) -> None:
    if (held := _held(draft.play, combatant_id, effect)) is None or held.uses is None:
        return
    if held.uses > 1:
        draft.emit(EffectUsed(combatant_id, held.key, held.part, held.ability, held.uses - 1))
    else:
        end_effect(draft, combatant_id, held, "used_up", rule)
