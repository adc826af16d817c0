"""Sword World fights drawn as boards: capitals are PCs, small letters are monsters, `.` is empty."""

from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import PLAYER, Given, marks

ROW = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
SWORD = {"id": "sword", "accuracy": 4, "power_row": ROW, "bonus": 2}
BOW = {"id": "bow", "kind": "ranged", "range_m": 30, "accuracy": 4, "power_row": ROW}
CLUB = {"id": "club", "accuracy": 3, "damage": "2D6+2"}
PC = {"side": "friendly", "pc": True, "hp": 20, "move_m": 10, "evasion": 3, "weapons": [SWORD, BOW]}
MONSTER = {"side": "hostile", "fixed": True, "hp": 16, "move_m": 10, "evasion": 3, "weapons": [CLUB]}

# A PC's accuracy of 4 against a monster's fixed evasion of 10.
HIT, MISS = [3, 4], [1, 2]


def sheet(mark, position, **own):
    base = {**PC, "seat": PLAYER.seat} if mark.isupper() else MONSTER
    return {"id": mark, "position": position, **base, **own}


def set_up(board, *, walls=(), doors=(), options=None, content=None, memory=None, dice="supplied", **own):
    """They join in the order of the alphabet, PCs first. Keywords that are marks amend those sheets."""
    cells = marks(board)
    width, height = (max(cell[axis] for found in cells.values() for cell in found) + 1 for axis in (0, 1))
    sheets = [sheet(mark, cells[mark][0], **own.get(mark, {})) for mark in sorted(cells) if mark.isalpha()]
    grid = {"width": width, "height": height, "walls": walls, "doors": doors}
    return Given(SWORD_WORLD, sheets, map=grid, options=options, content=content, memory=memory, dice=dice)


def fight(board, **setting):
    """Started, with no knowledge checks, and the PCs to go first."""
    given = set_up(board, **setting)
    pcs = [each.id for each in given.play.combatants.values() if each.sheet.pc]
    faces = {"faces": [3, 3] * len(pcs)} if given.fight.record.dice == "supplied" else {}
    given.send("StartFight", skip_lore=pcs, **faces)
    return given


def next_round(given):
    now = given.play.round
    while given.play.round == now:
        given.send("EndSideTurn")


def miss(given, actor, target, **fields):
    return given.send("DeclareAttack", actor=actor, target=target, faces=MISS, end_turn=True, **fields)


def place(given, combatant, x, y):
    return given.send("SetPosition", combatant=combatant, position=[x, y], reason="test")


def fell(given, combatant):
    return given.send("SetState", combatant=combatant, state="down", reason="test")


def marked(board, mark="#"):
    return set(marks(board).get(mark, ()))


def cell_set(cells):
    return set(map(tuple, cells))


def assert_areas(given, board):
    """Each area's cells bear its number."""
    expected = {f"melee-{mark}": set(cells) for mark, cells in marks(board).items() if mark.isdigit()}
    assert {area["id"]: cell_set(area["cells"]) for area in given.grid()["melee_areas"]} == expected


def event(events, type):
    (found,) = [each for each in events if each["type"] == type]
    return found


def added(found, field="modifiers"):
    return {each["source"]: each["value"] for each in found[field]}


def why(refusal):
    return refusal.code, refusal.rule
