"""A fight for tests that care about the server and not about the rules."""

ROLL = {"type": "RollDice", "formula": "2D6"}


def fighter(id, side="friendly", position=(0, 0), **fields):
    return {"id": id, "side": side, "position": position, "hp": 20, "speed": 10, **fields}


def duel(table, **fields):
    """It takes `ROLL` from any GM or player, any number of times."""
    return table.fight("elona", [fighter("a"), fighter("b", "hostile", (1, 0))], **fields)
