"""S2: monster knowledge. Each PC checks once for each kind of enemy, and the play session keeps the result.

A hidden enemy is not checked until it is revealed.
"""

from collections.abc import Iterable, Mapping
from math import inf
from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.secrecy import OWNERS, Known, Mention, Public, Who
from ransen.domain.kernel.base.values import MAX_NUMBER, FightStatus, Modifiers, Side
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.hiding import reveal_sheet
from ransen.domain.kernel.mechanics.memory import TableTaught
from ransen.domain.kernel.model.abilities.uses import Moment, Target
from ransen.domain.sword_world.combat.checks import (
    Check,
    Contest,
    Roller,
    Rolling,
    Stat,
    roll_check,
    with_base,
)
from ransen.domain.sword_world.model.sheet import SwordSheet
from ransen.domain.sword_world.model.state import Fighter, Lore, SwordDraft, SwordPlay

_LEVELS = tuple(Lore)


class MemoryConsulted(Event[SwordPlay], frozen=True, tag="MemoryConsulted"):
    """The play session's results so far, copied in so that the log stands alone."""

    memory: Mapping[str, Lore]
    rule: Public[str] = "S2"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, memory=self.memory)


class LoreDeclined(Event[SwordPlay], frozen=True, tag="LoreDeclined"):
    combatant: Who
    rule: Public[str] = "S2"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, skip_lore=(*play.skip_lore, self.combatant))


class LoreChecked(Event[SwordPlay], frozen=True, tag="LoreChecked"):
    """`enemy` is one of the `kind` that is checked. Players learn the kind only with its sheet."""

    combatant: Who
    kind: Annotated[str, Known("enemy")]
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    level: Public[Lore]
    rule: Public[str] = "S2"
    enemy: Mention = None


class KindAssessed(Event[SwordPlay], frozen=True, tag="KindAssessed"):
    """The party's best result for the kind of `enemy`: just rolled, or `recalled` from the play session."""

    enemy: Who
    kind: Annotated[str, Known("enemy")]
    level: Public[Lore]
    recalled: Public[bool]
    fame: Annotated[int | None, Known("enemy")]
    weakness_value: Annotated[int | None, Known("enemy")]
    rule: Public[str] = "S2"

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return replace(play, lore={**play.lore, self.kind: self.level})


class Study(Step[SwordPlay], frozen=True, tag="Study"):
    """Apply what is known of this enemy's kind, or have it checked."""

    enemy: str

    def run(self, draft: SwordDraft) -> None:
        play = draft.play
        enemy = play.combatants.get(self.enemy)
        if enemy is None or not (kind := studied_as(enemy)):
            return
        if kind in play.lore:
            if play.lore[kind] is not Lore.UNKNOWN:
                reveal_sheet(draft, enemy.id, "S2")
        elif kind in play.memory:
            _assess(draft, enemy, play.memory[kind], recalled=True)
        elif scholars := tuple(each.id for each in play.combatants.values() if _checks(play, each)):
            draft.then(CheckLore(enemy.id, scholars, Lore.UNKNOWN))


class CheckLore(Rolling, frozen=True, tag="CheckLore"):
    """The first of `scholars` rolls, and hands the `best` result so far on to the rest."""

    enemy: str
    scholars: tuple[str, ...]
    best: Lore

    def roller(self) -> Roller:
        return Roller(Target(self.scholars[0]), "lore", Target(self.enemy))

    def run(self, draft: SwordDraft) -> None:
        enemy, pc = draft.play.combatants.get(self.enemy), draft.play.combatants.get(self.scholars[0])
        if enemy is None or pc is None or not studied_as(enemy):
            self.go_on(draft, self.best)
        elif not self.waits_to_roll(draft, pc):
            scene = Scene(draft, pc, other=enemy, tags=("roll:lore",))
            check, added = roll_check(draft, "lore", pc, with_base(scene, Stat.LORE, pc.sheet.lore))
            fame = Check((), MAX_NUMBER if enemy.sheet.fame is None else enemy.sheet.fame)
            JudgeLore(self, active=fame, passive=check, added=added).run(draft)

    def go_on(self, draft: SwordDraft, best: Lore) -> None:
        enemy = draft.play.combatants.get(self.enemy)
        if enemy is None or not (kind := studied_as(enemy)):
            return
        if self.scholars[1:]:
            draft.then(CheckLore(enemy.id, self.scholars[1:], best))
            return
        _assess(draft, enemy, best, recalled=False)
        # An id such as `g1` may be another monster's in the next fight.
        if enemy.sheet.kind or enemy.sheet.name:
            draft.emit(TableTaught(kind, best.value))


