"""Declaring a melee attack, a shot or a throw (E27): the weapon, its reach, and what it uses up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.combat.attack import forecast_attack, launch
from ransen.domain.elona.combat.blows import blow_with, critical_dice, weapon_tags
from ransen.domain.elona.items.equipment import ReadyAmmunition, ReadyWeapon
from ransen.domain.elona.items.gear import Change, let_go, regear, require_held, swapped, take_one
from ransen.domain.elona.model.reach import MELEE_M, require_other
from ransen.domain.elona.model.sheet import UNARMED, Held, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, ElonaPlay, Fighter, Stage
from ransen.domain.elona.turns.turns import ACTION_SPENT, NormalAction, after_action, take_turn
from ransen.domain.kernel.abilities.grants import grant_for
from ransen.domain.kernel.abilities.scene import AbilityStat, Scene
from ransen.domain.kernel.abilities.targeting import require_different, targets_of
from ransen.domain.kernel.abilities.using import declare, feats_of, require_not_barred
from ransen.domain.kernel.base.names import did_you_mean
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.dice.formula import MAX_SIDES
from ransen.domain.kernel.mechanics.vitals import PackChanged
from ransen.domain.kernel.model.abilities.uses import Feats, Target, Targets
from ransen.domain.kernel.model.forecast import Forecast

BAD_CRITICAL_DIE = Refusal.declare(
    "bad_critical_die",
    "The {weapon:name} of {actor:who} rolls no D{critical_die}. Name one of its dice, or 0 for none.",
    "{actor:who}の{weapon:name}は D{critical_die} を振りません。この武器のダイスか、"
    "0（なし）を指定してください。",
    rule="E17",
)
NO_SUCH_WEAPON = Refusal.declare(
    "unknown_weapon",
    "{actor:who} has no weapon '{weapon}' to attack with. {hint}",
    "{actor:who}は、攻撃に使える武器「{weapon}」を持っていません。{hint}",
    rule="E16",
)
WHOM_TO_ATTACK = Refusal.declare(
    "bad_target",
    "Give either `target` or `targets`.",
    "`target` か `targets` のどちらか一方を指定してください。",
)
NOT_READY = Refusal.declare(
    "not_ready",
    "{actor:who} has not readied {weapon:name}. Send ReadyWeapon, which is free, or add `ready`.",
    "{actor:who}は{weapon:name}を構えていません。先に「武器を構える」を行ってください（手番は使いません）。",
    rule="E29",
)
NOT_LOADED = Refusal.declare(
    "not_loaded",
    "No {ammunition:name} is ready. Send ReadyAmmunition, which is free, or add `ready`.",
    "{ammunition:name}が準備されていません。先に「矢弾の準備」を行ってください（手番は使いません）。",
    rule="E27",
)


class DeclareAttack(NormalAction, frozen=True, tag="DeclareAttack"):
    """Attack `target`, or several `targets` if a feat allows it. `feats` names what is declared.

    `weapon` is by default the one in hand, or else `unarmed`. With `ready`, it and its ammunition are
    readied first. `critical_die` is the number of sides of the die that a critical adds, or 0 for none.
    """

    target: Id | None = None
    weapon: Id | None = None
    critical_die: Annotated[int, Meta(ge=0, le=MAX_SIDES)] | None = None
    targets: Targets = ()
    feats: Feats = ()
    ready: bool = False

    def _target_ids(self, draft: ElonaDraft) -> tuple[str, ...]:
        if (self.target is None) == (not self.targets):
            raise WHOM_TO_ATTACK()
        if self.target is None:
            return ids_of(draft, self.targets)
        draft.require(self.target)
        return (self.target,)

    def decide(self, draft: ElonaDraft) -> None:
        actor, ids = take_turn(draft, self.actor), self._target_ids(draft)
        if draft.play.stage is not Stage.OPEN and not draft.play.this_turn.grants:
            raise ACTION_SPENT(actor=actor.id)
        held, weapon = self._in_hand(draft.play, actor, ids)
        if held is not None:
            held = make_ready(draft, actor, held, weapon) if self.ready else held
            if not held.ready:
                raise NOT_READY(actor=actor.id, weapon=weapon.id)
        tags = self.spend_action(draft, weapon_tags(weapon), ids)
        actor = draft.play.combatants[actor.id]
        scene = Scene(draft, actor, other=draft.play.combatants[ids[0]], tags=tags, targets=len(ids))
        if self.feats:
            declare(scene, feats_of(self.feats), ids[1:])
        range_m = reach_m(weapon)
        if scene.may_modify(AbilityStat.BARRED, AbilityStat.RANGE):
            require_not_barred(scene)
            range_m = max(scene.adjusted(AbilityStat.RANGE, range_m), 0)
        if len(ids) > 1:
            require_different(
                draft, tuple(map(Target, ids)), max(scene.adjusted(AbilityStat.MAX_TARGETS, 1), 1)
            )
        for each in ids:
            require_other(draft, actor, each, range_m, "E16")
        if self.critical_die and self.critical_die not in critical_dice(weapon):
            raise BAD_CRITICAL_DIE(actor=actor.id, weapon=weapon.id, critical_die=self.critical_die)
        blow = replace(
            blow_with(draft, actor.id, ids[0], weapon, tags), critical_die=self.critical_die, targets=len(ids)
        )
        launch(draft, blow, *[replace(blow, target=each) for each in ids[1:]])
        if held is not None:
            if weapon.ammunition is not None and not held.loaded:
                take_one(actor, weapon.ammunition)
                raise NOT_LOADED(ammunition=weapon.ammunition)
            use_weapon(draft, actor.id, held, weapon, ids)
        after_action(draft, actor, tags, Target(ids[0]), ids[1:])

    def _in_hand(
        self, play: ElonaPlay, actor: Fighter, targets: tuple[str, ...]
    ) -> tuple[Held | None, Weapon]:
        """Of two weapons, one that a granted attack allows comes first, and then one that is ready."""
        candidates = [each for each in actor.gear.arms if self.weapon in (None, each[1].id)]
        if not candidates:
            if self.weapon is None or self.weapon == UNARMED:
                return None, bare_hands(actor)
            if actor.gear.weapon(self.weapon) is not None:
                require_held(actor, self.weapon, "E29")
            hint = did_you_mean(self.weapon, {each.id: (each.name,) for each in actor.gear.weapons})
            raise NO_SUCH_WEAPON(actor=actor.id, weapon=self.weapon, hint=hint)

        def unfit(each: tuple[Held, Weapon]) -> tuple[bool, bool]:
            allowed = play.stage is Stage.OPEN or grant_for(
                play, actor.id, None, weapon_tags(each[1]), targets
            )
            return not allowed, not each[0].ready

        held, weapon = min(candidates, key=unfit) if candidates[1:] else candidates[0]
        return held, as_gripped(held, weapon)

    def forecast(self, draft: ElonaDraft) -> Forecast:
        return forecast_attack(draft, self.actor, self._target_ids(draft))


def ids_of(draft: ElonaDraft, listed: Targets) -> tuple[str, ...]:
    """Refuses an unknown id, and a part, which no Elona combatant has."""
    targets = targets_of(listed)
    for each in targets:
        draft.require(each.id)
        draft.ruleset.require_part(draft.play.combatants[each.id], each.part)
    return tuple([each.id for each in targets])


def reach_m(weapon: Weapon) -> int:
    """E16: melee reaches 2 m, and other attacks their weapon's range."""
    if weapon.kind in (WeaponKind.RANGED, WeaponKind.THROWN):
        return weapon.range_m or 0
    return MELEE_M


