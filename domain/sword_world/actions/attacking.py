"""Declaring an attack with a weapon: the major action, its reach, its feats, and whom it comes to."""

from typing import Annotated

from msgspec import Meta

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Public, Who
from ransen.domain.kernel.base.values import Id, Modifier, Modifiers, term
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Event, Step
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.combatant import TimedModifier
from ransen.domain.kernel.model.forecast import Affected, Forecast
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.combat.damage import Harm
from ransen.domain.sword_world.combat.power import RolledAmount, row_of
from ransen.domain.sword_world.combat.shots import Flight, flight_of, land, straight_to
from ransen.domain.sword_world.combat.strike import Blow, Strike, shifted
from ransen.domain.sword_world.melee.melee_areas import engage
from ransen.domain.sword_world.model.parts import part_of, require_part
from ransen.domain.sword_world.model.reach import line_to, require_reach
from ransen.domain.sword_world.model.sheet import DeclaredFeat, Weapon, WeaponKind
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.turns import (
    TurnAction,
    free_parts,
    require_major,
    require_steady,
    spend_major,
    take_turn_to_act,
)

NOT_ON_ITSELF = Refusal.declare("bad_target", "Nobody attacks itself.", "自分自身は攻撃できません。")
NO_WEAPON = Refusal.declare(
    "no_weapon",
    "The sheet of {actor:who} has no such weapon.",
    "{actor:who}のシートに、その武器はありません。",
)
NO_FEAT = Refusal.declare(
    "no_feat",
    "Each of `feats` must be among the `declared_feats` of {actor:who}, and come once.",
    "宣言できるのは{actor:who}の宣言特技だけで、同じものは一度までです。",
)
TARGET_OUT = Refusal.declare(
    "bad_target",
    "{target:who} is out of the fight: {state:term}.",
    "{target:who}はもう戦闘に加わっていません（{state:term}）。",
)


class AttackDeclared(Event[SwordPlay], frozen=True, tag="AttackDeclared"):
    """`stance` is what its feats cost the attacker until its next turn."""

    actor: Who
    target: Who
    part: Public[str | None]
    with_part: Public[str | None]
    ranged: Public[bool]
    weapon: Annotated[str, ACTORS]
    feats: Annotated[tuple[str, ...], ACTORS]
    stance: Annotated[tuple[TimedModifier, ...], ACTORS]
    rule: Public[str]

    def evolve(self, play: SwordPlay) -> SwordPlay:
        if self.stance:
            # Two parts that declare one feat pay for it once.
            stance = tuple(dict.fromkeys(play.combatants[self.actor].stance + self.stance))
            play = play.change(self.actor, stance=stance)
        return spend_major(play, self.with_part)


class Attack(Step[SwordPlay], frozen=True, tag="Attack"):
    blow: Blow
    target: str
    part: str | None
    ranged: bool

    def flight(self, play: SwordPlay) -> Flight:
        actor, target = play.combatants[self.blow.actor], play.combatants[self.target]
        return flight_of(play, actor, target) if self.ranged else straight_to(target)

    def part_on(self, struck: Fighter) -> str | None:
        return self.part if struck.id == self.target else None

    def run(self, draft: SwordDraft) -> None:
        actor, target = draft.play.combatants.get(self.blow.actor), draft.play.combatants.get(self.target)
        if actor is None or target is None:
            return
        flight = self.flight(draft.play)
        engage(draft, actor, target)
        for struck in land(draft, actor, target, flight):
            draft.then(Strike(self.blow, struck.id, self.part_on(struck)))


class DeclareAttack(TurnAction, frozen=True, tag="DeclareAttack"):
    """`weapon` defaults to the first that is free to act, and `part` to the target's first with HP left."""

    target: Id
    weapon: Id | None = None
    part: Id | None = None
    feats: Annotated[tuple[Id, ...], Meta(max_length=10)] = ()

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        draft.then(self._declare(draft, actor))

    def forecast(self, draft: SwordDraft) -> Forecast:
        actor = take_turn_to_act(draft, self.actor)
        attack = self._declare(draft, actor)
        flight, affected = attack.flight(draft.play), []
        for each in flight.candidates:
            part = part_of(each, attack.part_on(each))
            affected.append(Affected(each.id, actor.id, flight.chance, part=part.id))
        target = draft.play.combatants[self.target]
        aimed = line(*line_to(draft.play.map, actor.footprint, target.footprint)) if attack.ranged else ()
        return Forecast(line=tuple(aimed), targets=tuple(affected))

    def _declare(self, draft: SwordDraft, actor: Fighter) -> Attack:
        play = draft.play
        weapon, feats = self._weapon(play, actor), self._feats(actor)
        ranged = weapon.kind is WeaponKind.RANGED
        with_part = require_major(play.turn, actor, wielder(actor, weapon))
        if ranged:
            require_steady(play.turn)
        target = require_target(draft, self.target)
        if target is actor:
            raise NOT_ON_ITSELF()
        require_part(target, self.part)
        require_reach(play.map, actor.footprint, target.footprint, weapon.range_m)
        blow = _blow(play, actor, weapon, feats)
        rule = "S17" if ranged else "S16"
        reveal(draft, actor.id, rule)
        reveal(draft, target.id, rule)
        stance = tuple([TimedModifier(f.id, m.stat, m.value) for f in feats for m in f.until_next_turn])
        draft.emit(
            AttackDeclared(
                actor=actor.id,
                target=target.id,
                part=self.part,
                with_part=with_part,
                ranged=ranged,
                weapon=weapon.id,
                feats=self.feats,
                stance=stance,
                rule=rule,
            )
        )
        return Attack(blow, target.id, self.part, ranged)

    def _weapon(self, play: SwordPlay, actor: Fighter) -> Weapon:
        weapons = actor.sheet.weapons
        if self.weapon is not None:
            weapons = tuple([each for each in weapons if each.id == self.weapon])
        if not weapons:
            raise NO_WEAPON(actor=actor.id)
        if actor.sheet.parts:
            free = free_parts(play.turn, actor)
            return next((each for each in weapons if wielder(actor, each) in free), weapons[0])
        return weapons[0]

    def _feats(self, actor: Fighter) -> list[DeclaredFeat]:
        feats = [each for each in actor.sheet.declared_feats if each.id in self.feats]
        if len(feats) < len(self.feats):
            raise NO_FEAT(actor=actor.id)
        return feats


def wielder(actor: Fighter, weapon: Weapon) -> str | None:
    """The part whose major action the weapon takes."""
    return (weapon.part or actor.sheet.main_part.id) if actor.sheet.parts else None


def require_target(draft: SwordDraft, target_id: str) -> Fighter:
    draft.require(target_id)
    target = draft.play.combatants[target_id]
    if not target.present:
        raise TARGET_OUT(target=target_id, state=target.state)
    return target


def _blow(play: SwordPlay, actor: Fighter, weapon: Weapon, feats: list[DeclaredFeat]) -> Blow:
    def from_feats(stat: Stat) -> Modifiers:
        return tuple([Modifier(f.id, each.value) for f in feats for each in f.attack if each.stat == stat])

    accuracy: Modifiers = (Modifier("base", weapon.accuracy),)
    bonus = term("bonus", weapon.bonus)
    critical = weapon.critical
    if feats:
        accuracy += from_feats(Stat.ACCURACY)
        bonus += from_feats(Stat.DAMAGE)
        critical = shifted(critical, from_feats(Stat.CRITICAL))
    dose = RolledAmount(row_of(play, actor, weapon, weapon.id), weapon.damage, bonus, critical)
    return Blow(actor.id, accuracy, Harm(dose, not weapon.magic, weapon.element))
