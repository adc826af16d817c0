"""Every modifier on a stat, each with its source; and the timed ones' coming and going."""

from typing import Annotated

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Id, Modifier, Modifiers, Name, Number, Rounds
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.conditions import rules_on
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.abilities.active import Ends, Span
from ransen.domain.kernel.model.abilities.effects import Stacking
from ransen.domain.kernel.model.abilities.quantities import bounded
from ransen.domain.kernel.model.combatant import Combatant, TimedModifier
from ransen.domain.kernel.model.state import Play

NO_SUCH_MODIFIER = Refusal.declare(
    "no_change",
    "{combatant:who} has no modifier on {stat:term} from '{source}'.",
    "{combatant:who}の{stat:term}に、「{source}」による修正はありません。",
)


class ModifierAdded(Event[Play], frozen=True, tag="ModifierAdded"):
    """It replaces one from the same source on the same stat and `part`.

    Stacking has been worked out (E12).
    """

    combatant: Who
    source: Annotated[str, OWNERS]
    stat: Annotated[str, OWNERS]
    value: Annotated[int, OWNERS]
    until_round: Annotated[int | None, OWNERS]
    rule: Public[str]
    part: Annotated[str | None, OWNERS] = None
    ends: Annotated[Ends | None, OWNERS] = None

    def evolve(self, play: Play) -> Play:
        added = TimedModifier(
            self.source, self.stat, self.value, self.until_round, part=self.part, ends=self.ends
        )
        others = _without(play.combatants[self.combatant], self.source, self.stat, self.part)
        return play.change(self.combatant, modifiers=(*others, added))


class ModifierEnded(Event[Play], frozen=True, tag="ModifierEnded"):
    combatant: Who
    source: Annotated[str, OWNERS]
    stat: Annotated[str, OWNERS]
    rule: Public[str]
    part: Annotated[str | None, OWNERS] = None

    def evolve(self, play: Play) -> Play:
        left = _without(play.combatants[self.combatant], self.source, self.stat, self.part)
        return play.change(self.combatant, modifiers=left)


def _without(combatant: Combatant, source: str, stat: str, part: str | None) -> tuple[TimedModifier, ...]:
    return tuple([it for it in combatant.modifiers if (it.source, it.stat, it.part) != (source, stat, part)])


class SetModifier(CombatantRuling[Play], frozen=True, tag="SetModifier"):
    """Modify a stat, for some `rounds` or for the fight. A `value` of 0 ends the one from that `source`.

    It is on the whole body, unless it names a `part`. To shorten one, end it first.
    """

    stat: Id
    value: Number
    source: Name = "gm"
    rounds: Rounds | None = None
    part: Id | None = None

    def enact(self, draft: Draft[Play]) -> None:
        who = draft.play.combatants[self.combatant]
        draft.ruleset.require_stat(self.stat)
        draft.ruleset.require_part(who, self.part)
        if self.value:
            return add_modifier(
                draft, who.id, self.source, self.stat, self.value, self.rounds, BY_GM, self.part
            )
        ended = [
            it
            for it in who.modifiers
            if (it.source, it.stat) == (self.source, self.stat) and self.part in (None, it.part)
        ]
        if not ended:
            raise NO_SUCH_MODIFIER(combatant=who.id, stat=self.stat, source=self.source)
        for each in ended:
            end_modifier(draft, who.id, each, BY_GM)
        return None


def add_modifier(
    draft: Draft[Play],
    combatant_id: str,
    source: str,
    stat: str,
    value: int,
    rounds: int | Span | None,
    rule: str,
    part: str | None = None,
    stacking: Stacking = Stacking.LATER_END,
) -> None:
    """By `highest`, the value that is further from 0 stands."""
    span = draft.play.as_span(rounds)
    for held in draft.play.combatants[combatant_id].modifiers:
        if (held.source, held.stat, held.part) == (source, stat, part):
            span = draft.play.later(Span(held.until_round, held.ends), span)
            if stacking is not Stacking.LATER_END:
                value = (
                    bounded(value + held.value)
                    if stacking is Stacking.ADDITIVE
                    else max(value, held.value, key=abs)
                )
    alter(
        draft,
        combatant_id,
        ModifierAdded(combatant_id, source, stat, value, span.until_round, rule, part, span.ends),
    )


def end_modifier(draft: Draft[Play], combatant_id: str, timed: TimedModifier, rule: str) -> None:
    alter(draft, combatant_id, ModifierEnded(combatant_id, timed.source, timed.stat, rule, timed.part))


def timed_on(stat: str, timed: tuple[TimedModifier, ...], part: str | None = None) -> Modifiers:
    found: list[TimedModifier] = []
    for each in timed:
        if each.stat == stat and each.bears_on(part):
            found.append(each)
    if not found:
        return ()
    if found[1:] and any(each.part is not None for each in found):
        # One source counts once, on however many parts it lies.
        found = list({each.source: each for each in found}.values())
    return tuple([Modifier(each.source, each.value) for each in found])


def lasting_modifiers(play: Play, combatant: Combatant, stat: str, part: str | None = None) -> Modifiers:
    """From the sheet, from conditions, and the timed ones."""
    found: Modifiers = ()
    if combatant.sheet.modifiers:
        found = tuple([Modifier("sheet", it.value) for it in combatant.sheet.modifiers if it.stat == stat])
    if combatant.conditions and stat in play.content.modified_by_conditions:
        rules = rules_on(play, combatant, part)
        found += tuple(
            [Modifier(rule.id, it.value) for rule in rules for it in rule.modifiers if it.stat == stat]
        )
    return found + timed_on(stat, combatant.modifiers, part) if combatant.modifiers else found


def modifiers(draft: Draft[Play], combatant: Combatant, stat: str, part: str | None = None) -> Modifiers:
    """The lasting ones, and those that the GM gave with the command. Every roll reads its stat here."""
    found = lasting_modifiers(draft.play, combatant, stat, part)
    for each in draft.situational:
        if each.stat == stat and each.combatant == combatant.id:
            found += (Modifier(each.source, each.value),)
            if each not in draft.applied:
                draft.applied += (each,)
    return found
