"""A preview's odds, against what `decide` does with every roll, and with very many random ones."""

import json
from itertools import combinations_with_replacement
from math import sqrt
from random import Random

import pytest
from msgspec.structs import replace

from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.log.decide import decide
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import GM, NOON, PLAYER
from tests.domain.sword_world.board import BOW, CLUB, ROW, SWORD, fight, miss

ATTACK = {"type": "DeclareAttack", "actor": "A", "target": "a"}
CAST = {"type": "CastSpell", "actor": "A", "spell": "bolt", "targets": ["a"]}
TAME = {"power_row": ROW, "critical": 13}
FEAT = {"id": "heave", "attack": [{"stat": "accuracy", "value": -1}, {"stat": "damage", "value": 4}]}
IMP = {"kind": "imp", "hp": 6, "defense": 3, "willpower": 2, "weakness": {"to": "fire", "bonus": 2}}


def caster(damage, **spell):
    bolt = {"id": "bolt", "resist": "willpower", "resisted": "halved", **spell}
    bolt["effects"] = [{"type": "damage", "element": "fire", **damage}]
    own = {"spells": ["bolt"], "magic_power": 3}
    return {"content": {"spells": [bolt]}, "A": own, "memory": {"imp": "weakness"}}


def decoded(command):
    return SWORD_WORLD.codec.command(json.dumps(command))


def measured(events, target="a"):
    """Of one decision: whether it hit, crit and felled, and its damage."""
    hit = critical = fell = damage = 0
    for event in events:
        match event.tag():
            case "AttackResolved" if event.target == target:
                hit = event.hit
            case "ResistanceChecked" if event.combatant == target:
                hit = not event.resisted
            case "PowerRolled" if event.target == target:
                critical = event.criticals > 0
            case "DamageDealt" if event.target == target:
                fell, damage = event.hp <= 0, event.amount
    return hit, critical, fell, damage


def every_decision(given, command, faces=(), chance=1.0):
    try:
        yield (
            chance,
            decide(SWORD_WORLD, given.fight, replace(command, faces=faces), Context(GM, NOON)).events,
        )
    except Refusal as refusal:
        roll = refusal.roll
        for more in combinations_with_replacement(range(1, roll.sides + 1), roll.count):
            orders = len(set(more))
            yield from every_decision(given, command, faces + more, chance * orders / roll.sides**roll.count)


def previewed(given, command):
    (target,) = [each for each in given.preview(**command)["targets"] if each["combatant"] == "a"]
    return [
        target["chance"] * target["odds"][each] for each in ("hit", "critical", "fell", "expected_damage")
    ]


@pytest.mark.parametrize(
    ("setting", "command"),
    [
        ({"A": {"weapons": [{**SWORD, **TAME}]}, "a": {**IMP, "fixed": False}}, ATTACK),
        (
            {"A": {"weapons": [{**SWORD, **TAME}], "declared_feats": [FEAT]}, "a": IMP},
            {**ATTACK, "feats": ["heave"]},
        ),
        ({"A": {"weapons": [CLUB]}, "a": {**IMP, "reactions": "never"}}, ATTACK),
        (
            {
                "A": {"weapons": [CLUB], "fixed": True},
                "a": {**IMP, "fixed": False, "conditions": ["dazzled"]},
            },
            ATTACK,
        ),
        ({"A": {"weapons": [CLUB]}, "a": IMP}, {**ATTACK, "modifiers": [{"stat": "accuracy", "value": 2}]}),
        (
            {"A": {"weapons": [CLUB]}, "a": {"parts": [{"id": "arm", "hp": 7, "defense": 1}]}},
            {**ATTACK, "part": "arm"},
        ),
        ({**caster(TAME), "a": IMP}, CAST),
        (
            {
                **caster({"formula": "1D6+2", "physical": True}, resisted="negated"),
                "a": {**IMP, "fixed": False},
            },
            CAST,
        ),
        ({**caster(TAME, fixed_total=9, radius_m=3, affects="others"), "a": {**IMP, "fixed": False}}, CAST),
    ],
)
def test_previewed_odds_are_those_of_every_possible_roll(setting, command):
    given = set_going("A a", setting)
    assert previewed(given, command) == pytest.approx(enumerated(given, command), abs=1e-9)


def set_going(board, setting):
    fixed = setting["A"].get("fixed", False)
    return fight(board, **{**setting, "A": {**setting["A"], "pc": not fixed, "initiative": 5}})


def enumerated(given, command):
    outcomes = [(chance, measured(events)) for chance, events in every_decision(given, decoded(command))]
    return [sum(chance * outcome[place] for chance, outcome in outcomes) for place in range(4)]


def test_previewed_odds_allow_for_a_stray_shot():
    given = fight(
        "A . a B", A={"weapons": [{**BOW, **TAME}]}, B={"fixed": False, "reactions": "never", "hp": 99}, a=IMP
    )
    miss(given, "B", "a")
    assert previewed(given, ATTACK) == pytest.approx(enumerated(given, ATTACK), abs=1e-9)


@pytest.mark.parametrize(
    ("setting", "command", "trials"),
    [
        ({"A": {"weapons": [{**SWORD, "critical": 8}]}}, ATTACK, 100_000),
        (caster({"power_row": [0, 0, 0, 0, 0, 0, 1, 5, 9, 9], "critical": 6}), CAST, 10_000),
    ],
)
def test_where_dice_explode_previewed_odds_agree_with_simulated_attacks(setting, command, trials):
    given = fight("A a", dice="server", a={**IMP, "hp": 15, "fixed": False}, **setting)
    given.send("SetMeleeArea", cells=[[0, 0], [1, 0]], reason="so that no trial has to form it")
    chance, sent = Random(1), decoded(command)
    context = Context(GM, NOON, draw=lambda _secret, _index, sides: int(chance.random() * sides) + 1)
    outcomes = [measured(decide(SWORD_WORLD, given.fight, sent, context).events) for _ in range(trials)]
    for expected, seen in zip(previewed(given, command), zip(*outcomes, strict=True), strict=True):
        mean = sum(seen) / trials
        standard_error = sqrt(sum((each - mean) ** 2 for each in seen)) / trials
        assert standard_error > 0 and abs(mean - expected) < 4 * standard_error


def test_a_player_gets_odds_only_against_a_sheet_that_is_known():
    given = fight("A a")
    assert given.preview(**ATTACK, by=PLAYER)["targets"][0]["odds"] is None
    given.send("Reveal", combatant="a", sheet=True)
    assert given.preview(**ATTACK, by=PLAYER)["targets"][0]["odds"]["hit"] == pytest.approx(21 / 36)
