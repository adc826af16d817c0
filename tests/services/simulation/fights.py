"""Small fights whose odds can be worked out by hand."""

import ransen

SIMPLE = {"friendly": "simple", "hostile": "simple"}


def fighter(id, side, position, hp=1, accuracy=0, damage="1D1+9", **fields):
    """It strikes with 2D6 and `accuracy` against 2D6. No wall or distance comes into it."""
    weapon = {"id": "club", "accuracy": accuracy, "damage": damage}
    sheet = {"id": id, "side": side, "position": position, "hp": hp, "move_m": 9, "weapons": [weapon]}
    return sheet | fields


def hero(**fields):
    """It always has the first turn."""
    return fighter("hero", "friendly", [2, 2], **{"pc": True, "initiative": 20} | fields)


def imp(number=1, **fields):
    return fighter(f"imp{number}", "hostile", [3, number + 1], **{"name": f"Imp {number}"} | fields)


def setup(*combatants, **fields):
    body = {"ruleset": "sword-world", "name": "Test", "map": {"width": 8, "height": 8}}
    return body | {"combatants": list(combatants)} | fields


def fight(*combatants, seed=0, **fields):
    return ransen.Fight(setup(*combatants, **fields), seed=seed)


def holds(estimate, exact, widen=1.6):
    """Whether the exact value is within the interval, widened from 95% to about 99.8%."""
    value, low, high = estimate["value"], estimate["low"], estimate["high"]
    return value - widen * (value - low) - 1e-4 <= exact <= value + widen * (high - value) + 1e-4
