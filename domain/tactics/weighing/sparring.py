"""Tries a tool on one target in the arena, by its real steps, and reads what changed."""

from collections.abc import Iterator
from datetime import UTC, datetime
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.moments import NextTrigger
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Side, Stack
from ransen.domain.kernel.engine.admission import admit
from ransen.domain.kernel.engine.agenda import next_step
from ransen.domain.kernel.engine.context import SERVER, Context
from ransen.domain.kernel.engine.draft import AnyStep, Draft
from ransen.domain.kernel.engine.playbook import Playbook, Tool
from ransen.domain.kernel.model.abilities.active import ActiveEffect, EndsAt
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import Combatant, Condition, TimedModifier
from ransen.domain.kernel.model.state import Fight, Play, Record
from ransen.domain.kernel.views.legal import preview
from ransen.domain.tactics.weighing.profiles import Profile, differ_only_in_passing
from ransen.domain.tactics.weighing.spread_dice import RUNS, SpreadDice

# It has no key, so nothing that is asked with it can see a die.
KEYLESS = Context(SERVER, datetime.fromtimestamp(0, UTC))

# A longer run is cut short, and weighed by what it had done so far.
MAX_STEPS = 200
# Nothing is counted as lasting longer than this.
HORIZON_ROUNDS = 3
# A condition that ends on damage is expected to last this share of its time.
UNTIL_STRUCK = 0.5
# A blow whose mean damage is less than this would hardly wound once in a thousand long fights.
NEGLIGIBLE_DAMAGE = 1e-5
USER, TARGET = "user", "target"
_START = 24


class Relation(IntEnum):
    FOE = 0
    ALLY = 1
    SELF = 2


class Change(NamedTuple):
    """What a combatant becomes, and for how long.

    `boons` counts its new bonuses, less its new penalties and conditions. `effects` counts the others.
    """

    profile: Profile
    rounds: float
    boons: int
    effects: int


class Run(NamedTuple):
    """One way that it went. `hp` and `mp` are what the target gained, and `user_hp` what its user did."""

    hp: int
    mp: int
    woke: bool
    change: Change | None
    user_hp: int
    user_change: Change | None
    summoned_hp: int
    grants_action: bool


class Outcome(Struct, frozen=True, dict=True):
    """There are no `runs` if the rules refuse it."""

    runs: tuple[Run, ...] = ()
    cost_mp: int = 0
    spends_item: bool = False

    @cached_property
    def mean_damage(self) -> float:
        return sum([max(-each.hp, 0) for each in self.runs]) / len(self.runs) if self.runs else 0.0


def outcome_of(
    user: Profile, tool: Tool, target: Profile, relation: Relation, part: str | None, countered: bool = True
) -> Outcome:
    """Unless it is `countered`, the target's triggers for having been attacked do not fire."""
    outcomes, key = user.arena.outcomes, (user, tool, target, relation, part, countered)
    if (found := outcomes.get(key)) is None:
        found = outcomes[key] = _try_out(*key)
    return found


def could_wound(user: Profile, weapon: Tool, target: Profile, part: str | None) -> bool:
    """By the exact odds, since a few trials would miss a rare critical."""
    arena, key = user.arena, (user, weapon, target, part)
    if key not in arena.outcomes:
        fight = Fight(Record(), _set_up(user, weapon, target, Relation.FOE))
        attack = arena.playbook.aim(weapon, USER, [Target(TARGET, part)], None)
        try:
            odds = [each.odds for each in preview(arena.ruleset, fight, attack, KEYLESS).targets]
        except Refusal:
            odds = []
        arena.outcomes[key] = any(it is None or (it.expected_damage or 0) > NEGLIGIBLE_DAMAGE for it in odds)
    return bool(arena.outcomes[key])


def _try_out(
    user: Profile, tool: Tool, target: Profile, relation: Relation, part: str | None, countered: bool
) -> Outcome:
    arena = user.arena
    start = _set_up(user, tool, target, relation)
    victim = USER if relation is Relation.SELF else TARGET
    aimed = [] if tool.aims_at_cell or not tool.range_cells else [Target(victim, part)]
    at = start.combatants[victim].position if tool.aims_at_cell else None
    admitted = Draft(arena.ruleset, Record(), start, KEYLESS, SpreadDice(0))
    try:
        admit(admitted, arena.playbook.aim(tool, USER, aimed, at))
    except Refusal:
        return Outcome()
    runs: dict[int, Run] = {}
    for end, numbers in _endings(admitted, countered):
        runs |= dict.fromkeys(numbers, _read(user, tool, target, start, end, victim))
    before, paid = start.combatants[USER], admitted.play.combatants[USER]
    cost_mp = arena.playbook.mp_for(before, tool) - arena.playbook.mp_for(paid, tool)
    return Outcome(
        tuple([runs[each] for each in sorted(runs)]),
        cost_mp,
        _stacks(paid, tool.id) != _stacks(before, tool.id),
    )


def _stacks(who: Combatant, item: str) -> list[Stack]:
    return [each for each in who.pack if each.item == item]


class _Branch(NamedTuple):
    """The `runs` that have gone alike so far, and where they stand. `agenda` has its next step last."""

    runs: list[int]
    play: Play
    agenda: list[AnyStep]
    dice_used: int = 0
    steps_run: int = 0


