"""docs/elona.md says what the rules do."""

import json
import re
from pathlib import Path

from ransen.domain.elona.ruleset import ELONA
from tests.domain.elona.party import pack
from tests.domain.given import Given

MANUAL = (Path(__file__).parents[3] / "docs" / "elona.md").read_text("utf-8")
CREATION, COMMANDS, CONTENT, ABILITIES = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)


def test_the_first_fight_comes_out_as_told():
    creation = json.loads(CREATION)
    del creation["ruleset"]
    given = Given(ELONA, **creation, content=json.loads(CONTENT))
    for command in COMMANDS.splitlines():
        given.apply(ELONA.codec.command(command))
    assert (given["aria"].hp, given["g1"].state, pack(given)) == (24, "dead", {"coin": 5})


def test_its_abilities_are_accepted_and_it_lists_every_template():
    assert Given(ELONA, [], content=json.loads(ABILITIES)).content.any_ability("whirl")
    assert [each for each in ELONA.starter.templates if f"`{each}`" not in MANUAL] == []


def test_it_has_every_command_and_every_rule():
    assert [kind.tag() for kind in ELONA.types.commands if f"`{kind.tag()}`" not in MANUAL] == []
    assert list(ELONA.glossary.rules) == [f"E{number}" for number in range(1, 34)]
