"""Plays a batch of runs, and counts what happens in each."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from ransen.domain.kernel.base.values import CombatantState, FightStatus, Side
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.mechanics.hiding import Reveal
from ransen.domain.kernel.mechanics.joining import Remove
from ransen.domain.kernel.mechanics.vitals import StateChanged
from ransen.domain.kernel.model.abilities.uses import Body
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.state import Fight, Play
from ransen.domain.tactics.deadlocks.hindrances import Hindrance, hindrance_of
from ransen.domain.tactics.playing_out import play_out
from ransen.services.simulation.requests import Playing
from ransen.services.simulation.runs.processes import nameless_errors
from ransen.services.simulation.runs.scenario import Batch, Scenario, run_key, unpacked
from ransen.services.simulation.runs.totals import (
    MP,
    Ending,
    Figure,
    Holdup,
    Identity,
    Measure,
    Totals,
    Winner,
)

# Adds what one event did to the figures of a run.
Counting = Callable[[Counter[Figure], Any], None]

_FALLEN = (CombatantState.DOWN, CombatantState.DEAD)
_WINNERS = {Side.FRIENDLY: Winner.FRIENDLY, Side.HOSTILE: Winner.HOSTILE}


def play_batch(batch: Batch) -> Totals:
    totals = Totals()
    with nameless_errors():
        scenario = unpacked(batch.scenario)
        for run in batch.runs:
            _play(scenario, batch.playing, run, totals)
    return totals


def _play(scenario: Scenario, playing: Playing, run: int, totals: Totals) -> None:
    driver, figures = scenario.ready(run_key(playing.seed, run)), Counter[Figure]()
    start, countings = driver.fight.play, _countings(scenario.ruleset)
    ruleset = scenario.ruleset
    casters = [who for who in start.combatants.values() if any(it.max_mp for it in bodies_of(ruleset, who))]
    for decision in play_out(driver, playing.tactics, playing.max_rounds):
        if isinstance(command := decision.command, (Reveal, Remove)):
            _note_lurker(ruleset, Fight(decision.record, decision.plays[0]), command, totals)
        for event in decision.events:
            for count in countings[type(event)]:
                count(figures, event)
        for place, was in enumerate(casters):
            if (now := decision.plays[-1].combatants.get(was.id, was)) is not was:
                figures[was.id, MP] += _mp_lost(ruleset, was, now)
                casters[place] = now
    end = driver.fight.play
    for who in end.combatants.values():
        if (before := start.combatants.get(who.id)) is not None:
            for resource, amount in _used_up(start, before, end, who):
                figures[who.id, resource] += amount
        first = before or who
        totals.note_combatant(who.id, Identity(first.name, first.side, first.sheet.pc))
    party, is_over = party_of(start), end.status is FightStatus.ENDED
    stalled = not is_over and end.round <= start.round + playing.max_rounds
    if not is_over:
        _note_those_standing(ruleset, driver.fight, stalled, totals)
    ending = Ending(
        winner=_WINNERS.get(end.winner or Side.NEUTRAL, Winner.NONE),
        cut_off=not is_over,
        stalled=stalled,
        rounds=min(end.round, start.round + playing.max_rounds),
        pcs_fallen=sum(figures[each, Measure.FELL] for each in party),
        pcs_dead=sum(figures[each, Measure.DIED] for each in party),
        all_standing=all_standing(end),
        lead=_hp_percent(ruleset, end, Side.FRIENDLY) - _hp_percent(ruleset, end, Side.HOSTILE),
    )
    totals.note_run(run, ending, +figures)


def _note_lurker(ruleset: Ruleset, before: Fight, command: Reveal | Remove, totals: Totals) -> None:
    who = before.play.combatants[command.combatant]
    holdup = Holdup.REVEALED if isinstance(command, Reveal) else Holdup.LEFT_OUT
    totals.holdups[holdup, who.id, hindrance_of(ruleset, before, who)] += 1
    totals.note_combatant(who.id, Identity(who.name, who.side, who.sheet.pc))


def _note_those_standing(ruleset: Ruleset, end: Fight, stalled: bool, totals: Totals) -> None:
    for who in end.play.combatants.values():
        if who.standing and who.side is not Side.NEUTRAL:
            hindrance = Hindrance.HIDDEN if who.hidden else hindrance_of(ruleset, end, who)
            if stalled and hindrance is Hindrance.NONE:
                hindrance = Hindrance.IDLE
            totals.holdups[Holdup.LEFT_STANDING, who.id, hindrance] += 1


def party_of(play: Play) -> list[str]:
    """The PCs. In a fight that has none, the friendly side stands for them."""
    everyone = play.combatants.values()
    return [each.id for each in everyone if each.sheet.pc] or [
        each.id for each in everyone if each.side is Side.FRIENDLY
    ]


def all_standing(play: Play) -> bool:
    return not any(play.combatants[each].state in _FALLEN for each in party_of(play))


def bodies_of(ruleset: Ruleset, who: Combatant) -> list[Body]:
    if ruleset.abilities is None:
        return [Body(None, who.hp, who.max_hp, who.mp, who.max_mp)]
    return ruleset.abilities.bodies(who)


class _Countings(dict[type, list[Counting]]):
    """What to count for each type of event. Damage is counted as the ruleset's statistics count it."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._by_tag: defaultdict[str, list[Counting]] = defaultdict(list)
        self._by_tag[StateChanged.tag()].append(_count_fall)
        for tally in glossary_of(ruleset).tallies:
            if tally.term in (Measure.DAMAGE_DEALT, Measure.DAMAGE_TAKEN) and tally.amount:
                self._by_tag[tally.event].append(
                    partial(_count_damage, tally.term, tally.whose, tally.amount)
                )

    def __missing__(self, kind: Any) -> list[Counting]:
        self[kind] = self._by_tag[kind.tag()]
        return self[kind]


