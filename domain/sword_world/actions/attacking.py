"""Declaring an attack with a weapon: the major action, its reach, its feats, and whom it comes to."""

from typing import Annotated

from msgspec.structs import replace

from ransen.domain.kernel.abilities.grants import spend_grant
from ransen.domain.kernel.abilities.moments import announce
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.targeting import require_different, require_target, targets_of
from ransen.domain.kernel.abilities.using import declare, feats_of, require_not_barred
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.secrecy import ACTORS, Mentions, Public, Who
from ransen.domain.kernel.base.values import Id, Modifier, Modifiers
from ransen.domain.kernel.board.lines import line
from ransen.domain.kernel.engine.messages import Event
from ransen.domain.kernel.mechanics.hiding import reveal
from ransen.domain.kernel.model.abilities.uses import Cause, Declared, Feats, Targets
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.model.combatant import TimedModifier
from ransen.domain.kernel.model.forecast import Affected, Forecast
from ransen.domain.sword_world.combat.checks import Stat
from ransen.domain.sword_world.combat.strike import Blow, Struck
from ransen.domain.sword_world.combat.weapons import (
    NO_WEAPON,
    NOT_ON_ITSELF,
    Attack,
    blow_of,
    foreseen,
    may_be_shielded,
    require_ammunition,
    require_reachable,
    spend_ammunition,
    weapon_tags,
    wielder,
)
from ransen.domain.sword_world.model.reach import line_to, require_reach
from ransen.domain.sword_world.model.sheet import DeclaredFeat, Weapon, WeaponKind
from ransen.domain.sword_world.model.state import Fighter, SwordDraft, SwordPlay
from ransen.domain.sword_world.turns.major_actions import (
    major_action,
    require_major,
    require_steady,
    spend_major,
)
from ransen.domain.sword_world.turns.turns import TurnAction, take_turn_to_act

WHOM_TO_ATTACK = Refusal.declare(
    "bad_target",
    "Give either `target` or `targets`.",
    "`target` か `targets` のどちらか一方を指定してください。",
)


class AttackDeclared(Event[SwordPlay], frozen=True, tag="AttackDeclared"):
    """`stance` is what its `declared_feats` cost the attacker until its next turn.

    `others` are the targets after the first. A `granted` attack takes no major action.
    """

    actor: Who
    target: Who
    part: Public[str | None]
    with_part: Public[str | None]
    ranged: Public[bool]
    weapon: Annotated[str, ACTORS]
    feats: Annotated[tuple[str, ...], ACTORS]
    stance: Annotated[tuple[TimedModifier, ...], ACTORS]
    rule: Public[str]
    others: Mentions = ()
    granted: Public[bool] = False

    def evolve(self, play: SwordPlay) -> SwordPlay:
        if self.stance:
            stance = tuple(dict.fromkeys(play.combatants[self.actor].stance + self.stance))
            play = play.change(self.actor, stance=stance)
        return play if self.granted else spend_major(play, self.with_part)


