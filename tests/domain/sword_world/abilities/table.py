"""Fights with abilities, played by the players' own commands. Every number here is invented."""

from tests.domain.given import GM, PLAYER, only
from tests.domain.sword_world.board import ROW, fight

# It always totals 10 to hit, and deals 6 with no dice.
FIST = {"id": "fist", "accuracy": 3, "damage": "6"}
# A PC's evasion of 3 against that.
EVADED, STRUCK = [3, 4], [1, 2]
# On `ROW`, these read 4.
FOUR = [3, 3]


def made(template, identity=None, **arguments):
    return {"id": identity or template, "template": template, "with": arguments}


def table(board, *abilities, spells=(), items=(), content=None, **own):
    """Monsters have 60 HP and `FIST`, unless their keywords say otherwise."""
    for mark in set(filter(str.islower, board)):
        own[mark] = {"hp": 60, "weapons": [FIST], **own.get(mark, {})}
    sections = {"abilities": abilities, "spells": spells, "items": items}
    return fight(
        board, content={**sections, "power_table": [{"id": "10", "row": ROW}], **(content or {})}, **own
    )


def act(given, type, actor, *faces, **fields):
    """A PC's command comes from its player, and a monster's from the GM.

    No die may be left over or wanted.
    """
    events = given.send(type, PLAYER if actor.isupper() else GM, actor=actor, faces=faces, **fields)
    assert only(events, "FacesUnused") == [] and not (given.prompt and given.prompt.kind == "roll")
    return events


def attack(given, actor, target, *faces, **fields):
    aim = {"target": target} if isinstance(target, str) else {"targets": target}
    return act(given, "DeclareAttack", actor, *faces, **aim, **fields)


def use(given, actor, ability, *faces, **fields):
    return act(given, "UseAbility", actor, *faces, ability=ability, **fields)


def cast(given, actor, spell, targets, *faces, **fields):
    return act(given, "CastSpell", actor, *faces, spell=spell, targets=targets, **fields)


def accept(given, *faces):
    assert given.prompt.kind == "ability"
    return act(given, "UseAbility", given.prompt.combatant, *faces, prompt=given.prompt.id)


def refusal(given, type, actor, **fields):
    return given.refused(type, PLAYER if actor.isupper() else GM, actor=actor, **fields).code


def pass_phase(given, *faces):
    return given.send("EndSideTurn", faces=faces)


def dealt(events):
    """To whom, or to which part, and how much."""
    return [(each["part"] or each["target"], each["amount"]) for each in only(events, "DamageDealt")]


def seen(given, combatant, by=PLAYER):
    return next(each for each in given.view(by)["combatants"] if each["id"] == combatant)


def offer(given, actor, type, **fields):
    """The first legal action with those fields."""
    wanted = {"type": type, **fields}.items()
    listed = given.actions(actor, PLAYER if actor.isupper() else GM)
    return next((each for each in listed if wanted <= each["command"].items()), None)
