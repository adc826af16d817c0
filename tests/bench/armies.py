"""Two lines of fighters with blades and bows, for each ruleset.

Plain ones have so much HP that nobody falls. In a `lively` fight all have abilities, and all but one of each
side fall in the end.
"""

import json

HP = 1_000_000


def _elona(number, friendly):
    sword = {"id": "sword", "kind": "melee", "damage": "2D6+1"}
    bow = {"id": "bow", "kind": "ranged", "damage": "1D8+1D4", "range_m": 20}
    return {
        "speed": 5 + number % 7,
        "dv": 27,
        "pv": 15,
        "skills": {"tactics": 65, "shooting": 55, "evasion": 35, "endurance": 45},
        "feats": ["evade"] if friendly else [],
        "weapons": [sword if number % 3 else bow],
    }


def _sword_world(number, friendly):
    power = {"power_row": [1, 1, 2, 4, 4, 5, 6, 8, 8, 9], "critical": 10, "bonus": 4}
    sword = {"id": "sword", "kind": "melee", "accuracy": 5, **power}
    bow = {"id": "bow", "kind": "ranged", "accuracy": 5, "range_m": 30, **power}
    club = {"id": "club", "kind": "melee", "accuracy": 4, "damage": "2D6+2"}
    hero = {"initiative": 4, "lore": 5, "weapons": [sword if number % 3 else bow]}
    monster = {"kind": "imp", "fixed": True, "initiative": 11, "fame": 12, "weapons": [club]}
    return {"move_m": 12, "evasion": 4, "defense": 3, **(hero if friendly else monster)}


SHEETS = {"elona": _elona, "sword-world": _sword_world}
# Each combatant of a lively fight has one of these lists: passives, triggers, reactions and extra attacks.
ABILITIES = {
    "elona": (["knitting_hide", "brace"], ["step_in", "wide_cut"], ["extra_attack", "soot_charm"]),
    "sword-world": (
        ["sure-footing", "armour_pierce"],
        ["extra_attack", "drain"],
        ["counter", "sure-footing"],
    ),
}
# Each pair has this many times the HP of the one before, so some fall in a run of any length.
HP_FACTOR = 3


def lively(ruleset_id, number, combatants):
    """What a sheet has besides, in a lively fight."""
    rank, lists = number // 2, ABILITIES[ruleset_id]
    hp = HP if number >= combatants - 2 else min(HP_FACTOR ** (rank + 1), HP)
    return {"hp": hp, "abilities": lists[rank % len(lists)]}


def creation(ruleset_id, combatants, side_cells, seat, besides=None):
    """The sides face each other across the middle of the map, in as many ranks as they need."""
    sheets = []
    for number in range(combatants):
        friendly = number % 2 == 0
        rank, file = divmod(number // 2, side_cells // 2)
        depth = 2 + 2 * rank
        position = [side_cells // 2 + (-depth if friendly else depth), 2 * file]
        side = {"side": "friendly", "pc": True, "seat": seat} if friendly else {"side": "hostile"}
        own = SHEETS[ruleset_id](number // 2, friendly)
        sheets.append({"id": f"c{number}", "hp": HP, "position": position, **side, **own})
        if besides is not None:
            sheets[-1] |= besides(ruleset_id, number, combatants)
    body = {"ruleset": ruleset_id, "name": "Benchmark", "map": {"width": side_cells, "height": side_cells}}
    return json.dumps(body | {"combatants": sheets}).encode()
