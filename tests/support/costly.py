"""The costliest requests that the limits allow. Each function sets one up, and returns it to be called."""

import json
from functools import partial

import msgspec

from ransen.domain.kernel.engine.context import Context
from ransen.domain.kernel.log.sealing import replay
from ransen.domain.kernel.views.legal import legal_actions, preview, seat_actions
from ransen.domain.local.driver import GM, Driver
from ransen.domain.rulesets import RULESETS

SWORD_WORLD, ELONA = RULESETS["sword-world"], RULESETS["elona"]
QUICK = {"initiative": 99, "move_m": 9}
ROW = [1, 1, 2, 4, 4, 5, 6, 8, 8, 9]
HEAL = {"type": "heal", "formula": "1"}
BLAST = {
    "id": "blast",
    "shape": "point",
    "range_m": 99,
    "radius_m": 99,
    "effects": [{"type": "damage", "formula": "1D6"}],
}


def command(driver, **body):
    return driver.ruleset.codec.command(json.dumps(body).encode())


def send(driver, **body):
    return driver.perform(command(driver, **body))


def created(ruleset, sheets, content=None, side_cells=40, walls=()):
    own = msgspec.convert(content or {}, ruleset.types.content)
    driver = Driver(ruleset, b"costly", content=ruleset.starter.overlaid(own))
    grid = {"width": side_cells, "height": side_cells, "walls": walls}
    body = {"ruleset": ruleset.id, "name": "Costly", "map": grid, "combatants": sheets}
    driver.perform(ruleset.codec.creation(json.dumps(body).encode()))
    return driver


def started(*arguments, **options):
    driver = created(*arguments, **options)
    send(driver, type="StartFight")
    return driver


