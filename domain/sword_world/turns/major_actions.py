"""What a turn allows: a major action for each part (S5, S25), any that abilities grant,
and its pace (S10).
"""

from msgspec import Struct
from msgspec.structs import replace

from ransen.domain.kernel.abilities.grants import grant_for, grants_of
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.model.abilities.active import Grant
from ransen.domain.sword_world.model.parts import parts_of, require_part
from ransen.domain.sword_world.model.state import Fighter, Pace, SwordPlay, TurnSoFar

FULL_MOVE = Refusal.declare(
    "moved_too_far",
    "A full move allows no major action.",
    "全力移動をした手番には、主動作を行えません。",
    rule="S10",
)
MAJOR_ACTION_SPENT = Refusal.declare(
    "major_action_spent",
    "{actor:who} has had its major action this turn.",
    "{actor:who}は、この手番の主動作をもう使っています。",
    rule="S5",
)
PART_SPENT = Refusal.declare(
    "major_action_spent",
    "The {part:name} of {actor:who} has acted this turn, or is disabled.",
    "{actor:who}の{part:name}は、この手番にもう行動したか、動かせません。",
    rule="S25",
)
GRANTED_ON_ANOTHER = Refusal.declare(
    "major_action_spent",
    "The action that {ability:name} gives must be aimed at {target:who} alone.",
    "{ability:name}で得た行動の対象にできるのは、{target:who}だけです。",
    rule="S26",
)
MOVED_TOO_FAR = Refusal.declare(
    "moved_too_far",
    "A shot or a spell needs a limited move, or none.",
    "射撃や魔法を行えるのは、制限移動までの手番だけです。",
    rule="S10",
)


class MajorAction(Struct, frozen=True, gc=False):
    """The part that acts, and the grant that it spends in place of its own major action."""

    part: str | None
    grant: Grant | None = None

    @property
    def tags(self) -> tuple[str, ...]:
        """An extra major action of any kind is as good as one's own."""
        return ("granted",) if self.grant is not None and self.grant.tags else ()


def working_parts(play: SwordPlay, actor: Fighter) -> list[str | None]:
    if not actor.sheet.parts:
        return [None]
    return [part.id for part in parts_of(actor) if part.hp > 0 and can_act(play, actor, part.id)]


def free_parts(play: SwordPlay, actor: Fighter) -> list[str | None]:
    """Those whose own major action is not spent."""
    if not actor.sheet.parts:
        return [] if play.turn.spent else [None]
    return [part for part in working_parts(play, actor) if part not in play.turn.spent]


def major_action(
    play: SwordPlay,
    actor: Fighter,
    part: str | None,
    tags: tuple[str, ...] = (),
    targets: tuple[str, ...] = (),
) -> MajorAction | None:
    """For the part named, or else the first that has one. A grant for just such an action is spent first."""
    free = free_parts(play, actor)
    own = MajorAction(part or free[0]) if (free if part is None else part in free) else None
    if not play.this_turn.grants or (grant := grant_for(play, actor.id, part, tags, targets)) is None:
        return own
    working = working_parts(play, actor)
    acting = part or grant.part or next(iter(working), None)
    return MajorAction(acting, grant) if acting in working and (grant.tags or own is None) else own


def require_major(
    play: SwordPlay,
    actor: Fighter,
    part: str | None,
    tags: tuple[str, ...] = (),
    targets: tuple[str, ...] = (),
) -> MajorAction:
    require_part(actor, part)
    if play.turn.pace is Pace.FULL:
        raise FULL_MOVE()
    if (action := major_action(play, actor, part, tags, targets)) is not None:
        return action
    for grant in grants_of(play, actor.id):
        if grant.target is not None and major_action(play, actor, part, tags, (grant.target,)):
            raise GRANTED_ON_ANOTHER(
                ability=grant.ability, target=grant.targets if grant.others else grant.target
            )
    raise (
        PART_SPENT(actor=actor.id, part=part)
        if free_parts(play, actor)
        else MAJOR_ACTION_SPENT(actor=actor.id)
    )


def require_steady(turn: TurnSoFar) -> None:
    if turn.pace not in (None, Pace.LIMITED):
        raise MOVED_TOO_FAR()


def spend_major(play: SwordPlay, part: str | None) -> SwordPlay:
    return replace(play, turn=replace(play.turn, spent=(*play.turn.spent, part)))
