"""S24: falling at 0 HP, a PC's death check, and getting up again. S25 says when a monster falls."""

from typing import Annotated

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import OWNERS, Public, Who
from ransen.domain.kernel.base.values import CombatantState, Id, Modifiers, Number
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.engine.ruling import BY_GM, CombatantRuling
from ransen.domain.kernel.mechanics.vitals import HpChanged, StateChanged, alter, require_at_most, rising
from ransen.domain.sword_world.combat.checks import DOUBLE_SIXES, Stat, roll_check, with_base
from ransen.domain.sword_world.model.parts import felled, part_of, require_part, with_hp
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay

HAS_ONE_PART = Refusal.declare(
    "unknown_part",
    "{combatant:who} is of one part. Send SetHp.",
    "{combatant:who}に部位はありません。「HPの変更」を使ってください。",
    rule="S25",
)
NO_HP = Refusal.declare(
    "no_hp",
    "{combatant:who} needs at least 1 HP to stand. Set its HP first.",
    "{combatant:who}が立ち上がるには HP が 1 以上必要です。先に HP を変更してください。",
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


class DeathCheck(Step[SwordPlay], frozen=True, tag="DeathCheck"):
    """It dies unless a fortitude check reaches the HP that it lacks. On double sixes it wakes with 1 HP."""

    combatant: str

    def run(self, draft: SwordDraft) -> None:
        who = draft.play.combatants.get(self.combatant)
        if who is None or who.state is not CombatantState.DOWN or who.hp > 0:
            return
        check, added = roll_check(
            draft, "death", who, with_base(draft, who, Stat.FORTITUDE, who.sheet.fortitude)
        )
        survived, came_round = check.meets(-who.hp), check.faces == DOUBLE_SIXES and who.max_hp > 0
        draft.emit(DeathChecked(who.id, check.faces, added, check.total, -who.hp, survived, came_round))
        if not survived:
            draft.emit(StateChanged(who.id, CombatantState.DEAD, "S24"))
        elif came_round:
            draft.emit(HpChanged(who.id, who.hp, 1, "S24"))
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
        raise NO_HP(combatant=after.id)
    if before is not None and before.state is after.state and after.sheet.pc and after.hp < before.hp:
        draft.then(DeathCheck(after.id))
    if after.state is not CombatantState.DOWN:
        draft.emit(StateChanged(after.id, CombatantState.DOWN, "S25" if after.sheet.parts else "S24"))


def wake(draft: SwordDraft, combatant_id: str) -> None:
    """It rises on the nearest free cell, if it is down and has HP."""
    who = draft.play.combatants[combatant_id]
    if who.state is CombatantState.DOWN and not felled(who):
        alter(draft, who.id, *rising(draft.play, who.id, "S24"))
