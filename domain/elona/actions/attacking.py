"""Declaring a melee attack, a shot or a throw (E27): the weapon, its reach, and what it uses up."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from ransen.domain.elona.combat.attack import blow_with, critical_dice, launch
from ransen.domain.elona.combat.forecasts import forecast_blow
from ransen.domain.elona.combat.shield_bash import OfferShieldBash
from ransen.domain.elona.items.gear import Change, let_go, regear, require_held, swapped, take_one
from ransen.domain.elona.model.reach import MELEE_M, require_other
from ransen.domain.elona.model.sheet import UNARMED, Feat, Held, Weapon, WeaponKind
from ransen.domain.elona.model.state import ElonaDraft, Fighter
from ransen.domain.elona.turns.turns import NormalAction
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.base.values import Id
from ransen.domain.kernel.dice.formula import MAX_SIDES
from ransen.domain.kernel.mechanics.vitals import PackChanged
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
    "{actor:who} has no weapon '{weapon}' to attack with.",
    "{actor:who}は、攻撃に使える武器「{weapon}」を持っていません。",
    rule="E16",
)
NOT_READY = Refusal.declare(
    "not_ready",
    "{actor:who} has not readied {weapon:name}. Send ReadyWeapon, which is free.",
    "{actor:who}は{weapon:name}を構えていません。先に「武器を構える」を行ってください（手番は使いません）。",
    rule="E29",
)
NOT_LOADED = Refusal.declare(
    "not_loaded",
    "No {ammunition:name} is ready. Send ReadyAmmunition, which is free.",
    "{ammunition:name}が準備されていません。先に「矢弾の準備」を行ってください（手番は使いません）。",
    rule="E27",
)


class DeclareAttack(NormalAction, frozen=True, tag="DeclareAttack"):
    """Attack with a readied `weapon`: by default the one in hand, or else `unarmed`.

    `critical_die` is the number of sides of the die that a critical adds, or 0 for none.
    """

    target: Id
    weapon: Id | None = None
    critical_die: Annotated[int, Meta(ge=0, le=MAX_SIDES)] | None = None

    def perform(self, draft: ElonaDraft, actor: Fighter) -> None:
        held, weapon = _in_hand(actor, self.weapon)
        target = require_other(draft, actor, self.target, reach_m(weapon), "E16")
        if self.critical_die and self.critical_die not in critical_dice(weapon):
            raise BAD_CRITICAL_DIE(actor=actor.id, weapon=weapon.id, critical_die=self.critical_die)
        blow = blow_with(actor.id, target.id, weapon, self.critical_die)
        launch(draft, blow)
        if held is not None and weapon.ammunition is not None:
            _spend_ammunition(draft, actor, held, weapon.ammunition)
        elif held is not None and weapon.kind is WeaponKind.THROWN:
            let_go(draft, actor, held, target.position, Change.THROWN, "E27")
        if blow.melee and Feat.SHIELD_BASH in target.sheet.feats:
            draft.then(OfferShieldBash(target.id, actor.id))

    def forecast(self, draft: ElonaDraft) -> Forecast:
        _, weapon = _in_hand(draft.play.combatants[self.actor], self.weapon)
        return forecast_blow(draft, blow_with(self.actor, self.target, weapon, self.critical_die))


def reach_m(weapon: Weapon) -> int:
    """E16: melee reaches 2 m, and other attacks their weapon's range."""
    if weapon.kind in (WeaponKind.RANGED, WeaponKind.THROWN):
        return weapon.range_m or 0
    return MELEE_M


def arms(fighter: Fighter) -> list[tuple[Held, Weapon]]:
    return [each for each in fighter.gear.wielded() if each[1].kind is not WeaponKind.SHIELD]


def _in_hand(actor: Fighter, weapon_id: str | None) -> tuple[Held | None, Weapon]:
    candidates = [each for each in arms(actor) if weapon_id in (None, each[1].id)]
    if not candidates:
        if weapon_id is None or weapon_id == UNARMED:
            return None, Weapon(id=UNARMED, damage=actor.sheet.unarmed_damage)
        if actor.gear.weapon(weapon_id) is not None:
            require_held(actor, weapon_id, "E29")
        raise NO_SUCH_WEAPON(actor=actor.id, weapon=weapon_id)
    for held, weapon in candidates:
        if held.ready and held.two_handed and weapon.two_handed_damage is not None:
            return held, replace(weapon, damage=weapon.two_handed_damage)
        if held.ready:
            return held, weapon
    raise NOT_READY(actor=actor.id, weapon=candidates[0][1].id)


def _spend_ammunition(draft: ElonaDraft, actor: Fighter, held: Held, ammunition: str) -> None:
    _, pack = take_one(actor, ammunition)
    if not held.loaded:
        raise NOT_LOADED(ammunition=ammunition)
    draft.emit(PackChanged(actor.id, pack, "E27"))
    regear(
        draft, actor, swapped(actor.gear, held, replace(held, loaded=False)), Change.SHOT, ammunition, "E27"
    )
