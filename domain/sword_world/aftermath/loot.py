"""S7: after a win, one loot roll for each enemy, on that enemy's own rows."""

from typing import Annotated

from ransen.domain.kernel.abilities.listeners import before_loot
from ransen.domain.kernel.abilities.moments import NextTrigger
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import NotAllowed, Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Public, Who
from ransen.domain.kernel.base.values import (
    CombatantState,
    FightStatus,
    Ids,
    Modifiers,
    Pack,
    Side,
    Stack,
    total,
)
from ransen.domain.kernel.engine.messages import Action, Event, Step
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.packs import packed
from ransen.domain.sword_world.combat.checks import Stat, with_base
from ransen.domain.sword_world.model.sheet import SIDES, LootRow
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

TIME_IS_THE_GMS = NotAllowed.declare(
    "forbidden",
    "Whether time passes is the GM's choice. Leave `time_passes` out.",
    "時間が経過するかどうかは GM が決めます。",
)
NOT_WON = Refusal.declare(
    "no_loot",
    "Only the party loots, and only after it has won.",
    "戦利品を探せるのは、勝ったあとの味方だけです。",
    rule="S7",
)
CANNOT_ACT = Refusal.declare(
    "cannot_act", "{actor:who} is unable to act.", "{actor:who}は行動できない状態です。", rule="S7"
)
NOT_SEARCHABLE = Refusal.declare(
    "no_loot",
    "{target:who} is not a beaten enemy who is yet to be searched.",
    "{target:who}は倒した敵ではないか、もう調べ終えています。",
    rule="S7",
)
ALL_SEARCHED = Refusal.declare(
    "no_loot", "Nobody is left to search.", "まだ調べていない敵はいません。", rule="S7"
)


class LootRolled(Event[SwordPlay], frozen=True, tag="LootRolled"):
    """`left_behind` is what a full pack had no room for."""

    actor: Who
    target: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, ACTORS]
    total: Annotated[int, ACTORS]
    found: Public[tuple[Stack, ...]]
    left_behind: Public[tuple[Stack, ...]]
    time_passes: Public[bool]
    rule: Public[str] = "S7"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return play.change(self.target, looted=True)


class RollLoot(Step[SwordPlay], frozen=True, tag="RollLoot"):
    actor: str
    target: str
    time_passes: bool

    def run(self, draft: SwordDraft) -> None:
        actor, target = draft.play.combatants.get(self.actor), draft.play.combatants.get(self.target)
        if actor is None or target is None or not lootable(target):
            return
        faces = draft.roll("loot", actor.id, 2, SIDES)
        added = with_base(
            Scene(draft, actor, other=target, tags=("roll:loot",)), Stat.LOOT, actor.sheet.loot_bonus
        )
        rolled = sum(faces) + total(added)
        found = tuple(Stack(row.item, row.count) for row in target.sheet.loot if _covers(row, rolled))
        pack, left = _stowed(actor.pack, found)
        draft.emit(LootRolled(actor.id, target.id, faces, added, rolled, found, left, self.time_passes))
        if pack != actor.pack:
            draft.emit(PackChanged(actor.id, pack, "S7"))


class Loot(Action[SwordPlay], frozen=True, tag="Loot"):
    """Search `targets`, or every enemy that is left to search. Only the GM says whether `time_passes`."""

    statuses = frozenset({FightStatus.ENDED})

    targets: Ids = ()
    time_passes: bool | None = None

    def decide(self, draft: SwordDraft) -> None:
        play, actor = draft.play, draft.play.combatants[self.actor]
        if self.time_passes is not None and not draft.context.sender.is_gm:
            raise TIME_IS_THE_GMS()
        if play.winner is not Side.FRIENDLY or actor.side is not Side.FRIENDLY:
            raise NOT_WON()
        if not can_act(play, actor):
            raise CANNOT_ACT(actor=actor.id)
        for target in self.targets:
            draft.require(target)
            if not lootable(play.combatants[target]):
                raise NOT_SEARCHABLE(target=target)
        targets = self.targets or [it.id for it in play.combatants.values() if lootable(it) and not it.hidden]
        if not targets:
            raise ALL_SEARCHED()
        for each in (actor.id, *targets):
            reveal(draft, each, "S7")
        time_passes = play.options.loot_takes_time if self.time_passes is None else self.time_passes
        moment, listeners = before_loot(draft, actor.id)
        if listeners:
            draft.then(NextTrigger(moment, listeners))
        draft.then(*(RollLoot(actor.id, target, time_passes) for target in targets))


def lootable(who: Fighter) -> bool:
    """The fled yield nothing."""
    return (
        who.side is Side.HOSTILE
        and who.state not in (CombatantState.ACTIVE, CombatantState.FLED)
        and not who.looted
    )


def _covers(row: LootRow, rolled: int) -> bool:
    high_enough = row.min_roll is None or rolled >= row.min_roll
    return high_enough and (row.max_roll is None or rolled <= row.max_roll)


def _stowed(pack: Pack, found: Pack) -> tuple[Pack, Pack]:
    """The new pack, and what did not fit."""
    left = []
    for stack in found:
        if (fuller := packed(pack, stack)) is None:
            left.append(stack)
        else:
            pack = fuller
    return pack, tuple(left)
