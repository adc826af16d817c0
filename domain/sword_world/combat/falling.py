"""S24: falling at 0 HP, a PC's death check, and getting up again. S25 says when a monster falls."""

from typing import Annotated

from ransen.domain.kernel.abilities.listeners import listening_to_any
from ransen.domain.kernel.abilities.scene import Scene
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Id, Modifiers, Number
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.vitals import (
    HpChanged,
    MpChanged,
    StateChanged,
    alter,
    require_at_most,
    rising,
)
from ransen.domain.kernel.model.abilities.uses import Target
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.combat.checks import (
    DOUBLE_SIXES,
    Check,
    Contest,
    Roller,
    Rolling,
    Stat,
    roll_check,
    with_base,
)
from ransen.domain.sword_world.model.parts import (
    BodyPart,
    felled,
    has_own_mp,
    mp_of,
    part_of,
    parts_of,
    require_part,
    with_hp,
    with_mp,
)
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

HAS_ONE_PART = Refusal.declare(
    "unknown_part",
    "{combatant:who} is of one part. Send SetHp.",
    "{combatant:who}に部位はありません。「HPの変更」を使ってください。",
    rule="S25",
)
NO_HP = Refusal.declare(
    "no_hp",
    "{combatant:who} needs at least 1 HP to stand. Raise its `max_hp` first.",
    "{combatant:who}が立ち上がるには HP が 1 以上必要です。先に最大 HP を変更してください。",
    rule="S24",
)


class DeathChecked(Event[SwordPlay], frozen=True, tag="DeathChecked"):
    combatant: Who
    faces: Public[tuple[int, ...]]
    modifiers: Annotated[Modifiers, OWNERS]
    total: Annotated[int, OWNERS]
    target_number: Annotated[int, OWNERS]
    survived: Public[bool]
    came_round: Public[bool]
    rule: Public[str] = "S24"


class PartHpChanged(Event[SwordPlay], frozen=True, tag="PartHpChanged"):
    combatant: Who
    part: Public[str]
    before: Annotated[int, OWNERS]
    hp: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_hp(play, self.combatant, self.part, self.hp)


class PartMpChanged(Event[SwordPlay], frozen=True, tag="PartMpChanged"):
    combatant: Who
    part: Public[str]
    before: Annotated[int, OWNERS]
    mp: Annotated[int, OWNERS]
    rule: Public[str]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        return with_mp(play, self.combatant, self.part, self.mp)


def _dying(draft: SwordDraft, combatant_id: str) -> Fighter | None:
    who = draft.play.combatants.get(combatant_id)
    return who if who is not None and who.state is CombatantState.DOWN and who.hp <= 0 else None


class DeathCheck(Rolling, frozen=True, tag="DeathCheck"):
    """It dies unless a fortitude check reaches the HP that it lacks. On double sixes it wakes with 1 HP."""

    combatant: str

    def roller(self) -> Roller:
        return Roller(Target(self.combatant), "death")

    def is_harmless(self, play: SwordPlay) -> bool:
        who = play.combatants.get(self.combatant)
        return who is None or not listening_to_any(play, who, (On.BEFORE_ROLL, On.AFTER_ROLL))

    def run(self, draft: SwordDraft) -> None:
        if (who := _dying(draft, self.combatant)) is None or self.waits_to_roll(draft, who):
            return
        fortitude = with_base(Scene(draft, who, tags=("roll:death",)), Stat.FORTITUDE, who.sheet.fortitude)
        check, added = roll_check(draft, "death", who, fortitude)
        JudgeDeath(who.id, active=Check((), -who.hp), passive=check, added=added).run(draft)


class JudgeDeath(Contest, frozen=True, tag="JudgeDeath"):
    combatant: str

    def roller(self, active: bool) -> Roller:
        return Roller(Target(self.combatant), "death")

    def finish(self, draft: SwordDraft) -> None:
        if (who := _dying(draft, self.combatant)) is None or (check := self.passive) is None:
            return
        survived, came_round = not self.won, check.faces == DOUBLE_SIXES and who.max_hp > 0
        needed = self.active.total
        draft.emit(DeathChecked(who.id, check.faces, self.added, check.total, needed, survived, came_round))
        if not survived:
            draft.emit(StateChanged(who.id, CombatantState.DEAD, "S24"))
        elif came_round:
            wake(draft, who.id)


class SetPartHp(CombatantRuling[SwordPlay], frozen=True, tag="SetPartHp"):
    """Set the HP of one part of a monster. Falling follows by the rules."""

    part: Id
    hp: Number

    def enact(self, draft: SwordDraft) -> None:
        who = draft.play.combatants[self.combatant]
        if not who.sheet.parts:
            raise HAS_ONE_PART(combatant=who.id)
        require_part(who, self.part)
        part = part_of(who, self.part)
        require_at_most(self.hp, part.max_hp, "max_hp")
        alter(draft, who.id, PartHpChanged(who.id, self.part, part.hp, self.hp, BY_GM))


def follow_hp(draft: SwordDraft, before: Fighter | None, after: Fighter) -> None:
    """Whatever changed it, one with no HP left is down, and a PC who has just lost HP there risks death."""
    if not after.present or not felled(after):
        return
    if before is not None and after.standing and not before.standing:
        if not _give_hp_to_stand(draft, after.id):
            raise NO_HP(combatant=after.id)
        return
    if before is not None and before.state is after.state and after.sheet.pc and after.hp < before.hp:
        draft.then(DeathCheck(after.id))
    if after.state is not CombatantState.DOWN:
        draft.emit(StateChanged(after.id, CombatantState.DOWN, "S25" if after.sheet.parts else "S24"))


def _hp_event(who: Fighter, part: BodyPart, hp: int, rule: str) -> HpChanged | PartHpChanged:
    if part.id is None:
        return HpChanged(who.id, part.hp, hp, rule)
    return PartHpChanged(who.id, part.id, part.hp, hp, rule)


def set_hp(draft: SwordDraft, target: Target, hp: int, rule: str) -> None:
    who = draft.play.combatants[target.id]
    alter(draft, who.id, _hp_event(who, part_of(who, target.part), hp, rule))


def set_mp(draft: SwordDraft, target: Target, mp: int, rule: str) -> None:
    who = draft.play.combatants[target.id]
    part = part_of(who, target.part).id
    if part is not None and has_own_mp(who, part):
        draft.emit(PartMpChanged(who.id, part, mp_of(who, part)[0], mp, rule))
    else:
        draft.emit(MpChanged(who.id, who.mp, mp, rule))


def _give_hp_to_stand(draft: SwordDraft, combatant_id: str) -> bool:
    """1 HP for each part that it cannot stand without, the cores first.

    False if a maximum of 0 forbids it.
    """
    who = draft.play.combatants[combatant_id]
    for part in sorted(parts_of(who), key=lambda each: (each.core is not True, not each.core)):
        if part.hp <= 0 < part.max_hp and felled(draft.play.combatants[who.id]):
            draft.emit(_hp_event(who, part, 1, "S24"))
    return not felled(draft.play.combatants[who.id])


def wake(draft: SwordDraft, combatant_id: str) -> None:
    """One who is down rises on the nearest free cell, at 1 HP if it had less."""
    if draft.play.combatants[combatant_id].state is CombatantState.DOWN:
        risen = rising(draft.play, combatant_id, "S24")
        if risen and _give_hp_to_stand(draft, combatant_id):
            alter(draft, combatant_id, *risen)
