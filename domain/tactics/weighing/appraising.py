"""Turns what a tool does into one number, in HP of damage saved or dealt over the next few rounds.

A condition, a buff or a stance is weighed by how it changes its bearer's fight against a copy of itself.
"""

from collections import Counter
from typing import NamedTuple

from ransen.domain.kernel.engine.playbook import Tool, Weakpoint
from ransen.domain.kernel.mechanics.conditions import can_act, can_move
from ransen.domain.tactics.weighing.profiles import Profile
from ransen.domain.tactics.weighing.sparring import HORIZON_ROUNDS, Change, Outcome, Relation, outcome_of

# Of what damage is worth, the share that only the blow that fells earns.
FELLING = 0.25
# An effect counts for less than its measure, since its bearer may fall, recover or never be attacked.
OFFENCE_WEIGHT, DEFENCE_WEIGHT = 0.5, 0.4
# What an effect is worth each round beyond that, as a share of its bearer's threat. It covers what sparring
# cannot show, such as poison or guarding an ally.
UNMEASURED = 0.04
HELD_OFFENCE = 0.7
HEAL_BELOW = 0.6
WAKING = 0.4
RESTORE_MP_BELOW, MP_WORTH = 0.2, 0.25
MP_THRIFT, ITEM_THRIFT = 0.02, 0.75


class Strength(NamedTuple):
    """Damage in a round against a bare copy of itself, and from one. `best` are the tools that deal it."""

    offence: float
    exposure: float
    best: tuple[Tool, ...]


class Appraisal(NamedTuple):
    """All that does not depend on the target's present HP. Each amount is good for whoever it is about.

    `damages` pairs each amount with its chance. `edge` is offence gained, and `shelter` is damage avoided.
    `further_action` is the chance that its user gets one.
    """

    damages: tuple[tuple[int, float], ...]
    healing: float
    mp: float
    waking: float
    edge: float
    shelter: float
    user_edge: float
    user_shelter: float
    cost_mp: int
    spends_item: bool
    thrift: float
    further_action: float
    threat: float


def strength_of(profile: Profile) -> Strength:
    if profile.strength is None:
        profile.strength = _measured(profile)
    found: Strength = profile.strength
    return found


def _damage(user: Profile, tool: Tool, target: Profile) -> float:
    return outcome_of(user, tool, target, Relation.FOE, None, countered=False).mean_damage


def _measured(profile: Profile) -> Strength:
    arena, bare, partner, who = profile.arena, profile.bare, profile.partner, profile.combatant

    if bare.combatant == who:
        by_part: dict[str | None, list[Tool]] = {}
        for tool in bare.tools:
            if tool.hostile and not tool.is_free:
                by_part.setdefault(tool.part, []).append(tool)
        best = tuple(
            [max(tools, key=lambda each: _damage(bare, each, partner)) for tools in by_part.values()]
        )
    else:
        best = strength_of(bare).best
    offence = 0.0
    if can_act(arena.play, who):
        offence = sum([_damage(profile, each, partner) for each in best])
        offence *= arena.playbook.turns_per_round(arena.play, who)
        offence *= 1 if can_move(arena.play, who) else HELD_OFFENCE
    return Strength(offence, sum([_damage(partner, each, profile) for each in best]), best)


def share_of_best(profile: Profile, tool: Tool) -> float:
    """The damage that the tool deals, as a share of what its owner's best does."""
    bare = profile.bare
    own, *best = [_damage(bare, each, bare.partner) for each in (tool, *strength_of(bare).best)]
    return own / max(own, *best) if any(best) else 1.0


def threat_of(profile: Profile) -> float:
    """Armour that stops its own blows does not make a combatant harmless."""
    if profile.threat is None:
        profile.threat = max(strength_of(profile.bare).offence, 1.0, profile.combatant.max_hp**0.5 / 2)
    return profile.threat


def appraisal_of(
    user: Profile, tool: Tool, target: Profile, relation: Relation, part: str | None
) -> Appraisal | None:
    """None if the rules refuse it."""
    appraisals, key = user.arena.appraisals, (user, tool, target, relation, part)
    try:
        found: Appraisal | None = appraisals[key]
    except KeyError:
        found = appraisals[key] = _appraise(user, tool, target, outcome_of(*key))
    return found


def _appraise(user: Profile, tool: Tool, target: Profile, outcome: Outcome) -> Appraisal | None:
    runs = outcome.runs
    if not runs:
        return None
    share = 1 / len(runs)
    damages = Counter([-each.hp for each in runs if each.hp < 0])
    edge, shelter = _gains(target, [each.change for each in runs], tool.hostile)
    user_edge, user_shelter = _gains(user, [each.user_change for each in runs], None)
    return Appraisal(
        damages=tuple([(amount, count * share) for amount, count in damages.items()]),
        healing=sum([max(each.hp, 0) for each in runs]) * share,
        mp=sum([each.mp for each in runs]) * share,
        waking=sum([each.woke for each in runs]) * share,
        edge=edge,
        shelter=shelter,
        user_edge=user_edge + sum([each.summoned_hp for each in runs]) * share / 2,
        user_shelter=user_shelter + sum([each.user_hp for each in runs]) * share,
        cost_mp=outcome.cost_mp,
        spends_item=outcome.spends_item,
        thrift=(ITEM_THRIFT if outcome.spends_item else 1)
        / (tool.rank + MP_THRIFT * max(outcome.cost_mp, 0)),
        further_action=sum([each.grants_action for each in runs]) * share,
        threat=threat_of(target),
    )


def _gains(before: Profile, changes: list[Change | None], hostile: bool | None) -> tuple[float, float]:
    """The mean offence gained and damage avoided. `hostile` is None for what a tool does to its own user."""
    edge = shelter = 0.0
    for change, count in Counter(filter(None, changes)).items():
        was, now = strength_of(before), strength_of(change.profile)
        rounds = change.rounds * count / len(changes)
        unmeasured = change.boons + (0 if hostile is None else -change.effects if hostile else change.effects)
        edge += rounds * (OFFENCE_WEIGHT * (now.offence - was.offence))
        edge += rounds * UNMEASURED * unmeasured * threat_of(before)
        shelter += rounds * DEFENCE_WEIGHT * (was.exposure - now.exposure)
    return edge, shelter


def harm(appraisal: Appraisal, point: Weakpoint) -> float:
    """Damage is worth the share of the target's threat that it goes toward ending."""
    hp, progress = max(point.hp, 1), 0.0
    for amount, chance in appraisal.damages:
        progress += chance if amount >= hp else chance * amount / hp * (1 - FELLING)
    return progress * appraisal.threat * HORIZON_ROUNDS * point.share


def relief(appraisal: Appraisal, point: Weakpoint, standing: bool, needs_mp: bool) -> float:
    """What healing, waking and MP are worth to the target."""
    worth = appraisal.threat * HORIZON_ROUNDS
    if not standing:
        return worth * WAKING * appraisal.waking
    value = MP_WORTH * appraisal.mp if needs_mp else 0.0
    if appraisal.healing and point.hp <= HEAL_BELOW * point.max_hp:
        missing = point.max_hp - point.hp
        healed = min(appraisal.healing, missing)
        value += worth * point.share * healed / (max(point.hp, 0) + healed + 1) * missing / point.max_hp
    return value


def advantage(edge: float, shelter: float, threat: float, hp: int) -> float:
    """What conditions, modifiers and other lasting effects are worth to their bearer."""
    return edge + shelter * threat * HORIZON_ROUNDS / max(hp, abs(shelter), 1)
