"""Finding the triggers that a moment may set off, in the order in which they fire.

The subject's come first: those of its sheet as listed, of its conditions, and of the effects on it.
Then come everyone else's, in joining order.
"""

from collections.abc import Iterator
from typing import Any

from ransen.domain.kernel.abilities.skipping import MAX_SKIPS, gives_way
from ransen.domain.kernel.base.values import Plain
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.model.abilities.ability import Lasting, Trigger, Usage, Whose
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import ACTIVE, Combatant
from ransen.domain.kernel.model.state import Play

# Passing over this many combatants takes about as long as one check.
COMBATANTS_PER_CHECK = 8
_LOOT_ROLL = "roll:loot"


class Listener(Plain, frozen=True, omit_defaults=True):
    """A trigger of `owner`, or of its `part`. `key` tells it from the ability's other triggers.

    It belongs to the sheet, or else to the `condition` or the lasting `effect` with that id or key.
    """

    owner: str
    ability: str
    key: str
    trigger: Trigger
    part: str | None = None
    optional: bool = False
    name: str = ""
    name_ja: str = ""
    tags: tuple[str, ...] = ()
    lasting: Lasting | None = None
    rank: int = 1
    condition: str | None = None
    effect: str | None = None

    @property
    def link(self) -> str:
        """How the chain of a moment names it."""
        return f"{self.key}@{self.owner}"


def trigger_key(ability: str, place: int) -> str:
    return f"{ability}#{place}"


def listening_to_any(play: Play, who: Combatant, moments: tuple[On, ...]) -> bool:
    """Quicker than asking `listening` of each, and true at least as often."""
    content = play.content
    if who.effects:
        return True
    if content.heard.isdisjoint(moments):
        return False
    if who.conditions or not content.watched.isdisjoint(moments):
        return True
    return bool(who.sheet.abilities) and not who.sheet.kit(content).triggers.keys().isdisjoint(moments)


def listening(play: Play, who: Combatant, on: On) -> bool:
    """A quick test, which is false where no trigger could fire."""
    for effect in who.effects:
        for trigger in effect.lasting.triggers:
            if trigger.on is on:
                return True
    content = play.content
    if on not in content.heard:
        return False
    if who.sheet.abilities and on in who.sheet.kit(content).triggers:
        return True
    return on in content.watched or bool(who.conditions and on in content.watched_by_conditions)


def listeners_of(draft: Draft[Any], moment: Moment) -> Iterator[Listener]:
    """Looking counts as the command's work, and stops when its allowance is spent."""
    found = _concerned(draft, moment)
    return (each for each in found if each.link not in moment.chain) if moment.chain else found


def before_loot(draft: Draft[Any], actor: str) -> tuple[Moment, tuple[Listener, ...]]:
    """The moment before a loot roll, and the triggers that name that roll. The fight is over for the rest."""
    moment = Moment(On.BEFORE_ROLL, Target(actor), tags=(_LOOT_ROLL,))
    found = listeners_of(draft, moment)
    return moment, tuple(it for it in found if it.trigger.when and _LOOT_ROLL in it.trigger.when.tags)


def _concerned(draft: Draft[Any], moment: Moment) -> Iterator[Listener]:
    if draft.skips == MAX_SKIPS:
        return
    play: Play = draft.play
    subject, on = play.combatants[moment.subject.id], moment.on
    if on in play.kit_of(subject).triggers:
        yield from _on_sheet(draft, subject, subject, moment)
    if subject.effects or (subject.conditions and on in play.content.watched_by_conditions):
        yield from _on_it(draft, subject, moment)
    if _is_watched(play, moment):
        draft.checks += len(play.combatants) // COMBATANTS_PER_CHECK
        for each in play.combatants.values():
            if each is not subject and each.state is ACTIVE and on in play.kit_of(each).triggers:
                yield from _on_sheet(draft, each, subject, moment)


def _is_watched(play: Play, moment: Moment) -> bool:
    required = play.content.watchers.get(moment.on)
    return required is not None and any(tags.issubset(moment.tags) for tags in required)


def _fits(trigger: Trigger, moment: Moment) -> bool:
    """Tags cannot change, so they are tested now. The rest of the condition waits for the trigger's turn."""
    return trigger.on is moment.on and (
        trigger.when is None or all(tag in moment.tags for tag in trigger.when.tags)
    )


def _concerns(whose: Whose, owner: Combatant, subject: Combatant) -> bool:
    if owner is subject:
        return whose in (Whose.SELF, Whose.SIDE, Whose.ANYONE)
    if owner.side is subject.side:
        return whose in (Whose.ALLY, Whose.SIDE, Whose.ANYONE)
    return whose in (Whose.OPPONENT, Whose.ANYONE)


def _on_part(part: str | None, moment: Moment) -> bool:
    return part is None or moment.subject.part in (None, part)


def _on_sheet(draft: Draft[Play], owner: Combatant, subject: Combatant, moment: Moment) -> Iterator[Listener]:
    triggers = draft.play.kit_of(owner).triggers[moment.on]
    if gives_way(draft, owner.id, triggers[0][0].ability.id):
        return
    draft.checks += len(triggers)
    for (ability, part, rank), place, trigger in triggers:
        reached = owner is not subject or ability.whole_body or _on_part(part, moment)
        if reached and _fits(trigger, moment) and _concerns(trigger.whose, owner, subject):
            yield Listener(
                owner=owner.id,
                ability=ability.id,
                key=trigger_key(ability.id, place),
                trigger=trigger,
                part=part,
                optional=trigger.optional or ability.usage is Usage.REACTION,
                name=ability.name,
                name_ja=ability.name_ja,
                tags=ability.tags,
                lasting=ability.lasting,
                rank=rank,
            )


def _on_it(draft: Draft[Play], who: Combatant, moment: Moment) -> Iterator[Listener]:
    play = draft.play
    draft.checks += len(who.conditions) + len(who.effects)
    for held in who.conditions:
        rule = play.content.section("conditions").get(held.id)
        for place, trigger in enumerate(rule.triggers if rule and _on_part(held.part, moment) else ()):
            if _fits(trigger, moment):
                key = trigger_key(held.id, place)
                yield Listener(who.id, held.id, key, trigger, held.part, trigger.optional, condition=held.id)
    for effect in who.effects:
        for place, trigger in enumerate(effect.lasting.triggers if _on_part(effect.part, moment) else ()):
            if _fits(trigger, moment):
                whole = play.content.any_ability(effect.ability)
                yield Listener(
                    owner=who.id,
                    ability=effect.ability,
                    key=trigger_key(f"{effect.key}#lasting", place),
                    trigger=trigger,
                    part=effect.part,
                    optional=trigger.optional,
                    name=effect.name,
                    name_ja=effect.name_ja,
                    tags=effect.tags,
                    lasting=(whole and whole.lasting) or effect.lasting,
                    rank=effect.rank,
                    effect=effect.key,
                )