def crowd(ruleset, count, hero=None, **more):
    """A PC, `c0`, who goes first, and enemies packed close to it."""
    quick, slow = (QUICK, {"move_m": 9}) if ruleset is SWORD_WORLD else ({"speed": 99}, {"speed": 1})
    first = {"id": "c0", "side": "friendly", "pc": True, "position": [0, 0], "hp": 10**6, "mp": 999}
    width = round(count**0.5)
    enemies = [
        {"id": f"c{n}", "side": "hostile", "position": [1 + n % width, n // width], "hp": 10**6} | slow | more
        for n in range(1, count)
    ]
    return [first | quick | (hero or {}), *enemies]


def parts(count):
    return {"main_part": {"id": "body"}, "parts": [{"id": f"p{n}", "hp": 500} for n in range(count - 1)]}


def asking(driver):
    return Context(GM, driver.now())


def actions_of(driver):
    return lambda: legal_actions(driver.ruleset, driver.fight, "c0", asking(driver))


def bows(count):
    return [{"id": f"w{n}", "kind": "ranged", "range_m": 100, "damage": "1D6"} for n in range(count)]


def weapons_by_feats(weapons=50, feats=50, combatants=64, **more):
    declared = [{"id": f"f{n}", "attack": [{"stat": "damage", "value": 1}]} for n in range(feats)]
    hero = {"weapons": bows(weapons), "declared_feats": declared, "feats": ["targeting", "hawk_eye"]}
    return actions_of(started(SWORD_WORLD, crowd(SWORD_WORLD, combatants, hero, **more)))


def weapons_by_parts():
    return weapons_by_feats(feats=0, **parts(31))


def spells_by_targets(ruleset=SWORD_WORLD, spells=100, combatants=500):
    dart = {"shape": "point", "range_m": 99, "effects": [{"type": "damage", "formula": "1D6"}]}
    content = {"spells": [{"id": f"s{n}", **dart} for n in range(spells)]}
    hero = {"spells": [each["id"] for each in content["spells"]]}
    return actions_of(started(ruleset, crowd(ruleset, combatants, hero), content))


def everyones_actions(combatants=500):
    sheets = crowd(SWORD_WORLD, combatants, {"initiative": -99}, weapons=bows(20), initiative=99)
    driver = started(SWORD_WORLD, sheets)
    return lambda: seat_actions(SWORD_WORLD, driver.fight, asking(driver))


def _storm():
    blast = {"type": "damage", "power_row": ROW, "critical": 3}
    storm = {"id": "storm", "shape": "point", "range_m": 99, "radius_m": 99, "effects": [blast]}
    sheets = crowd(SWORD_WORLD, 64, {"spells": ["storm"]}, **parts(31))
    driver = started(SWORD_WORLD, sheets, {"spells": [storm]})
    return driver, command(driver, type="CastSpell", actor="c0", spell="storm", at=[5, 5])


def area_preview():
    driver, cast = _storm()
    return lambda: preview(SWORD_WORLD, driver.fight, cast, asking(driver))


def area_cast():
    driver, cast = _storm()
    return lambda: driver.fork().perform(cast)


def improvising(ruleset=SWORD_WORLD, effects=20, dice=100, combatants=500, **more):
    driver = started(ruleset, crowd(ruleset, combatants))
    action = {"id": "doom", "shape": "point", "range_m": 99, "radius_m": 99}
    action["effects"] = [{"type": "damage", "formula": f"{dice}D6"}] * effects
    body = {"type": "Improvise", "actor": "c0", "reason": "Doom", "at": [5, 5], "action": action, **more}
    return lambda: send(driver.fork(), **body)


def knowledge_checks(pcs=250, kinds=250):
    sheets = [
        {"id": f"c{n}", "position": [n % 40, n // 40], "hp": 9, "move_m": 9}
        | ({"side": "friendly", "pc": True} if n < pcs else {"side": "hostile", "kind": f"k{n}", "fame": 9})
        for n in range(pcs + kinds)
    ]
    driver = created(SWORD_WORLD, sheets)
    return lambda: send(driver.fork(), type="StartFight")


def rewound_walls(rewinds=200):
    walls = [[[x, y], [x + 1, y]] for x in range(50, 250) for y in range(125)]
    driver = started(ELONA, crowd(ELONA, 4), side_cells=256, walls=walls)
    for _ in range(rewinds):
        send(driver, type="SetHp", combatant="c1", hp=5, reason="Test")
        send(driver, type="Rewind", to_version=2, reason="Test")
    return partial(replay, ELONA, ELONA.blank, [each.full for each in driver.commits], b"")


def full_batch():
    driver = started(SWORD_WORLD, crowd(SWORD_WORLD, 500))
    edits = [{"type": "SetHp", "combatant": f"c{n}", "hp": 0, "reason": "Test"} for n in range(500)]
    return lambda: send(driver.fork(), type="Batch", commands=edits)


BREATHER = {"id": "breather", "triggers": [{"on": "round_end", "optional": True, "effects": [HEAL]}]}


def ticking(
    ruleset=SWORD_WORLD, combatants=500, conditions=20, effects=20, dice=100, effect=None, asks=False
):
    """Every combatant has conditions that act as each round ends. With `asks`, a prompt comes first."""
    tick = [effect or {"type": "damage", "formula": f"{dice}D6"}] * effects
    as_trigger = {"triggers": [{"on": "round_end", "effects": tick}]}
    each_round = {"each_round": tick} if ruleset is ELONA else as_trigger
    rules = [{"id": f"ill{n}", **each_round} for n in range(conditions)]
    sheets = crowd(ruleset, combatants, {"abilities": ["breather"], "reactions": "ask"} if asks else None)
    driver = started(ruleset, sheets, {"conditions": rules, "abilities": [BREATHER]})
    for rule in rules:
        ill = {"type": "SetCondition", "condition": rule["id"], "reason": "Test"}
        send(
            driver,
            type="Batch",
            commands=[ill | {"combatant": each} for each in driver.fight.play.combatants],
        )
    return lambda: next_round(driver.fork())


def next_round(driver):
    """Passes every turn, and declines every prompt, until the second round."""
    while (play := driver.fight.play).round == 1:
        if prompt := driver.fight.prompt:
            send(driver, type="Decline", actor=prompt.combatant, prompt=prompt.id)
        elif driver.ruleset is SWORD_WORLD:
            send(driver, type="EndSideTurn")
        elif play.paused:
            send(driver, type="Continue")
        else:
            send(driver, type="EndTurn" if play.holder else "BeginTurn", actor=play.actors[0])
    return driver


def _watched(ruleset, on, combatants, triggers, **trigger):
    """Each enemy has triggers for what happens to anyone, and the PC has an area spell and a reaction."""
    trigger = {"on": on, "whose": "anyone", "when": {"test": "{hp} < 0"}, "effects": [HEAL]} | trigger
    auras = [{"id": f"a{n}", "triggers": [trigger]} for n in range(triggers)]
    hero = {"spells": ["blast"], "abilities": ["breather"], "reactions": "ask"}
    sheets = crowd(ruleset, combatants, hero, abilities=[each["id"] for each in auras])
    return started(ruleset, sheets, {"abilities": [*auras, BREATHER], "spells": [BLAST]})


def watched_round(ruleset=SWORD_WORLD, on="round_end", combatants=500, triggers=5, **trigger):
    driver = _watched(ruleset, on, combatants, triggers, **trigger)
    return lambda: next_round(driver.fork())


def watched_blast(combatants=500, triggers=5, **trigger):
    driver = _watched(SWORD_WORLD, "damaged", combatants, triggers, **trigger)
    return lambda: send(driver.fork(), type="CastSpell", actor="c0", spell="blast", at=[5, 5])


def guarded_blast(combatants=500, abilities=20):
    """Each target has many modifiers of the damage that it takes, whose conditions do not hold."""
    guard = {"stat": "damage_taken", "value": -1, "when": {"test": "{hp} < 0"}}
    wards = [{"id": f"a{n}", "modifiers": [guard] * 50} for n in range(abilities)]
    sheets = crowd(SWORD_WORLD, combatants, {"spells": ["blast"]}, abilities=[each["id"] for each in wards])
    driver = started(SWORD_WORLD, sheets, {"abilities": wards, "spells": [BLAST]})
    return lambda: send(driver.fork(), type="CastSpell", actor="c0", spell="blast", at=[5, 5])
