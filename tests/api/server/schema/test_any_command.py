"""Commands of every type, made up from their schemas with ids that exist, so that many are accepted.

None may crash, stray from the schemas, or show players a marker. RANSEN_FUZZ_EXAMPLES makes more fights.
"""

import json
import os
from random import Random

import msgspec
import pytest

from ransen.api.server.http.problems import problem_of
from ransen.api.server.schema.error_codes import codes_by_status
from ransen.api.server.schema.examples import GM, NOON
from ransen.domain.kernel.base.refusal import Refusal
from ransen.domain.kernel.engine.context import Need, TableFacts
from ransen.domain.kernel.log.commit import wire
from ransen.domain.kernel.log.decide import context_for, decide
from ransen.domain.kernel.log.sealing import seal
from ransen.domain.kernel.revising.going_back import find_earlier
from ransen.domain.kernel.views import projections
from ransen.domain.rulesets import RULESETS
from ransen.domain.tactics.by_offers import next_command
from tests.api.server.schema.test_openapi import validator
from tests.api.server.test_leaks import HIDDEN, MARKER
from tests.support.client import ok

FIGHTS = int(os.environ.get("RANSEN_FUZZ_EXAMPLES", 2))
NAME_A_COMBATANT = {"actor", "combatant", "target", "targets", "ambushers", "unaware", "owner"}
ENDINGS = {"CloseFight", "DiscloseFight", "EndFight"}


class Inventor:
    def __init__(self, schema, words, chance):
        self.definitions, self.words, self.chance = schema["$defs"], words, chance
        self.schema, self.fight = schema, None

    def command(self, fight):
        self.fight = fight
        return self.value(self.schema, "")

    def value(self, schema, field):
        chance = self.chance
        if "$ref" in schema:
            return self.value(self.definitions[schema["$ref"].rpartition("/")[2]], field)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(chance.choice(options), field)
        if "const" in schema or "enum" in schema:
            return chance.choice(schema.get("enum") or [schema["const"]])
        if "properties" in schema:
            names = [
                name for name in schema["properties"] if name in schema["required"] or chance.random() < 0.25
            ]
            return {name: self.value(schema["properties"][name], name) for name in names if name != "faces"}
        match schema["type"]:
            case "array":
                count = min(schema.get("minItems") or chance.randint(0, 2), schema.get("maxItems", 2**31))
                return [self.value(schema["items"], field) for _ in range(count)]
            case "integer" | "number":
                low, high = schema.get("minimum", -5), schema.get("maximum", 99)
                return (
                    chance.choice([low, high])
                    if chance.random() < 0.1
                    else chance.randint(max(low, -2), min(high, 12))
                )
            case "string":
                return self.text(field)
        return {"boolean": chance.random() < 0.5, "object": {}, "null": None}[schema["type"]]

    def text(self, field):
        play, prompt = self.fight.play, self.fight.prompt
        if field == "actor" and self.chance.random() < 0.7:
            return prompt.combatant if prompt else play.holder or self.chance.choice(play.offered or [HIDDEN])
        if field in NAME_A_COMBATANT:
            return self.chance.choice([*play.combatants, HIDDEN])
        if field == "prompt" and prompt:
            return prompt.id
        if "formula" in field or "damage" in field:
            return self.chance.choice(["1D6", "2D6+1", "3"])
        return self.chance.choice(self.words.get(field) or self.words["id"])


def words_of(ruleset, creation):
    """Strings that mean something in this ruleset, by the field that takes them."""
    starter = msgspec.to_builtins(ruleset.starter)
    words = {
        section.removesuffix("s"): [entry["id"] for entry in entries] for section, entries in starter.items()
    }
    words["weapon"] = [
        weapon["id"] for sheet in creation["combatants"] for weapon in sheet.get("weapons", ())
    ]
    return words | {"id": ["a", "b", *words["weapon"], *words["item"]], "stat": list(ruleset.stats)}


def with_a_lurker(ruleset):
    creation = json.loads(ruleset.demo.creation)
    foe = next(each for each in creation["combatants"] if each["side"] == "hostile")
    secrets = {"hp": 987_654, "max_hp": 987_655, "mp": 876_543, "max_mp": 876_544}
    lurker = foe | secrets | {"id": HIDDEN, "name": "Zqx Lurker", "kind": "zqx-kind", "hidden": True}
    creation["combatants"].append(lurker | {"position": [creation["map"]["width"] - 1, 0]})
    return creation


def attempt(ruleset, history, command):
    fight = history[-1].fight if history else ruleset.blank
    table = TableFacts(ruleset.starter) if Need.TABLE in command.needs else None
    fulls = [sealed.full for sealed in history]
    earlier = find_earlier(ruleset, command, lambda version: history[version - 1].fight, fulls)
    context = context_for(fight, command, GM, NOON, bytes(32), table, earlier)
    return seal(ruleset, decide(ruleset, fight, command, context), "")


@pytest.mark.timeout(240 + 5 * FIGHTS)
@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_no_command_crashes_strays_from_the_schemas_or_betrays_the_hidden(server, ruleset):
    fits = {shape: validator(server, ruleset.id, shape).validate for shape in ("commit", "view")}
    schema = ok(server.http.get(f"/v1/rulesets/{ruleset.id}/schemas/command"))
    creation, accepted = with_a_lurker(ruleset), set()
    for seed in range(FIGHTS):
        chance = Random(seed)
        inventor = Inventor(schema, words_of(ruleset, creation), chance)
        history = [attempt(ruleset, [], ruleset.codec.creation(json.dumps(creation)))]
        history.append(attempt(ruleset, history, ruleset.codec.command(b'{"type": "StartFight"}')))
        for _ in range(500):
            fight = history[-1].fight
            try:
                command = chance.random() < 0.15 and next_command(ruleset, fight, chance, whim=0.5)
                command = command or ruleset.codec.command(json.dumps(inventor.command(fight)))
                sealed = attempt(ruleset, history, command)
            except Refusal as refusal:
                assert refusal.code in codes_by_status()[problem_of(refusal).status]
                continue
            except msgspec.ValidationError:
                continue
            lurker = sealed.fight.play.combatants.get(HIDDEN)
            if lurker is None or not lurker.hidden:
                continue
            accepted.add(command.tag())
            if command.tag() not in ENDINGS:
                history.append(sealed)
            for for_gm in (True, False):
                commit = wire(sealed.fight.record.hash, sealed.public, sealed.full, for_gm)
                view = msgspec.json.encode(projections.view(ruleset, "id", sealed.fight, for_gm))
                fits["commit"](json.loads(commit))
                fits["view"](json.loads(view))
            assert not MARKER.search((commit + view).decode()), (seed, command)
    assert len(accepted) > 25