_countings = cache(_Countings)


def _count_fall(figures: Counter[Figure], event: StateChanged) -> None:
    if event.state in _FALLEN:
        figures[event.combatant, Measure.FELL] = 1
    if event.state is CombatantState.DEAD:
        figures[event.combatant, Measure.DIED] = 1


def _count_damage(measure: str, whose: str, amount: str, figures: Counter[Figure], event: Any) -> None:
    if (combatant_id := getattr(event, whose)) is not None:
        figures[combatant_id, measure] += getattr(event, amount)


def _mp_lost(ruleset: Ruleset, before: Combatant, after: Combatant) -> int:
    """A part with no MP of its own shows the sheet's, so the largest loss stands for them all."""
    bodies = zip(bodies_of(ruleset, before), bodies_of(ruleset, after), strict=False)
    return max(0, *(was.mp - now.mp for was, now in bodies))


def _used_up(start: Play, before: Combatant, end: Play, after: Combatant) -> Iterator[tuple[str, int]]:
    """Items, counters and uses of limited abilities: what it began with less what it has left."""
    if after.pack is not before.pack:
        yield from ((f"item:{each.item}", each.count) for each in before.pack)
        yield from ((f"item:{each.item}", -each.count) for each in after.pack)
    if after.counters is not before.counters:
        for name in after.counters:
            yield f"counter:{name}", start.counter_of(before, name) - end.counter_of(after, name)
    if after.uses is not before.uses:
        for sign, uses in ((1, after.uses), (-1, before.uses)):
            # A trigger's key is its ability's id, and then its place after a "#".
            yield from ((f"ability:{each.key.partition('#')[0]}", sign * each.count) for each in uses)


def _hp_percent(ruleset: Ruleset, play: Play, side: Side) -> int:
    left = most = 0
    for who in play.combatants.values():
        if who.side is side:
            for body in bodies_of(ruleset, who):
                left += max(body.hp, 0) if who.standing else 0
                most += body.max_hp
    return 100 * left // max(most, 1)
