"""Powers and interrupts as version 1 stored them, in the shapes of the ability language."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ransen.domain.elona.abilities.feats import HandsLaid, OfferLayOnHands, OfferShaman, OfferShieldBash
from ransen.domain.elona.combat.blows import Blow
from ransen.domain.elona.combat.checks import NOBODY
from ransen.domain.elona.combat.evasion import ReactionSpent
from ransen.domain.elona.combat.powers import Reach, Release
from ransen.domain.elona.model.content import FEAT_ABILITIES, Power
from ransen.domain.elona.model.state import ElonaPlay, Fighter
from ransen.domain.elona.turns.long_actions import LongActionBegan
from ransen.domain.kernel.abilities.effects import ApplyEffect
from ransen.domain.kernel.abilities.harm import TakeDamage
from ransen.domain.kernel.abilities.listeners import Listener, trigger_key
from ransen.domain.kernel.abilities.moments import FireTrigger, NextTrigger
from ransen.domain.kernel.abilities.tags import tags_of
from ransen.domain.kernel.model.abilities.ability import Shape
from ransen.domain.kernel.model.abilities.active import UseCount
from ransen.domain.kernel.model.abilities.uses import Cause, Moment, Target, Use, Wound
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.kernel.stored import reader
from ransen.domain.kernel.stored.shapes import Json
from ransen.domain.kernel.stored.upcasting import upcast

_POWER = reader.Shape[Power](Power)


def _use(actor: str, stored: Json, *tags: str) -> Use:
    activity = _POWER.decode(msgspec.json.encode(stored)).activity
    return Use(actor, activity, "E30", tags=tags_of(activity, *tags))


def _aimed(actor: str, holder: Json) -> bool:
    """Splits the old `use` into `use` and `aim`. True if the GM improvised it."""
    old = holder["use"]
    use, at = _use(actor, old["power"], "spell"), old.get("at")
    if old.get("improvised") and (at or old["targets"] != [actor]):
        use = replace(use, activity=replace(use.activity, shape=Shape.POINT))
    holder["use"] = _json(use)
    holder["aim"] = {"targets": [{"id": each} for each in old["targets"]], "at": at}
    return bool(old.get("improvised"))


def _json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value))


def _listener(owner: str, feat: str) -> Listener:
    ability = FEAT_ABILITIES[feat]
    return Listener(
        owner,
        feat,
        trigger_key(feat, 0),
        ability.triggers[0],
        optional=True,
        name=ability.name,
        name_ja=ability.name_ja,
    )


def _curse_turn(shaman: Listener, curse: Json) -> Any:
    reach = Reach(_use(curse["actor"], curse["power"]), curse["target"], warned=True)
    others = [_listener(each, "shaman") for each in curse["shamans"]]
    return _json(NextTrigger(reach.targeted(), (shaman, *others), reach))


@upcast(Blow, to=2)
def a_blow_carries_a_use(blow: Json) -> None:
    if (power := blow.pop("power", None)) is not None:
        use = _use(blow["actor"], power)
        blow["on_hit"] = _json(replace(use, activity=replace(use.activity, shape=Shape.POINT)))


@upcast(Release, to=2)
def a_power_is_released_as_an_ability(step: Json) -> None:
    step["anywhere"] = _aimed(step.pop("actor"), step)


@upcast(LongActionBegan, to=2)
def a_long_action_is_an_ability(event: Json) -> None:
    if (action := event.get("action")) is not None:
        action["improvised"] = _aimed(event["combatant"], action)


@upcast(Fighter, to=2)
def a_fighter_holds_abilities(fighter: Json) -> None:
    if (action := fighter.get("long_action")) is not None:
        action["improvised"] = _aimed(fighter["id"], action)


@upcast(ElonaPlay, to=2)
def a_feat_that_was_used_is_counted(play: Json) -> None:
    """In the state that a rewind restores."""
    for fighter in play["combatants"].values():
        used = [each for each in play["spent"].get(fighter["id"], ()) if each in FEAT_ABILITIES]
        used += ["lay_hands"] if fighter.get("laid_hands") else []
        fighter["uses"] = [_json(UseCount(trigger_key(each, 0), None, 1, play["round"], 1)) for each in used]


@upcast(Reach, to=2, was="Befall")
def a_power_reaches_as_an_ability(step: Json) -> None:
    del step["shamans"]
    step["use"], step["warned"] = _json(_use(step.pop("actor"), step.pop("power"))), True


@upcast(ApplyEffect, to=2, was="Affect")
def an_effect_belongs_to_a_use(step: Json) -> None:
    cause, target = step.pop("cause"), step["target"]
    activity = {"id": cause["source"], "effects": [step.pop("effect")]}
    step["use"] = {"actor": cause["actor"] or target, "activity": activity, "rule": cause["rule"]}
    if cause["actor"] is None:
        step["use"]["source"] = NOBODY
    step["place"], step["target"] = 0, {"id": target}


@upcast(OfferShieldBash, to=2)
def shield_bash_is_a_trigger(step: Json) -> None:
    moment = Moment(On.ATTACKED, Target(step["combatant"]), Target(step["source"]), ("attack", "melee"))
    step["turn"] = _json(NextTrigger(moment, (_listener(step["combatant"], "shield_bash"),)))


@upcast(OfferShaman, to=2)
def shaman_is_a_trigger(step: Json) -> None:
    step["turn"] = _curse_turn(_listener(step["combatant"], "shaman"), step.pop("curse"))


@upcast(FireTrigger, to=2, was="OpposeCurse")
def a_shaman_who_has_answered_fires_its_trigger(step: Json) -> None:
    shaman = _listener(step.pop("shaman"), "shaman")
    # Its use of the round has been counted already.
    step["turn"] = _curse_turn(
        replace(shaman, trigger=replace(shaman.trigger, limit=None)), step.pop("curse")
    )


@upcast(OfferLayOnHands, to=2)
def lay_on_hands_is_a_trigger(step: Json) -> None:
    owner, damage = Target(step["source"]), step.pop("damage")
    pets = tuple([_listener(each, "lay_hands") for each in (step["combatant"], *step.pop("other_pets"))])
    wound = Wound(Cause("", None, step.pop("damage_rule")), owner, damage, damage)
    step["turn"] = _json(
        NextTrigger(Moment(On.WOULD_FALL, owner, amount=damage), pets, TakeDamage(wound, passed=2))
    )


@upcast(ReactionSpent, to=2)
def a_spent_feat_counts_its_use(event: Json) -> None:
    event["counts_use"] = event["kind"] in FEAT_ABILITIES


@upcast(HandsLaid, to=2)
def laid_hands_count_their_use(event: Json) -> None:
    event["counts_use"] = True
