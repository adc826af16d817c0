"""Sample fights for tests that hold in any ruleset."""

import json

from ransen.domain.rulesets import RULESETS
from tests.support.client import Fight, ok


def sample_fight(table, ruleset=None, **changes):
    """The ruleset's own sample, not yet started."""
    creation = json.loads(RULESETS[ruleset or next(iter(RULESETS))].demo.creation) | changes
    return Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)


def roll(fight, times=1, **fields):
    """Makes commits; gives the receipt of the last."""
    for _ in range(times):
        receipt = fight.do("RollDice", formula="1D6", **fields)
    return receipt


def start(fight, ruleset):
    """Plays the sample's opening."""
    for command in RULESETS[ruleset].demo.opening:
        ok(fight.send(json.loads(command)))


def awaited(view):
    return [view["prompt"]["combatant"]] if view["prompt"] else view["turn"]["actors"]


def next_command(view, actions):
    """From the legal actions of one combatant: an answer, an attack, a step towards a foe, or a pass."""
    combatants = {each["id"]: each for each in view["combatants"]}
    me = combatants[actions["actor"]]
    foes = {
        id: each["position"]
        for id, each in combatants.items()
        if each["side"] != me["side"] and each["state"] == "active"
    }
    offers = {offer["command"]["type"]: offer for offer in reversed(actions["actions"])}

    def gap(cell):
        return min((max(abs(cell[0] - x), abs(cell[1] - y)) for x, y in foes.values()), default=0)

    for offer in actions["actions"]:
        if offer["command"]["type"] == "DeclareAttack" and (
            targets := [id for id in offer["targets"] if id in foes]
        ):
            return offer["command"] | {"target": targets[0]}
    if "Move" in offers and gap(nearest := min(offers["Move"]["cells"], key=gap)) < gap(me["position"]):
        return offers["Move"]["command"] | {"to": nearest}
    return (offers.get("BeginTurn") or offers.get("EndTurn") or actions["actions"][0])["command"]


def play_on(fight, commands):
    for _ in range(commands):
        view = fight.read()
        if view["status"] != "running":
            return
        ok(fight.send(next_command(view, fight.read("/actions", actor=awaited(view)[0]))))


def duel(ruleset):
    """A body that creates a short fight: the sample's first friend and first foe, on an open map."""
    creation = json.loads(RULESETS[ruleset].demo.creation)
    friend, foe = (
        next(each for each in creation["combatants"] if each["side"] == side)
        for side in ("friendly", "hostile")
    )
    sheets = [friend | {"position": [1, 1]}, foe | {"position": [4, 1], "hidden": False}]
    return {"ruleset": ruleset, "name": "Duel", "map": {"width": 8, "height": 6}, "combatants": sheets}
