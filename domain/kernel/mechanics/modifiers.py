"""Every modifier on a stat, each with its source; and the timed ones' coming and going."""

from typing import Annotated

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import Id, Modifier, Modifiers, Name, Number, Rounds
from ransen.domain.kernel.engine.draft import Draft
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.conditions import end_condition, rules_on
from ransen.domain.kernel.mechanics.vitals import alter
from ransen.domain.kernel.model.combatant import Combatant, TimedModifier
from ransen.domain.kernel.model.state import Play

NO_SUCH_MODIFIER = Refusal.declare(
    "no_change",
    "{combatant:who} has no modifier on {stat:term} from '{source}'.",
    "{combatant:who}の{stat:term}に、「{source}」による修正はありません。",
)


class ModifierAdded(Event[Play], frozen=True, tag="ModifierAdded"):
    """It replaces one from the same source on the same stat, so nothing stacks with itself (E12)."""

    combatant: Who
    source: Annotated[str, OWNERS]
    stat: Annotated[str, OWNERS]
    value: Annotated[int, OWNERS]
    until_round: Annotated[int | None, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        added = TimedModifier(self.source, self.stat, self.value, self.until_round)
        others = _without(play.combatants[self.combatant], self.source, self.stat)
        return play.change(self.combatant, modifiers=(*others, added))


class ModifierEnded(Event[Play], frozen=True, tag="ModifierEnded"):
    combatant: Who
    source: Annotated[str, OWNERS]
    stat: Annotated[str, OWNERS]
    rule: Public[str]

    def evolve(self, play: Play) -> Play:
        return play.change(
            self.combatant, modifiers=_without(play.combatants[self.combatant], self.source, self.stat)
        )


def _without(combatant: Combatant, source: str, stat: str) -> tuple[TimedModifier, ...]:
    return tuple(each for each in combatant.modifiers if (each.source, each.stat) != (source, stat))


class SetModifier(CombatantRuling[Play], frozen=True, tag="SetModifier"):
    """Modify a stat, for some `rounds` or for the fight. A `value` of 0 ends the one from that `source`."""

    stat: Id
    value: Number
    source: Name = "gm"
    rounds: Rounds | None = None

    def enact(self, draft: Draft[Play]) -> None:
        draft.ruleset.require_stat(self.stat)
        combatant = draft.play.combatants[self.combatant]
        if self.value:
            add_modifier(draft, combatant.id, self.source, self.stat, self.value, self.rounds, BY_GM)
        elif _without(combatant, self.source, self.stat) == combatant.modifiers:
            raise NO_SUCH_MODIFIER(combatant=combatant.id, stat=self.stat, source=self.source)
        else:
            alter(draft, combatant.id, ModifierEnded(combatant.id, self.source, self.stat, BY_GM))


def add_modifier(
    draft: Draft[Play], combatant_id: str, source: str, stat: str, value: int, rounds: int | None, rule: str
) -> None:
    until_round = draft.play.until_round(rounds)
    alter(draft, combatant_id, ModifierAdded(combatant_id, source, stat, value, until_round, rule))


def timed_on(stat: str, timed: tuple[TimedModifier, ...]) -> Modifiers:
    if not timed:
        return ()
    return tuple([Modifier(each.source, each.value) for each in timed if each.stat == stat])


def lasting_modifiers(play: Play, combatant: Combatant, stat: str) -> Modifiers:
    """From the sheet, from conditions, and the timed ones."""
    if not (combatant.sheet.modifiers or combatant.conditions or combatant.modifiers):
        return ()
    found = [Modifier("sheet", each.value) for each in combatant.sheet.modifiers if each.stat == stat]
    for rule in rules_on(play, combatant):
        found += [Modifier(rule.id, each.value) for each in rule.modifiers if each.stat == stat]
    return (*found, *timed_on(stat, combatant.modifiers))


def modifiers(draft: Draft[Play], combatant: Combatant, stat: str) -> Modifiers:
    """The lasting ones, and those that the GM gave with the command. Every roll reads its stat here."""
    found = lasting_modifiers(draft.play, combatant, stat)
    for each in draft.situational:
        if each.stat == stat and each.combatant == combatant.id:
            found += (Modifier(each.source, each.value),)
            if each not in draft.applied:
                draft.applied += (each,)
    return found


def expire(draft: Draft[Play], rule: str) -> None:
    """At the end of a round, end whatever lasts until it."""
    now = max(draft.play.round, 1)
    for combatant in draft.play.combatants.values():
        for condition in combatant.conditions:
            if condition.until_round is not None and condition.until_round <= now:
                end_condition(draft, combatant.id, condition.id, "expired", rule)
        for timed in combatant.modifiers:
            if timed.until_round is not None and timed.until_round <= now:
                alter(draft, combatant.id, ModifierEnded(combatant.id, timed.source, timed.stat, rule))
