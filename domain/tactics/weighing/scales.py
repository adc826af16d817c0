"""What one combatant's tools are worth on each of the others, as far as its side knows them."""

from collections.abc import Callable
from typing import NamedTuple

from ransen.domain.kernel.engine.playbook import Playbook, Tool, Weakpoint
from ransen.domain.kernel.model.combatant import Combatant
from ransen.domain.tactics.orders import Motive
from ransen.domain.tactics.weighing.appraising import advantage, appraisal_of, harm, relief, threat_of
from ransen.domain.tactics.weighing.profiles import Profile
from ransen.domain.tactics.weighing.sparring import Relation

# Hurting an ally is worse than hurting a foe is good.
FRIENDLY_FIRE = 1.5
# Damage to a foe is never worth less than this share of itself, even if it ends a sleep.
LEAST_OF_DAMAGE = 0.05
# A foe that the actor is not to go for counts for so little that it is attacked only for lack of any other.
OUT_OF_FOCUS = 0.01


class Subject(NamedTuple):
    """A combatant as the side knows it. `points` are what can be aimed at."""

    profile: Profile
    points: list[Weakpoint]
    standing: bool
    mp_share: float


class Worth(NamedTuple):
    """`value` is for the actor's side, on the `part` where it is highest. `side_effect` is on the actor."""

    value: float
    part: str | None = None
    motive: Motive = Motive.ATTACK
    side_effect: float = 0.0


NOTHING = Worth(0.0)


def subject_of(playbook: Playbook, profile: Profile, who: Combatant) -> Subject:
    points = playbook.weakpoints(who)
    if len(points) > 1:
        points = [each for each in points if each.hp > 0] or points
    return Subject(profile, points, who.standing, who.mp / who.max_mp if who.max_mp else 1.0)


class Scales:
    """Lasting effects count only once the fight is `joined`, so that they do not run out on the way to it."""

    def __init__(
        self,
        playbook: Playbook,
        me: Combatant,
        subject: Callable[[Combatant], Subject],
        focus: frozenset[str],
        joined: bool,
    ) -> None:
        self._playbook = playbook
        self._me = me
        self._subject = subject
        self._focus = focus
        self._joined = joined
        self.profile = subject(me).profile

    def worth(self, tool: Tool, who: Combatant) -> Worth:
        me, subject = self._me, self._subject(who)
        is_foe = who.side is not me.side or who.id in self._focus
        relation = Relation.FOE if is_foe else Relation.SELF if who.id == me.id else Relation.ALLY
        aims_at_parts = tool.radius_cells is None and tool.range_cells > 0
        best = None
        for point in subject.points if aims_at_parts else subject.points[:1]:
            part = point.part if aims_at_parts else None
            found = appraisal_of(self.profile, tool, subject.profile, relation, part)
            if found is None or (found.cost_mp and found.cost_mp > self._playbook.mp_for(me, tool)):
                continue
            hurt = harm(found, point) if found.damages and subject.standing else 0.0
            helped = lasting = 0.0
            if found.healing or found.waking or found.mp:
                helped = relief(found, point, subject.standing, subject.mp_share)
            if (found.edge or found.shelter) and subject.standing and (self._joined or found.edge < 0):
                lasting = advantage(found.edge, found.shelter, found.threat, point.hp)
            if is_foe:
                value = max(hurt - helped - lasting, LEAST_OF_DAMAGE * hurt - helped)
                value *= OUT_OF_FOCUS if self._focus and who.id not in self._focus else 1
                motive = Motive.ATTACK if hurt else Motive.HINDER
            else:
                value = helped + lasting - FRIENDLY_FIRE * hurt
                motive = Motive.SUPPORT if not helped else Motive.HEAL if subject.standing else Motive.WAKE
                value *= OUT_OF_FOCUS if self._focus and value > 0 and not tool.is_free else 1
            value *= found.thrift
            if best is None or value > best.value:
                own = 0.0
                if found.user_edge or found.user_shelter:
                    own = advantage(found.user_edge, found.user_shelter, threat_of(self.profile), me.hp)
                best = Worth(value, part, motive, own)
        return best or NOTHING

    def most_targets(self, tool: Tool, who: Combatant) -> int:
        """As many as it could pay for, if a declared feat charges for each."""
        relation = Relation.ALLY if who.side is self._me.side else Relation.FOE
        found = appraisal_of(self.profile, tool, self._subject(who).profile, relation, None)
        if found is None or found.cost_mp <= 0 or not getattr(tool.command, "feats", None):
            return tool.max_targets
        return max(min(tool.max_targets, self._playbook.mp_for(self._me, tool) // found.cost_mp), 1)
