"""Looting the beaten (E32)."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.combat.checks import Check, Checking, Roller, Thrown, check
from ransen.domain.elona.items.gear import Stacks, stow
from ransen.domain.elona.model.content import ElonaContent, LootTable
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Outcome
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Mentions, Public, Who
from ransen.domain.kernel.base.values import CombatantState, FightStatus, Ids
from ransen.domain.kernel.engine.messages import Action, Event
from ransen.domain.kernel.mechanics.conditions import can_act
from ransen.domain.kernel.mechanics.hiding import reveal

CANNOT_LOOT = Refusal.declare(
    "cannot_loot",
    "Only a PC of the winning side who is able to act may loot.",
    "戦利品を探せるのは、勝った側の動ける PC だけです。",
    rule="E32",
)
NOTHING_TO_LOOT = Refusal.declare(
    "nothing_to_loot",
    "{target:who} is not a beaten monster, or was looted.",
    "{target:who}は倒した敵ではないか、もう調べ終えています。",
    rule="E32",
)
MIXED_KINDS = Refusal.declare(
    "mixed_kinds",
    "Only monsters of one `kind` pool levels. Loot these one by one.",
    "まとめて探せるのは同じ種類の敵だけです。一体ずつ選んでください。",
    rule="E32",
)


class Looted(Event[ElonaPlay], frozen=True, tag="Looted"):
    """`level` is the monsters' together. `degree` is the check's, doubled by a critical."""

    combatant: Who
    targets: Mentions
    level: int
    table: str | None
    degree: Annotated[int, OWNERS]
    doubled: Public[bool]
    items: Public[Stacks]
    rule: Public[str] = "E32"

    def evolve(self, play: ElonaPlay) -> ElonaPlay:
        looted = {each: replace(play.combatants[each], looted=True) for each in self.targets}
        return replace(play, combatants={**play.combatants, **looted})


def can_be_looted(play: ElonaPlay, monster: Fighter) -> bool:
    """The surrendered too, and the fled not; each once."""
    beaten = monster.state not in (CombatantState.ACTIVE, CombatantState.FLED)
    return beaten and monster.side is not play.winner and not monster.sheet.pc and not monster.looted


def pools(play: ElonaPlay, monsters: Iterable[str]) -> list[tuple[str, ...]]:
    """The monsters by kind. One with no kind pools with nobody."""
    found: dict[tuple[str, str], list[str]] = {}
    for each in monsters:
        kind = play.combatants[each].sheet.kind
        found.setdefault((kind, "" if kind else each), []).append(each)
    return [tuple(pool) for pool in found.values()]


def table_for(content: ElonaContent, kind: str, level: int) -> LootTable | None:
    """The highest that the level reaches; one for that kind of monster before any for all."""
    fitting = [each for each in content.loot_tables if each.min_level <= level and each.kind in ("", kind)]
    return max(fitting, key=lambda table: (bool(table.kind), table.min_level), default=None)


def items_for(table: LootTable | None, degree: int) -> Stacks:
    """Those of the highest row that the degree reaches."""
    rows = [row for row in table.rows if row.min_degree <= degree] if table else []
    return max(rows, key=lambda row: row.min_degree).items if rows else ()


class Loot(Action[ElonaPlay], frozen=True, tag="Loot"):
    """A winning PC makes one Anatomy check. Several `targets`, of one kind, pool their levels.

    A player may name monsters whose kinds are concealed. Each kind among them then gets its own check.
    """

    statuses = frozenset({FightStatus.ENDED})

    targets: Annotated[Ids, Meta(min_length=1)]

    def decide(self, draft: ElonaDraft) -> None:
        play = draft.play
        actor = play.combatants[self.actor]
        if not (actor.sheet.pc and can_act(play, actor) and actor.side is play.winner):
            raise CANNOT_LOOT()
        targets = tuple(dict.fromkeys(self.targets))
        for target in targets:
            draft.require(target)
            if not can_be_looted(play, play.combatants[target]):
                raise NOTHING_TO_LOOT(target=target)
        known = [each for each in targets if draft.context.sender.is_gm or draft.known(each)]
        if len(pools(play, known)) > 1:
            raise MIXED_KINDS()
        for target in targets:
            reveal(draft, target, "E32")
        draft.then(*(RollLoot(self.actor, pool) for pool in pools(play, targets)))


class RollLoot(Checking, frozen=True, tag="RollLoot"):
    actor: str
    targets: tuple[str, ...]

    def roller(self, draft: ElonaDraft) -> Roller | None:
        combatants = draft.play.combatants
        if self.actor not in combatants or combatants.keys().isdisjoint(self.targets):
            return None
        return Roller(Scene(draft, combatants[self.actor]), "loot")

    def prepare(self, roller: Roller) -> Check:
        return check(roller.scene, roller.purpose, "anatomy")

    def finish(self, draft: ElonaDraft, thrown: Thrown) -> None:
        play = draft.play
        monsters = [play.combatants[each] for each in self.targets if each in play.combatants]
        level = sum(each.sheet.level for each in monsters)
        table = table_for(play.content, monsters[0].sheet.kind, level)
        rolled = thrown.record(draft, "E32")
        doubled = rolled.outcome is Outcome.CRITICAL
        degree = rolled.degree * 2 if doubled else rolled.degree
        items = items_for(table, degree)
        draft.emit(
            Looted(
                self.actor,
                tuple(each.id for each in monsters),
                level,
                table.id if table else None,
                degree,
                doubled,
                items,
            )
        )
        for stack in items:
            stow(draft, self.actor, stack, "E32")
