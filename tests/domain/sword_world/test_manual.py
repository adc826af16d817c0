"""The manual's examples work, and its rules are those that explanations quote."""

import json
import re
from pathlib import Path

from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import Given
from tests.domain.sword_world.board import sheet

MANUAL = (Path(__file__).parents[3] / "docs" / "sword-world.md").read_text("utf-8")


def test_the_examples_play_as_the_manual_says():
    creation, commands, parts, content = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
    creation = json.loads(creation)
    given = Given(
        SWORD_WORLD, creation["combatants"], map=creation["map"], dice="server", content=json.loads(content)
    )
    for command in commands.splitlines():
        given.send(**json.loads(command))
    given.send("Join", combatant=sheet("c", [0, 0], **json.loads(parts)))
    assert len(given.grid()["melee_areas"]) == 1


def test_no_rule_is_missing_from_the_glossary():
    rules = SWORD_WORLD.glossary.rules
    assert list(rules) == [f"S{number}" for number in range(1, 27)]