def bare_hands(fighter: Fighter) -> Weapon:
    return Weapon(id=UNARMED, damage=fighter.sheet.unarmed_damage)


def as_gripped(held: Held, weapon: Weapon) -> Weapon:
    if held.two_handed and weapon.two_handed_damage is not None:
        return replace(weapon, damage=weapon.two_handed_damage)
    return weapon


def make_ready(draft: ElonaDraft, actor: Fighter, held: Held, weapon: Weapon) -> Held:
    """E29: the free actions that the attack still needs. Gives the weapon as it is then held."""
    if not held.ready:
        ReadyWeapon(actor.id, weapon.id).perform(draft, actor)
    if weapon.ammunition is not None and not held.loaded:
        ReadyAmmunition(actor.id, weapon.id).perform(draft, draft.play.combatants[actor.id])
    return require_held(draft.play.combatants[actor.id], weapon.id, "E29")


def use_weapon(
    draft: ElonaDraft, actor_id: str, held: Held, weapon: Weapon, targets: tuple[str, ...]
) -> None:
    """E27: a shot spends one round for each target, and a thrown weapon lands at the last."""
    if weapon.ammunition is not None:
        for _ in targets:
            draft.emit(
                PackChanged(actor_id, take_one(draft.play.combatants[actor_id], weapon.ammunition)[1], "E27")
            )
        actor = draft.play.combatants[actor_id]
        unloaded = swapped(actor.gear, held, replace(held, loaded=False))
        regear(draft, actor, unloaded, Change.SHOT, weapon.ammunition, "E27")
    elif weapon.kind is WeaponKind.THROWN:
        combatants = draft.play.combatants
        let_go(draft, combatants[actor_id], held, combatants[targets[-1]].position, Change.THROWN, "E27")
