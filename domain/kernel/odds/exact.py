"""Exact odds: every outcome of every step is followed, and equal states are merged.

An area that strikes ten would have the product of their outcomes. So once no later step names a target,
what happened to it is counted and then set aside, and the states merge again. If a later step involves
that target after all, as when it reacts for an ally, the count starts over and keeps track of it.

Likewise the last steps, such as a counterattack, are followed once for all the wounds that came before them,
unless they turn out to depend on the HP that is left.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.secrecy import plan_of
from ransen.domain.kernel.engine.draft import AnyStep, Draft
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.kernel.model.forecast import Result
from ransen.domain.kernel.model.state import Play
from ransen.domain.kernel.odds.outcomes import TooManyOutcomes
from ransen.domain.kernel.odds.trial import EveryOutcome, Report, Target, Trial

MAX_STEP_RUNS = 6_000

# The chance of each result on each target; for `DAMAGE`, the amount to expect.
Tally = dict[tuple[Target, Result], float]
# The results that have been counted on the way to a state, since a second hit must not count again.
Counted = frozenset[tuple[Target, Result]]
# The index of a `Play` in `_Count.plays`, and what has been counted.
State = tuple[int, Counted]
Encoded = tuple[bytes, AnyStep]

_encode = msgspec.msgpack.Encoder().encode


class _Spread(Struct):
    """What comes of some steps: the states after them, and the targets that they involved or set aside.

    `hp_used` are the combatants whom they damaged, or whose HP an ability read.
    """

    states: dict[State, float]
    tally: Tally
    involved: set[Target]
    set_aside: set[Target]
    hp_used: set[str]

    def absorb(self, other: "_Spread", chance: float) -> None:
        """Add all but the states."""
        for key, value in other.tally.items():
            self.tally[key] += chance * value
        self.involved.update(other.involved)
        self.set_aside.update(other.set_aside)
        self.hp_used.update(other.hp_used)


def _empty() -> _Spread:
    return _Spread(defaultdict(float), defaultdict(float), set(), set(), set())


class _StillInvolved(Exception):
    def __init__(self, targets: set[Target]) -> None:
        self.targets = targets


def count_exactly(admitted: Draft[Play], steps: Sequence[AnyStep], targets: Iterable[Target]) -> Tally:
    """`targets` tell it which parts may be struck. Raises `TooManyOutcomes`."""
    count = _Count(admitted, targets)
    encoded = [(_encode(step), step) for step in _worth_following(steps, admitted.play)]
    tracked: frozenset[Target] = frozenset()
    while True:
        try:
            return count.sequence(encoded, (count.index_of(admitted.play), frozenset()), tracked).tally
        except _StillInvolved as found:
            tracked |= {(combatant, None) for combatant, _ in found.targets}


class _Count:
    """In `needed`, a target without a part stands for all of the combatant."""

    def __init__(self, admitted: Draft[Play], targets: Iterable[Target]) -> None:
        self.dice = EveryOutcome()
        self.trial = Trial(admitted, self.dice)
        self.runs_left: float = MAX_STEP_RUNS
        self.plays: list[Play] = []
        self.indices_by_hp: dict[tuple[int, ...], list[int]] = defaultdict(list)
        self.encoded_ids = [(each, _encode(each)) for each in admitted.play.combatants]
        self.encoded_parts: dict[str, list[tuple[str, bytes]]] = defaultdict(list)
        for combatant, part in targets:
            if part is not None:
                self.encoded_parts[combatant].append((part, _encode(part)))
        self.names: dict[bytes, frozenset[Target]] = {}
        self.spreads: dict[tuple[bytes, State, frozenset[Target]], _Spread] = {}
        self.stand_ins: dict[tuple[object, ...], Combatant] = {}
        self.wounds_matter = admitted.ruleset.abilities is None or admitted.ruleset.abilities.wounds_matter

    def sequence(self, steps: Sequence[Encoded], start: State, needed: frozenset[Target]) -> _Spread:
        if len(steps) == 1:
            return self.spread(steps[0], start, needed)
        needed_after = [needed]
        for data, _ in reversed(steps[1:]):
            needed_after.append(needed_after[-1] | self.named_in(data))
        whole, states = _empty(), {start: 1.0}
        for step in steps:
            needed, earlier, states = needed_after.pop(), states, defaultdict(float)
            set_aside = whole.set_aside.copy()
            for state, chance in earlier.items():
                spread = self.spread(step, state, needed)
                if again := set_aside & spread.involved:
                    raise _StillInvolved(again)
                whole.absorb(spread, chance)
                for reached, share in spread.states.items():
                    states[reached] += chance * share
                self.spend(len(spread.states) / 8)
        for state, chance in states.items():
            play = self.plays[state[0]]
            whole.states[self.simplified(start, play, state[1], needed, whole)] += chance
        return whole

    def spread(self, encoded: Encoded, start: State, needed: frozenset[Target]) -> _Spread:
        """A step, with all the steps that it adds."""
        data, step = encoded
        if (known := self.spreads.get((data, start, needed))) is not None:
            return known
        whole, trial = _empty(), self.trial
        following: dict[tuple[object, ...], tuple[list[Encoded], State]] = {}
        chances: dict[tuple[object, ...], float] = defaultdict(float)
        before = self.plays[start[0]]
        for chance in self.dice.each_run(trial, step, before):
            self.spend(trial.cost)
            counted = _count_reports(trial.reports, start[1], chance, whole)
            whole.hp_used.update(trial.hp_read)
            for event in trial.events:
                for field in plan_of(type(event)).subjects:
                    whole.involved.add((getattr(event, field), None))
            if trial.queued and not needed:
                trial.queued = _worth_following(trial.queued, trial.play)
            if not trial.queued:
                whole.states[self.simplified(start, trial.play, counted, needed, whole)] += chance
                continue
            state = (start[0] if trial.play is before else self.index_of(trial.play), counted)
            added = list(map(_encode, trial.queued))
            key: tuple[object, ...] = (state, *added)
            if key not in following:
                following[key] = (list(zip(added, trial.queued, strict=True)), state)
            chances[key] += chance
        for key, (steps, state) in following.items():
            spread = self.sequence(steps, state, needed) if needed else self.last_steps(steps, state)
            chance = chances[key]
            whole.absorb(spread, chance)
            for (index, counted), share in spread.states.items():
                reached = (index, counted)
                if state != start or not needed:
                    reached = self.simplified(start, self.plays[index], counted, needed, whole)
                whole.states[reached] += chance * share
        self.spreads[data, start, needed] = whole
        return whole

    def last_steps(self, steps: Sequence[Encoded], start: State) -> _Spread:
        """Only their tally counts. They are tried first as if the action had wounded nobody."""
        play, at_first = self.plays[start[0]], self.trial.start.play.combatants
        unhurt = {
            each.id: replace(each, hp=was.hp)
            for each in play.combatants.values()
            if 0 < each.hp < (was := at_first.get(each.id, each)).hp and each.standing
        }
        if unhurt and not self.wounds_matter:
            index = self.index_of(replace(play, combatants={**play.combatants, **unhurt}))
            spread = self.sequence(steps, (index, start[1]), frozenset())
            if spread.hp_used.isdisjoint(unhurt):
                return spread
        return self.sequence(steps, start, frozenset())

    def simplified(
        self, start: State, play: Play, counted: Counted, needed: frozenset[Target], spread: _Spread
    ) -> State:
        """The state with what no later step needs put back as it was at `start`."""
        index, before = start[0], self.plays[start[0]]
        done = {each for each in counted - start[1] if not _is_needed(each[0], needed)}
        spread.set_aside.update([target for target, _ in done])
        if play is not before and needed:
            combatants = dict(play.combatants)
            for each in play.combatants.values():
                was = before.combatants.get(each.id, each)
                if each is was or (each.id, None) in needed:
                    continue
                if not _is_needed((each.id, None), needed):
                    combatants[each.id] = was
                    spread.set_aside.add((each.id, None))
                elif not any(target[0] == each.id and target in needed for target, _ in counted):
                    # Only its other parts are needed, so the exact HP of those that were struck is not.
                    results = frozenset([result for result in done if result[0][0] == each.id])
                    key = (id(was), each.state, each.conditions, each.modifiers, results)
                    combatants[each.id] = self.stand_ins.setdefault(key, each)
            index = self.index_of(replace(play, combatants=combatants))
        return index, counted - done

    def index_of(self, play: Play) -> int:
        """The same for equal states."""
        indices = self.indices_by_hp[tuple([each.hp for each in play.combatants.values()])]
        self.spend((len(indices) + len(play.combatants)) / 100)
        for index in indices:
            if self.plays[index] == play:
                return index
        indices.append(len(self.plays))
        self.plays.append(play)
        return indices[-1]

    def named_in(self, data: bytes) -> frozenset[Target]:
        """The targets whose ids occur in an encoded step. A chance match only costs time."""
        if (known := self.names.get(data)) is None:
            named: list[Target] = []
            for combatant, encoded in self.encoded_ids:
                if encoded in data:
                    parts = [part for part, each in self.encoded_parts.get(combatant, ()) if each in data]
                    named += [(combatant, part) for part in parts] or [(combatant, None)]
            known = self.names[data] = frozenset(named)
        return known

    def spend(self, runs: float) -> None:
        """Other work is charged as its share of a step's run."""
        self.runs_left -= runs
        if self.runs_left < 0:
            raise TooManyOutcomes


def _worth_following(steps: Sequence[AnyStep], play: Play) -> list[AnyStep]:
    """Without those at the end that can change no odds."""
    kept = list(steps)
    while kept and kept[-1].is_harmless(play):
        kept.pop()
    return kept


def _is_needed(target: Target, needed: frozenset[Target]) -> bool:
    combatant, part = target
    if part is None:
        return any(each == combatant for each, _ in needed)
    return target in needed or (combatant, None) in needed


def _count_reports(reports: Iterable[Report], counted: Counted, chance: float, spread: _Spread) -> Counted:
    for report in reports:
        key = (report.target, report.result)
        spread.involved.add(report.target)
        if report.result is Result.DAMAGE:
            spread.hp_used.add(report.target[0])
            spread.tally[key] += chance * report.amount
        elif key not in counted:
            spread.tally[key] += chance
        counted |= {key}
    return counted