class JudgeLore(Contest, frozen=True, tag="JudgeLore"):
    """Every PC checks every kind, so an ability is offered only where it would teach the party more."""

    checking: CheckLore

    def roller(self, active: bool) -> Roller:
        return self.checking.roller()

    def moment(self, roller: Roller, check: Check, failed: bool) -> Moment:
        return replace(super().moment(roller, check, failed), only_if_decisive=True)

    def _level(self, draft: SwordDraft) -> Lore | None:
        pc, enemy = map(draft.play.combatants.get, (self.checking.scholars[0], self.checking.enemy))
        return _level(self.passive, pc.sheet, enemy.sheet) if pc and enemy and self.passive else None

    def result(self, draft: SwordDraft) -> Lore:
        return max(self.checking.best, self._level(draft) or Lore.UNKNOWN, key=_LEVELS.index)

    def finish(self, draft: SwordDraft) -> None:
        if (level := self._level(draft)) is not None and (check := self.passive) is not None:
            pc, enemy = self.checking.scholars[0], draft.play.combatants[self.checking.enemy]
            draft.emit(
                LoreChecked(pc, kind_of(enemy), check.faces, self.added, check.total, level, enemy=enemy.id)
            )
        self.checking.go_on(draft, self.result(draft))


class Remember(Step[SwordPlay], frozen=True, tag="Remember"):
    memory: Mapping[str, Lore]

    def run(self, draft: SwordDraft) -> None:
        # A fight that has yet to start asks the table then.
        if draft.play.status is FightStatus.RUNNING:
            _remember(draft, self.memory)


def kind_of(who: Fighter) -> str:
    """One with a `fame` but no `kind` goes by its name. One with neither is nothing to look up."""
    return who.sheet.kind or ("" if who.sheet.fame is None else who.name)


def studied_as(who: Fighter) -> str:
    return kind_of(who) if who.side is Side.HOSTILE and not who.hidden else ""


def work_of_studying(play: SwordPlay, kinds: Iterable[str]) -> int:
    """At least: a step and an event for each PC and each kind that is new to the play session."""
    new = sum(kind not in play.lore and kind not in play.memory for kind in kinds)
    return 2 * new * sum(_checks(play, each) for each in play.combatants.values())


def _checks(play: SwordPlay, who: Fighter) -> bool:
    seen_and_up = who.standing and not who.hidden
    return who.sheet.pc and who.side is Side.FRIENDLY and seen_and_up and who.id not in play.skip_lore


def _level(check: Check, scholar: SwordSheet, sheet: SwordSheet) -> Lore:
    """A value that the sheet leaves out is reached by double sixes alone (S1)."""
    if check.meets(inf if sheet.weakness_value is None else sheet.weakness_value):
        return Lore.WEAKNESS if scholar.finds_weaknesses else Lore.IDENTIFIED
    return Lore.IDENTIFIED if check.meets(inf if sheet.fame is None else sheet.fame) else Lore.UNKNOWN


def _assess(draft: SwordDraft, enemy: Fighter, level: Lore, recalled: bool) -> None:
    kind, sheet = kind_of(enemy), enemy.sheet
    if level is not Lore.UNKNOWN:
        for each in draft.play.combatants.values():
            if studied_as(each) == kind:
                reveal_sheet(draft, each.id, "S2")
    draft.emit(KindAssessed(enemy.id, kind, level, recalled, sheet.fame, sheet.weakness_value))


def consult_memory(draft: SwordDraft) -> None:
    """For a command that has read the table."""
    memory = {kind: Lore(level) for kind, level in draft.context.facts.memory.items() if level in _LEVELS}
    _remember(draft, memory)


def keep_lore(draft: SwordDraft, abandoned: SwordPlay) -> None:
    """A rewind buys no second check. This is a step, so that a check which is redone comes first."""
    if known := {**abandoned.memory, **abandoned.lore}:
        draft.then(Remember(known))


def _remember(draft: SwordDraft, memory: Mapping[str, Lore]) -> None:
    play = draft.play
    if {**memory, **play.lore} != {**play.memory, **play.lore}:
        draft.emit(MemoryConsulted(memory))


def weakness_bonus(play: SwordPlay, actor: Fighter, target: Fighter, *kinds: str | None) -> int:
    """What the target's weakness adds, if it is to one of `kinds` and the actor's party has found it."""
    return found_weakness(play, target, *kinds) if actor.side is Side.FRIENDLY else 0


def found_weakness(play: SwordPlay, target: Fighter, *kinds: str | None) -> int:
    weakness = target.sheet.weakness
    if weakness is None or weakness.to not in kinds:
        return 0
    return weakness.bonus if play.lore.get(kind_of(target)) is Lore.WEAKNESS else 0