class DeclareAttack(TurnAction, frozen=True, tag="DeclareAttack"):
    """Attack `target`, or several `targets` if a feat allows it. `feats` names what is declared.

    `weapon` defaults to the first that is free to act, and `part` to the target's first with HP left.
    """

    target: Id | None = None
    weapon: Id | None = None
    part: Id | None = None
    feats: Feats = ()
    targets: Targets = ()

    def act(self, draft: SwordDraft, actor: Fighter) -> None:
        attack = self._declare(draft, actor)
        cause = attack.blow.cause
        draft.then(attack)
        announce(
            draft,
            On.ACTION_DONE,
            draft.play.combatants[actor.id],
            cause.part,
            attack.targets[0].target,
            cause.tags,
            others=tuple([each.id for each in attack.targets[1:]]),
        )

    def forecast(self, draft: SwordDraft) -> Forecast:
        actor = take_turn_to_act(draft, self.actor)
        attack, affected = self._declare(draft, actor), {}
        draft.queued.clear()
        for aimed in attack.targets:
            flight = attack.flight(draft.play, aimed)
            for who in flight.candidates:
                if struck := foreseen(
                    draft, attack.blow.cause, who, aimed.part if who.id == aimed.id else None
                ):
                    affected[struck] = Affected(who.id, actor.id, flight.chance, part=struck.part)
        target = draft.play.combatants[attack.targets[0].id]
        shot = line(*line_to(draft.play.map, actor.footprint, target.footprint)) if attack.ranged else ()
        return Forecast(line=tuple(shot), targets=tuple(affected.values()))

    def _declare(self, draft: SwordDraft, actor: Fighter) -> Attack:
        if (self.target is None) == (not self.targets):
            raise WHOM_TO_ATTACK()
        targets = targets_of(self.targets or (self.target or "",), self.part)
        ids = tuple([each.id for each in targets])
        weapon = self._weapon(draft.play, actor, ids)
        ranged, tags = weapon.kind is WeaponKind.RANGED, weapon_tags(weapon)
        action = require_major(draft.play, actor, wielder(actor, weapon), tags, ids)
        if ranged:
            require_steady(draft.play.turn)
        aimed_at = [require_target(draft, each) for each in targets]
        if actor.id in ids:
            raise NOT_ON_ITSELF()
        if action.grant is not None:
            spend_grant(draft, action.grant)
        cause = Cause(weapon.id, actor.id, "S22", action.part, tags + action.tags)
        scene = Scene(draft, actor, action.part, aimed_at[0], targets[0].part, cause.tags, len(targets))
        on_sheet = self._declare_feats(scene, actor, ids[1:])
        require_not_barred(scene)
        if len(targets) > 1:
            require_different(draft, targets, max(scene.adjusted(AbilityStat.MAX_TARGETS, 1), 1))
        range_m = weapon.range_m and max(scene.adjusted(AbilityStat.RANGE, weapon.range_m), 1)
        for each, who in zip(targets, aimed_at, strict=True):
            require_reach(draft.play.map, actor.footprint, who.footprint, range_m)
            if may_be_shielded(draft, who, actor):
                require_reachable(draft, cause, each)
        if weapon.ammunition is not None:
            require_ammunition(draft, actor, weapon, len(targets))
        rule = "S17" if ranged else "S16"
        for each_id in (actor.id, *ids):
            reveal(draft, each_id, rule)
        declared = AttackDeclared(
            actor=actor.id,
            target=ids[0],
            part=targets[0].part,
            with_part=action.part,
            ranged=ranged,
            weapon=weapon.id,
            feats=tuple([each.id for each in feats_of(self.feats)]) if self.feats else (),
            stance=_stance(on_sheet, action.part) if on_sheet else (),
            rule=rule,
            others=tuple(dict.fromkeys(ids))[1:],
            granted=action.grant is not None,
        )
        draft.emit(declared)
        spend_ammunition(draft, actor, weapon, len(targets))
        blow = _with_feats(blow_of(draft.play, actor, weapon, cause), on_sheet)
        return Attack(blow, tuple([Struck(each.id, each.part) for each in targets]), ranged)

    def _weapon(self, play: SwordPlay, actor: Fighter, targets: tuple[str, ...]) -> Weapon:
        weapons = actor.sheet.weapons
        if self.weapon is not None:
            weapons = tuple([each for each in weapons if each.id == self.weapon])
        if not weapons:
            carried = {each.id: (each.name,) for each in actor.sheet.weapons}
            raise NO_WEAPON(actor=actor.id, hint=did_you_mean(self.weapon or "", carried))
        if not (actor.sheet.parts or play.turn.spent):
            return weapons[0]

        def readiness(weapon: Weapon) -> int:
            action = major_action(play, actor, wielder(actor, weapon), weapon_tags(weapon), targets)
            # An attack that was granted for the other hand comes first.
            return 0 if action is None else 1 + bool(action.grant and action.grant.not_with)

        return max(weapons, key=readiness)

    def _declare_feats(self, scene: Scene, actor: Fighter, others: tuple[str, ...]) -> list[DeclaredFeat]:
        """Declares those that are abilities, and gives those that are among the sheet's `declared_feats`."""
        if not self.feats:
            return []
        feats = feats_of(self.feats)
        on_sheet = [each for each in actor.sheet.declared_feats if Declared(each.id) in feats]
        for each in on_sheet:
            feats.remove(Declared(each.id))
        declare(scene, feats, others)
        return on_sheet


def _stance(feats: list[DeclaredFeat], part: str | None) -> tuple[TimedModifier, ...]:
    return tuple([TimedModifier(f.id, m.stat, m.value, part=part) for f in feats for m in f.until_next_turn])


def _with_feats(blow: Blow, feats: list[DeclaredFeat]) -> Blow:
    if not feats:
        return blow

    def given(stat: Stat) -> Modifiers:
        return tuple([Modifier(f.id, each.value) for f in feats for each in f.attack if each.stat == stat])

    harm = replace(blow.harm, dose=replace(blow.harm.dose, bonus=blow.harm.dose.bonus + given(Stat.DAMAGE)))
    return Blow(blow.cause, blow.accuracy + given(Stat.ACCURACY), harm, given(Stat.CRITICAL))
