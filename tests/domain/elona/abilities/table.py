"""Fights with abilities, played by the players' own commands. Every number here is invented."""

from tests.domain.elona import party
from tests.domain.given import GM, PLAYER, only

# It deals 6 with no dice.
FIST = {"id": "fist", "damage": "6"}
# Faces of a D100 that pass and fail every check in these tests.
LOW, HIGH = 1, 98


def made(template, identity=None, **arguments):
    return {"id": identity or template, "template": template, "with": arguments}


def hero(**changes):
    """With initiative 20, she has two turns before anyone else."""
    return party.aria(**{"speed": 0, "dv": 0, "pv": 0, "weapons": [FIST], "level": 7, **changes})


def foe(id="g1", **changes):
    return party.goblin(id, **{"hp": 40, "dv": 0, "pv": 0, "weapons": [FIST], **changes})


def table(*sheets, abilities=(), spells=(), first=None, **content):
    return party.fight(*sheets, first=first, content={"abilities": abilities, "spells": spells, **content})


def act(given, type, actor, *faces, **fields):
    """A seated combatant's command comes from its player. No die may be left over or wanted."""
    events = given.send(type, PLAYER if given[actor].sheet.seat else GM, actor=actor, faces=faces, **fields)
    assert only(events, "FacesUnused") == []
    return events


def attack(given, actor, target, *faces, **fields):
    aim = {"target": target} if isinstance(target, str) else {"targets": target}
    return act(given, "DeclareAttack", actor, *faces, **aim, **fields)


def use(given, actor, ability, *faces, **fields):
    return act(given, "UseAbility", actor, *faces, ability=ability, **fields)


def cast(given, spell, *faces, **fields):
    return act(given, "CastSpell", "aria", *faces, spell=spell, **fields)


def roll_for_the_gm(given, *faces):
    assert given.prompt.kind == "roll"
    return given.send("SupplyDice", prompt=given.prompt.id, faces=faces)


def refusal(given, type, **fields):
    return given.refused(type, PLAYER, actor="aria", **fields).code


def hp(given, *ids):
    return [given[each].hp for each in ids]


def offers(given, type, actor="aria"):
    return [each for each in given.actions(actor) if each["command"]["type"] == type]
