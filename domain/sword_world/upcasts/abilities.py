"""Paused attacks and spells of version 1, as the steps that abilities share with them."""

from ransen.domain.kernel.abilities.effects import ApplyEffect
from ransen.domain.kernel.model.abilities.ability import Activity
from ransen.domain.kernel.stored.shapes import Json
from ransen.domain.kernel.stored.upcasting import upcast
from ransen.domain.sword_world.combat.casting import Release
from ransen.domain.sword_world.combat.damage import Hurt
from ransen.domain.sword_world.combat.resisting import Reach
from ransen.domain.sword_world.combat.strike import Blow, Strike
from ransen.domain.sword_world.combat.weapons import Attack


def _cause(actor: str) -> Json:
    return {"source": "", "actor": actor, "rule": "S22"}


def _target(step: Json) -> Json:
    return {"id": step.pop("target"), "part": step.pop("part")}


def _use(casting: Json) -> Json:
    spell = casting["spell"]
    activity: Json = {"shape": "point"} | {
        key: spell[key] for key in Activity.__struct_fields__ if key in spell
    }
    if "fixed_total" not in spell:
        activity["check"] = "magic_power"
    if casting["row"] is not None:
        activity["effects"][0]["power_row"] = casting["row"]
    return {"actor": casting["actor"], "activity": activity, "rule": "S23", "tags": ["spell"]}


@upcast(Blow, to=2)
def a_blow_has_a_cause(blow: Json) -> None:
    blow["cause"] = _cause(blow.pop("actor"))


@upcast(Hurt, to=2)
def damage_has_a_cause(step: Json) -> None:
    step["cause"] = _cause(step.pop("actor"))


@upcast(Attack, to=2)
def an_attack_has_several_targets(step: Json) -> None:
    step["targets"] = [_target(step)]


@upcast(Strike, to=2)
def a_strike_has_several_targets(step: Json) -> None:
    step["targets"] = [_target(step)]


@upcast(Release, to=2)
def a_spell_is_released_as_an_ability(step: Json) -> None:
    aim = step["aim"]
    part = aim.pop("part", None)
    aim["targets"] = [{"id": each, "part": part} for each in aim.get("targets", ())]
    step["use"] = _use(step.pop("casting"))


@upcast(Reach, to=2)
def a_spell_reaches_as_an_ability(step: Json) -> None:
    step["use"], step["targets"] = _use(step.pop("casting")), [_target(step)]


@upcast(ApplyEffect, to=2, was="TakeEffect")
def a_spell_takes_effect_as_an_ability(step: Json) -> None:
    step["use"], step["target"] = _use(step.pop("casting")), _target(step)
