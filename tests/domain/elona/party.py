"""Sheets and fights for the Elona tests."""

from ransen.domain.elona.ruleset import ELONA
from tests.domain.given import Given, only

SWORD = {"id": "sword", "damage": "2D6+1"}
BOW = {"id": "bow", "kind": "ranged", "damage": "1D8+1D4", "range_m": 5}
SHIELD = {"id": "buckler", "kind": "shield"}
SKILLS = {"tactics": 65, "shooting": 40, "evasion": 35, "shield": 25, "endurance": 45, "perception": 50}


def aria(**changes):
    sheet = {"id": "aria", "side": "friendly", "pc": True, "position": [2, 3], "hp": 24, "mp": 10, "speed": 9}
    return {**sheet, "dv": 27, "pv": 15, "skills": SKILLS, "weapons": [SWORD], "seat": "seat-1", **changes}


def ally(id="ben", **changes):
    return {"id": id, "side": "friendly", "position": [1, 3], "hp": 20, "speed": 0, **changes}


def goblin(id="g1", **changes):
    sheet = {"id": id, "side": "hostile", "position": [3, 3], "hp": 12, "speed": 0, "dv": 19, "pv": 29}
    skills = {"tactics": 50, "endurance": 30, "stealth": 40}
    return {**sheet, "skills": skills, "weapons": [{"id": "club", "damage": "1D6"}], **changes}


def dice(*sums):
    """Faces of 2D10 for each sum."""
    return [face for each in sums for face in ((each + 1) // 2, each // 2)]


def fight(*sheets, first=None, counts=None, then=(), **creation):
    """A running fight where `first`, or the first sheet, rolled 20 and the rest 2; or with `counts`."""
    given = Given(ELONA, list(sheets), **creation)
    sums = [20 if sheet["id"] == (first or sheets[0]["id"]) else 2 for sheet in sheets]
    if counts is not None:
        sums = [count - sheet["speed"] for count, sheet in zip(counts, sheets, strict=True)]
    given.send("StartFight", faces=[*dice(*sums), *then])
    return given


def one(events, type):
    (event,) = only(events, type)
    return event


def terms(modifiers):
    return [(modifier["source"], modifier["value"]) for modifier in modifiers]


def seen(given, combatant_id, **asked):
    return next(each for each in given.view(**asked)["combatants"] if each["id"] == combatant_id)


def conditions(given, combatant_id):
    return {each["id"]: each["recovery_bonus"] for each in seen(given, combatant_id)["conditions"]}


def order(given):
    return " ".join(f"{turn['combatant']}{turn['count']}" for turn in given.initiative()["order"])


def hands(given, combatant_id="aria"):
    return [held.item for held in given[combatant_id].gear.hands]


def pack(given, combatant_id="aria"):
    return {stack.item: stack.count for stack in given[combatant_id].pack}


def ground(given):
    return [(each["item"], each["position"]) for each in given.view()["ground"]]


def rule(given, type, **fields):
    return given.send(type, reason="A test", **fields)


def finish_round(given, *sums, before=(), after=()):
    """End every turn, and roll the next round. `before` and `after` are faces around its initiative."""
    while len(given.initiative()["order"]) > 1:
        given.send("EndTurn", actor=given.view()["turn"]["actors"][0])
    return given.send("EndTurn", actor=given.play.holder, faces=[*before, *dice(*sums), *after])