def _endings(admitted: Draft[Play], countered: bool) -> Iterator[tuple[Play, list[int]]]:
    """Each ending, with the runs that come to it. Runs share their steps until their dice part them."""
    branches = [_Branch(list(range(RUNS)), admitted.play, admitted.queued[::-1])]
    while branches:
        runs, play, agenda, dice_used, steps_run = branches.pop()
        dice = SpreadDice(runs[0], dice_used)
        draft = Draft(admitted.ruleset, admitted.record, play, KEYLESS, dice)
        draft.agenda = agenda
        while steps_run < MAX_STEPS and (step := next_step(draft)) is not None:
            play, agenda, dice_used = draft.play, [*draft.agenda, step], dice.place
            if countered or not (isinstance(step, NextTrigger) and step.moment.on is On.ATTACKED):
                try:
                    step.run(draft)
                except Refusal:
                    draft.agenda, draft.queued = [], []
            if (alike := dice.going_alike(runs)) != runs:
                others = [each for each in runs if each not in alike]
                branches.append(_Branch(others, play, agenda, dice_used, steps_run))
            runs, steps_run = alike, steps_run + 1
        # What rolls no die has only one run.
        yield draft.play, runs if dice.place else runs[:1]


def _set_up(user: Profile, tool: Tool, target: Profile, relation: Relation) -> Play:
    """The two stand side by side. Whoever may be helped has room for the HP and MP."""
    playbook = user.arena.playbook
    me = replace(user.combatant, id=USER, side=Side.FRIENDLY, position=(_START, _START))
    side = Side.HOSTILE if relation is Relation.FOE else Side.FRIENDLY
    other = replace(target.combatant, id=TARGET, side=side, position=(_START + me.size, _START))
    if relation is Relation.SELF and not tool.hostile:
        me = playbook.wounded_all_over(replace(me, hp=max(me.max_hp // 2, 1), max_mp=2 * me.max_mp))
    elif relation is Relation.ALLY and not tool.hostile:
        other = playbook.wounded_all_over(replace(other, hp=int(other.standing), mp=0))
    combatants = {USER: me} if relation is Relation.SELF else {USER: me, TARGET: other}
    play: Play = playbook.sparring(replace(user.arena.play, combatants=combatants, holder=USER))
    return play


def _read(user: Profile, tool: Tool, target: Profile, start: Play, end: Play, victim: str) -> Run:
    playbook = user.arena.playbook
    was, now = start.combatants[victim], end.combatants[victim]
    # An area that covers its own user is weighed for the user separately.
    on_user = victim != USER and tool.radius_cells is None
    user_was, user_now = start.combatants[USER], end.combatants[USER]
    if on_user and user_now is not user_was:
        user_now = _after_its_turn(user_was, user_now)
    return Run(
        hp=_hp(playbook, now) - _hp(playbook, was),
        mp=max(now.mp - was.mp, 0),
        woke=now.standing and not was.standing,
        change=_change(target, was, now) if now.standing else None,
        user_hp=_hp(playbook, user_now) - _hp(playbook, user_was) if on_user else 0,
        user_change=_change(user, user_was, user_now) if on_user and user_now.standing else None,
        summoned_hp=sum([each.max_hp for each in end.combatants.values() if each.id not in start.combatants]),
        grants_action=bool(end.this_turn.grants),
    )


def _after_its_turn(was: Combatant, now: Combatant) -> Combatant:
    """Without what ends with the turn. Counters are put back, or a shot would count as disarming oneself."""
    lasting = [each for each in now.modifiers if not (each.ends and each.ends.at is EndsAt.TURN_END)]
    return replace(now, counters=was.counters, modifiers=tuple(lasting))


def _hp(playbook: Playbook, who: Combatant) -> int:
    return sum([each.hp for each in playbook.weakpoints(who)])


def _change(profile: Profile, was: Combatant, now: Combatant) -> Change | None:
    if now is was or (was.max_mp == profile.combatant.max_mp and differ_only_in_passing(was, now)):
        return None
    if now.effects:
        outlasting = [each for each in now.effects if not (each.ends and each.ends.at is EndsAt.ACTION)]
        now = replace(now, effects=tuple(outlasting))
    after = profile.arena.profile_of(replace(now, hp=profile.combatant.hp, pack=was.pack))
    if after is profile or after.combatant == profile.combatant:
        return None
    conditions = [each for each in now.conditions if was.condition(each.id) is None]
    modifiers = [each for each in now.modifiers if each not in was.modifiers]
    effects = [each for each in now.effects if each not in was.effects]
    gained: list[Condition | TimedModifier | ActiveEffect] = [*conditions, *modifiers, *effects]
    ends = [each.until_round or (1 if each.ends and each.ends.at else HORIZON_ROUNDS) for each in gained]
    boons = (
        sum([1 if each.value > 0 else -1 for each in modifiers]) + len(was.conditions) - len(now.conditions)
    )
    rounds: float = min(max(ends, default=1), HORIZON_ROUNDS)
    rules = profile.arena.play.content.section("conditions")
    if any(each.id in rules and rules[each.id].ends_on_damage for each in conditions):
        rounds *= UNTIL_STRUCK
    return Change(after, rounds, boons, len(effects))
