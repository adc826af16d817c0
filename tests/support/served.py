"""A ruleset's sample fight on a real server, with a player and a hidden monster."""

import json
from random import Random

import pytest

from ransen.domain.rulesets import RULESETS
from tests.services.audit.logs import parsed
from tests.support.client import Fight, ok

MARKER = "ZZ-LURKER"


class Served:
    def __init__(self, table, ruleset, **fields):
        self.table, self.ruleset, self.gm = table, ruleset, table.gm
        self.player = table.seat(name="Mika")
        creation = json.loads(ruleset.demo.creation) | fields
        sheets = creation.pop("combatants")
        friend, foe = (next(it for it in sheets if it["side"] == side) for side in ("friendly", "hostile"))
        friend["seat"] = self.player.id
        self.friend, self.foe = friend["id"], foe["id"]
        self._lurker = foe | {
            "id": MARKER,
            "name": MARKER,
            "hidden": True,
            "position": [0, 0],
        }
        self.fight = table.fight(creation.pop("ruleset"), sheets, **creation)
        for command in ruleset.demo.opening:
            ok(self.fight.send(json.loads(command)))

    def add_lurker(self):
        return self.fight.do("Join", combatant=self._lurker)

    def play(self, commands, fight=None):
        """Attacks where it can, and otherwise any legal action."""
        fight, chance = fight or self.fight, Random(commands)
        for _ in range(commands):
            view = fight.read()
            if view["status"] != "running":
                return
            actor = view["prompt"]["combatant"] if view["prompt"] else view["turn"]["actors"][0]
            offers = fight.read("/actions", actor=actor)["actions"]
            wanted = ("DeclareAttack", "Evade", "BeginTurn", "EndTurn")
            chosen = next((it for kind in wanted for it in offers if it["command"]["type"] == kind), None)
            ok(fight.send((chosen or chance.choice(offers))["command"]))

    def text(self, part, by=None, **params):
        response = (by or self.gm).get(self.fight.path + part, **params)
        assert response.is_success, response.text
        return response.text

    def export(self, by=None, **params):
        return self.text("/export", by, **params).encode()

    def fork(self, key=None, **body):
        headers = {"Idempotency-Key": key} if key else {}
        return Fight(ok(self.gm.post(f"{self.fight.path}/forks", body, headers=headers))["id"], self.gm)

    def full(self, version):
        return json.loads(parsed(self.export())[version]["full"])


def send_import(table, data, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return table.gm.request("POST", f"{table.path}/imports", content=data, headers=headers)


def fights_of(table):
    return ok(table.gm.get(f"{table.path}/fights"))["fights"]


@pytest.fixture(params=RULESETS.values(), ids=RULESETS)
def served(request, table):
    return Served(table, request.param)
