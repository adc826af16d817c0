"""What one combatant's tools are worth on each of the others, as far as its side knows them."""

from collections.abc import Callable
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.base.values import Side
from ransen.domain.kernel.engine.playbook import Playbook, Tool, Weakpoint
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.tactics.orders import Motive
from ransen.domain.tactics.weighing.appraising import (
    RESTORE_MP_BELOW,
    advantage,
    appraisal_of,
    harm,
    relief,
    threat_of,
)
from ransen.domain.tactics.weighing.profiles import Profile
from ransen.domain.tactics.weighing.sparring import Relation

# Hurting an ally is worse than hurting a foe is good.
FRIENDLY_FIRE = 1.5
# Damage to a foe is never worth less than this share of itself, even if it ends a sleep.
LEAST_OF_DAMAGE = 0.05
# What is not part of its orders counts for so little that it is done only for lack of anything else.
OUT_OF_FOCUS = 1e-12
# A blow that got through in no trial still might, so it is better than standing idle.
LAST_RESORT = 1e-6
# A further action is worth this share of the one that grants it.
FURTHER_ACTION = 0.8


class Subject(Struct, frozen=True):
    """A combatant as the side knows it. `points` are what can be aimed at."""

    profile: Profile
    points: tuple[Weakpoint, ...]
    standing: bool
    needs_mp: bool


class Worth(Struct, frozen=True, gc=False):
    """`value` is for the user's side, on the `part` where it is highest.

    `edge` and `shelter` are what the user itself gains, as in an `Appraisal`.
    """

    value: float
    part: str | None = None
    motive: Motive = Motive.ATTACK
    cost_mp: int = 0
    edge: float = 0.0
    shelter: float = 0.0
    spends_item: bool = False


NOTHING = Worth(0.0)


def subject_of(playbook: Playbook, profile: Profile, who: Combatant) -> Subject:
    points = playbook.weakpoints(who)
    if len(points) > 1:
        points = [each for each in points if each.hp > 0] or points
    return Subject(profile, tuple(points), who.standing, who.mp < RESTORE_MP_BELOW * who.max_mp)


def suits(tool: Tool, relation: Relation) -> bool:
    """What has a range, allows no resistance and deals no damage may be meant for friend or foe."""
    if not tool.range_cells and tool.radius_cells is None:
        return relation is Relation.SELF and not tool.hostile
    if tool.hostile:
        return relation is Relation.FOE
    return relation is not Relation.FOE or tool.range_cells > 1


class Worths(dict[Tool, Worth]):
    """Of one user's tools on one subject. Each is worked out when it is first asked for.

    A boon counts only once the fight is `joined`, so that it does not run out on the way there.
    """

    def __init__(self, user: Profile, subject: Subject, relation: Relation, joined: bool) -> None:
        self._facts = user, subject, relation, joined

    @cached_property
    def wanted(self) -> list[tuple[Tool, Worth]]:
        """The tools that would do the user's side some good."""
        user, _, relation, _ = self._facts
        tried = [(each, self[each]) for each in user.tools if suits(each, relation)]
        return [it for it in tried if max(it[1].value, it[1].edge, it[1].shelter) > 0]

    def __missing__(self, tool: Tool) -> Worth:
        points = self._facts[1].points
        if tool.radius_cells is not None or not tool.range_cells:
            # What a part uses on itself is weighed by that part's wounds.
            own = [it for it in points if it.part == tool.part and tool.radius_cells is None]
            points = (replace((own or points)[0], part=None),)
        found = self[tool] = max([self._on(tool, each) for each in points], key=lambda each: each.value)
        return found

    def _on(self, tool: Tool, point: Weakpoint) -> Worth:
        user, subject, relation, joined = self._facts
        if (found := appraisal_of(user, tool, subject.profile, relation, point.part)) is None:
            return NOTHING
        hurt = harm(found, point) if subject.standing else 0.0
        helped = relief(found, point, subject.standing, subject.needs_mp)
        lasting = 0.0
        if subject.standing and (joined or found.edge < 0):
            lasting = advantage(found.edge, found.shelter, found.threat, point.hp)
        if relation is Relation.FOE:
            value = max(hurt - lasting, LEAST_OF_DAMAGE * hurt) - helped
            motive = Motive.ATTACK if hurt else Motive.HINDER
            if not value and tool.is_weapon and tool.plain is None and subject.standing:
                value, motive = LAST_RESORT, Motive.ATTACK
        else:
            value = helped + lasting - FRIENDLY_FIRE * hurt
            motive = Motive.SUPPORT if not helped else Motive.HEAL if subject.standing else Motive.WAKE
        value *= found.thrift * (1 + FURTHER_ACTION * found.further_action)
        return Worth(
            value, point.part, motive, found.cost_mp, found.user_edge, found.user_shelter, found.spends_item
        )


class Scales:
    """For one turn. `focus` are the foes that it is to go for."""

    def __init__(
        self,
        me: Combatant,
        profile: Profile,
        subject: Callable[[Combatant], Subject],
        focus: frozenset[str],
        joined: bool,
    ) -> None:
        self._me = me
        self.subject = subject
        self._focus = focus
        self._joined = joined
        self._worths: dict[str, Worths] = {}
        self.profile = profile
        # Its own conditions seldom change what is best, and ignoring them saves most of the trials.
        self._user = profile if me.effects else profile.bare

    def worth(self, tool: Tool, who: Combatant) -> Worth:
        worth = self._worths_on(who)[tool]
        return self._in_focus(tool, who, worth) if self._focus else worth

    def wanted(self, who: Combatant) -> list[tuple[Tool, Worth]]:
        wanted = self._worths_on(who).wanted
        return [(tool, self._in_focus(tool, who, it)) for tool, it in wanted] if self._focus else wanted

    def _in_focus(self, tool: Tool, who: Combatant, worth: Worth) -> Worth:
        if who.id in self._focus or worth.value < 0 or tool.is_free:
            return worth
        return replace(
            worth,
            value=worth.value * OUT_OF_FOCUS,
            edge=worth.edge * OUT_OF_FOCUS,
            shelter=worth.shelter * OUT_OF_FOCUS,
        )

    def with_side_effect(self, value: float, tool: Tool, worth: Worth) -> float:
        """Adds what it does to its own user. A foe who strikes back is a worse target, but still a target."""
        if not (worth.edge or worth.shelter):
            return value
        net = value + advantage(worth.edge, worth.shelter, threat_of(self.profile), self._me.hp)
        return max(net, LEAST_OF_DAMAGE * value) if tool.hostile and tool.plain is None and value > 0 else net

    def _worths_on(self, who: Combatant) -> Worths:
        if who.id in self._worths:
            return self._worths[who.id]
        me, known = self._me, self.profile.arena.worths
        if who.id == me.id:
            key = self.profile, self.subject(who), Relation.SELF, self._joined
        else:
            is_foe = who.side is not me.side and (who.side is not Side.NEUTRAL or who.id in self._focus)
            key = self._user, self.subject(who), Relation.FOE if is_foe else Relation.ALLY, self._joined
        found: Worths | None = known.get(key)
        if found is None:
            found = known[key] = Worths(*key)
        self._worths[who.id] = found
        return found
