"""Mirrored fights drawn from a seed: both sides have the same party, on a map that is the same for both."""

import json
from collections import Counter, deque
from itertools import permutations
from random import Random

from ransen.domain.kernel.base.values import Side
from ransen.domain.local.driver import Driver
from ransen.domain.tactics.pilot import Tactics
from ransen.domain.tactics.playing_out import driver_for, play_out

ROWS = {"light": [1, 1, 2, 3, 3, 4, 5, 5, 6, 7], "heavy": [2, 3, 4, 5, 6, 7, 8, 9, 10, 10]}


def sword_world_sheet(role, chance):
    def near(number):
        return number + chance.randint(-1, 1)

    def weapon(name, row, **more):
        return {"id": name, "accuracy": near(5), "bonus": near(4), "power_row": ROWS[row], **more}

    sheet = {
        "hp": chance.randint(18, 26),
        "move_m": chance.randint(9, 16),
        "evasion": near(3),
        "defense": near(3),
    }
    sheet |= {"fortitude": near(4), "willpower": near(4), "weapons": [weapon("blade", "light")]}
    if role == "guard":
        sheet |= {"hp": chance.randint(28, 38), "defense": near(5), "weapons": [weapon("axe", "heavy")]}
    elif role == "scout":
        sheet |= {"evasion": near(5), "pack": [{"item": "nettle-salve"}, {"item": "pitch-pot"}]}
    elif role == "archer":
        sheet["weapons"].insert(0, weapon("bow", "light", kind="ranged", range_m=chance.choice([20, 30])))
        sheet["feats"] = chance.choice([[], ["targeting"]])
    else:
        spells = ["knit", "morning-bell", "flint-dart"]
        if role == "mage":
            spells = chance.sample(["flint-dart", "hail-ring", "moth-hum", "sucking-mud"], 3)
        sheet |= {"mp": chance.randint(12, 24), "magic_power": near(4), "spells": spells, "defense": near(2)}
    return sheet


def elona_sheet(role, chance):
    def skill(number):
        return number + chance.randint(-10, 10)

    sheet = {"hp": chance.randint(14, 22), "speed": chance.randint(6, 12), "dv": skill(20), "pv": skill(15)}
    sheet["skills"] = {name: skill(55) for name in ("tactics", "shooting", "casting")}
    sheet["skills"] |= {name: skill(35) for name in ("evasion", "endurance")}
    sheet["weapons"] = [{"id": "blade", "damage": "1D8+1"}]
    if role == "guard":
        sheet |= {"hp": chance.randint(24, 32), "abilities": ["brace"]}
        sheet["weapons"] = [{"id": "axe", "damage": "2D6+1"}]
    elif role == "scout":
        sheet |= {"feats": ["evade"], "pack": [{"item": "healing_draught"}, {"item": "fire_flask"}]}
    elif role == "archer":
        sheet["weapons"] = [{"id": "bow", "kind": "ranged", "damage": "1D8+1", "range_m": 15}]
    else:
        spells = ["mend", "tailwind", "ember_dart"]
        if role == "mage":
            spells = chance.sample(["ember_dart", "hailburst", "lullaby", "evil_eye"], 3)
        sheet |= {"mp": chance.randint(8, 16), "spells": spells}
    return sheet


SHEETS = {"sword-world": sword_world_sheet, "elona": elona_sheet}
ROLES = ("guard", "scout", "archer", "mage", "healer")


def mirrored(ruleset, seed, roles=ROLES):
    """The fight in set-up. Each party has 3 to 6 members, and up to three walls stand in each half."""
    chance = Random(f"{ruleset.id} {seed}")
    width, height = chance.choice([12, 16, 20]), chance.randint(8, 14)
    walls = set()
    for _ in range(chance.randint(0, 3)):
        x, top = chance.randint(3, width // 2 - 2), chance.randrange(height - 3)
        for y in range(top, top + chance.randint(2, 3)):
            walls |= {((x, y), (x + 1, y)), ((width - 2 - x, y), (width - 1 - x, y))}
    cells = chance.sample([(x, y) for x in range(3) for y in range(height)], chance.randint(3, 6))
    combatants = []
    for number, (x, y) in enumerate(cells):
        sheet = SHEETS[ruleset.id](chance.choice(roles), chance)
        combatants.append(sheet | {"id": f"f{number}", "side": "friendly", "position": [x, y]})
        combatants.append(sheet | {"id": f"h{number}", "side": "hostile", "position": [width - 1 - x, y]})
    grid = {"width": width, "height": height, "walls": sorted(walls)}
    body = {"ruleset": ruleset.id, "name": "Mirror", "map": grid, "combatants": combatants}
    driver = Driver(ruleset, b"set-up")
    driver.perform(ruleset.codec.creation(json.dumps(body).encode()))
    return driver.fight


def wins_of_smart(ruleset, seeds):
    """Each set-up is played twice against `simple`, with `smart` on either side. Counts the results."""
    results = Counter()
    for seed in seeds:
        fight = mirrored(ruleset, seed)
        for smart, simple in permutations((Side.FRIENDLY, Side.HOSTILE)):
            driver = driver_for(ruleset, fight, f"{seed} {smart}".encode())
            deque(play_out(driver, {simple: Tactics.SIMPLE}), 0)
            results[{smart: "won", simple: "lost"}.get(driver.fight.play.winner, "undecided")] += 1
    return results
