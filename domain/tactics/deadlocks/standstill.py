"""Tells when nothing in a fight can change any more. In any doubt, it says that something can."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from ransen.domain.kernel.abilities.limits import ready_in_round
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.domain.kernel.log.decide import Decision
from ransen.domain.kernel.model.abilities.ability import Ability
from ransen.domain.kernel.model.abilities.active import ActiveEffect
from ransen.domain.kernel.model.combatant import Combatant, Condition, TimedModifier
from ransen.domain.kernel.model.state import Play
from ransen.domain.tactics.orders import Choice, Motive
from ransen.domain.tactics.routes import opponents_of
from ransen.domain.tactics.weighing.profiles import Arena, arena_of
from ransen.domain.tactics.weighing.sparring import could_wound

# One is too few: in Elona, a combatant may have no turn in a round.
STILL_ROUNDS = 2
# This roll decides only who goes when.
_TURN_ORDER = "initiative"

# An actor, what it chose, and what came of that.
Played = tuple[str | None, Choice, Decision]


def is_unchanged(before: Play, after: Play) -> bool:
    return before.combatants == after.combatants and before.map == after.map


def is_at_a_standstill(ruleset: Ruleset, play: Play, still_rounds: Sequence[Played]) -> bool:
    """`still_rounds` is all that was played in the latest rounds, which changed nothing."""
    if waits_for_a_round(ruleset, play):
        return False
    rolled = [it for it in still_rounds if any(roll.purpose != _TURN_ORDER for roll in it[2].rolls)]
    if not rolled:
        return True
    # Other dice could have fallen otherwise, unless they were all for blows that cannot wound.
    standing = [each for each in play.combatants.values() if each.standing]
    if any(each.conditions or each.effects or play.kit_of(each).triggers for each in standing):
        return False
    arena = arena_of(ruleset, play)
    used = {(actor, choice.tool) for actor, choice, _ in rolled if choice.motive is not Motive.REACT}
    return bool(used) and all(_is_a_futile_blow(arena, play, actor, tool) for actor, tool in used)


def waits_for_a_round(ruleset: Ruleset, play: Play) -> bool:
    """Whether time alone could change something: an effect runs out, or an ability becomes ready."""
    if ruleset.playbook is None:
        return True
    arena = arena_of(ruleset, play)
    for who in play.combatants.values():
        if not who.standing:
            continue
        lasting: list[Condition | TimedModifier | ActiveEffect] = [
            *who.conditions,
            *who.modifiers,
            *who.effects,
        ]
        if any(each.until_round is not None for each in lasting):
            return True
        if ruleset.playbook.is_busy(who):
            return True
        for ability in _abilities_of(arena, play, who):
            if _is_cooling_down(play, who, ability) or b"{round}" in msgspec.json.encode(ability):
                return True
    return False


def _abilities_of(arena: Arena, play: Play, who: Combatant) -> Iterator[Ability]:
    ids = {*play.kit_of(who).owned, *(each.id for each in arena.profile_of(who).tools)}
    return filter(None, map(play.content.any_ability, ids))


def _is_cooling_down(play: Play, who: Combatant, ability: Ability) -> bool:
    """Or has become ready so lately that it has had no chance to be used."""
    earlier = replace(play, round=play.round - STILL_ROUNDS)
    limits = [each.limit for each in (ability, *ability.triggers) if each.limit is not None]
    # A trigger's key is its ability's id, and then its place after a "#".
    counts = [each for each in who.uses if each.key.partition("#")[0] == ability.id]
    return any(ready_in_round(earlier, who, it.key, it.part, limit) for it in counts for limit in limits)


def _is_a_futile_blow(arena: Arena, play: Play, actor: str | None, tool_id: str | None) -> bool:
    """Whether it used a weapon, and has none that could wound a foe whom it sees."""
    if (who := play.combatants.get(actor or "")) is None:
        return False
    profile = arena.profile_of(who)
    weapons = [each for each in profile.tools if each.is_weapon]
    return any(each.id == tool_id for each in weapons) and not any(
        could_wound(profile, weapon, arena.profile_of(foe), point.part)
        for foe in opponents_of(play, who)
        if not foe.hidden
        for point in arena.playbook.weakpoints(foe)
        for weapon in weapons
    )
