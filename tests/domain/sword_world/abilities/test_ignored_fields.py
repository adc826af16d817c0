"""A field that could have no effect is refused when it is saved, and still plays if it is already stored."""

import json
import re

import pytest

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import only
from tests.domain.sword_world.abilities.table import table
from tests.domain.sword_world.board import set_up

HURT = {"type": "damage", "formula": 4}
HEAL = {"type": "heal", "formula": 1}
SLOW = {"type": "modifier", "stat": "evasion", "value": -1, "rounds": 3}
PUSH = {"type": "move", "how": "push", "distance_m": 3}
IF_RESISTED = {"when": {"tags": ["resisted"]}}
RESISTIBLE = {"range_m": 3, "resist": "willpower", "fixed_total": 9}
PASSIVE = {"modifiers": [{"stat": "damage", "value": 1}]}
FEAT = PASSIVE | {"declared_on": ["melee"]}


def resisted(outcome, *effects):
    return RESISTIBLE | {"resisted": outcome, "effects": effects}


def doing(*effects, **fields):
    return {"range_m": 3, "effects": effects, **fields}


def answering(on, effect=HEAL, **fields):
    return {"triggers": [{"on": on, "effects": [effect], **fields}]}


def saved(**content):
    set_up("A a", content=content)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        (
            resisted("halved", SLOW),
            "set `resisted` to negated. For an effect that lasts less long, use short",
        ),
        (resisted("halved", SLOW, HURT | {"to": "self"}), "`halved` halves only"),
        (resisted("halved", {"type": "attack", "damage": HURT}), "`halved` halves only"),
        (answering("hit", SLOW, target="other", resisted="halved", **RESISTIBLE), "`halved` halves only"),
        (resisted("shortened", HURT), "or for damage to halved"),
        (resisted("shortened", SLOW | {"rounds": None, "until": "turn_end"}), "`shortened` cuts"),
        (resisted("partial", HURT, SLOW), "none asks for it"),
        (doing(HURT, declarations=2), "`declarations` needs"),
        (PASSIVE | {"shape": "touch"}, "`shape` could have no effect"),
        (PASSIVE | {"affects": "allies"}, "`affects` could have no effect"),
        (PASSIVE | {"ranks": 3}, "Give `rank` on the sheet"),
        (FEAT | {"steady": True}, "`steady` could have no effect"),
        (FEAT | {"shape": "line"}, "`shape` could have no effect"),
        (FEAT | {"effects": [PUSH]}, "`push` could have no effect"),
        (doing(SLOW, whole_body=True), "put it on the effect"),
        (doing({"type": "attach", "uses": 2}, lasting={"grants": ["flying"]}), "`uses` could have no effect"),
        (doing(PUSH | {"to": "self"}), "`push` could have no effect"),
        (doing({"type": "attack", "to": "self"}), "Nobody can attack itself"),
        (doing({"type": "attack", "damage": HURT | {"when": {"self": ["pc"]}}}), "Put it on the `attack`"),
        (doing({"type": "grant", "tags": ["attack"], "other_weapon": True}), "`other_weapon` could have no"),
        (doing({"type": "resource", "resource": "mp", "by": 0}), "is always 0"),
        (doing({"type": "resource", "resource": "mp", "by": 1, "from": "mp"}), "the same resource"),
        (doing({"type": "resource", "resource": "mp", "by": -1, "from": "hp"}), "Only a gain"),
        (doing(HURT, cost=[{"resource": "hp", "amount": 0}]), "is always 0"),
        ({"modifiers": [{"stat": "damage", "percent": 100}]}, "For twice as much, give 200"),
        ({"counters": [{"id": "rage", "start": 5, "max": 3}]}, "not above `max`"),
        (answering("hit", target="source"), "Only a trigger in `lasting`"),
        (answering("hit", target="other", affects="opponents"), "use `when`"),
        (answering("damaged", whose="ally", range_m=6), "give `target` subject"),
        (answering("hit", PUSH), "`push` could have no effect"),
        (answering("turn_start", {"type": "grant", "same_target": True}), "`same_target` could have no"),
        (answering("before_damage", {"type": "cancel", "to": "self"}), "goes to nobody"),
        (answering("after_roll", HEAL | {"formula": "{roll}"}), "can read the dice"),
    ],
)
def test_it_is_refused_with_advice_in_both_languages(fields, told):
    with pytest.raises(Refusal) as refused:
        saved(abilities=[{"id": "x", **fields}])
    assert refused.value.code == "bad_ability" and told in refused.value.detail
    assert not re.search("[a-z]+ [a-z]+ [a-z]+", refused.value.say(Language.JA))


@pytest.mark.parametrize("field", [{"whose": "ally"}, {"target": "source"}])
def test_a_conditions_trigger_knows_nobody_but_its_bearer(field):
    with pytest.raises(Refusal, match="could have no effect"):
        saved(conditions=[{"id": "blessed", **answering("turn_end", **field)}])


@pytest.mark.parametrize(
    "fields",
    [
        resisted("halved", HURT, SLOW),
        resisted("shortened", HURT, SLOW),
        resisted("shortened", SLOW | {"rounds": None}),
        resisted("partial", HURT, SLOW | IF_RESISTED),
        resisted("partial", HURT | {"when": {"not": {"tags": ["resisted"]}}}, SLOW),
        FEAT | {"ranks": 3, "declarations": 2},
        answering("damaged", whose="ally", target="subject", range_m=6),
        answering("turn_end", radius_m=3, affects="allies"),
        answering("hit", PUSH, target="other"),
        answering("after_roll", {"type": "change_amount", "by": "{roll}"}, when={"test": "{roll} < 5"}),
    ],
)
def test_the_same_fields_are_accepted_where_they_count(fields):
    saved(abilities=[{"id": "x", **fields}])


@pytest.mark.parametrize(("faces", "slowed"), [([1, 2], 1), ([6, 5], 0)])
def test_a_stored_ability_with_nothing_to_halve_still_plays_as_negated(faces, slowed):
    given = table("A B a", {"id": "hex", **resisted("negated", SLOW)}, A={"abilities": ["hex"]})
    stored = json.dumps({"abilities": [{"id": "hex", **resisted("halved", SLOW)}]}).encode()
    given.content = given.content.overlaid(SWORD_WORLD.codec.stored_content(stored))
    given.send("LoadContent")
    assert given.play.content.any_ability("hex").resisted == "halved"

    events = given.send("UseAbility", actor="A", ability="hex", targets=["B"], faces=faces)

    assert len(only(events, "ResistanceChecked")) == 1 and len(given["B"].modifiers) == slowed
