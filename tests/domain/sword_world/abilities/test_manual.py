"""The examples of docs/abilities.md run, and its tables leave nothing out."""

import json
import re
from pathlib import Path
from typing import get_args

from ransen.domain.kernel.abilities.scene import AbilityStat
from ransen.domain.kernel.model.abilities.effects import AnyEffect
from ransen.domain.kernel.model.abilities.when import On
from ransen.domain.sword_world.model.content import SwordContent
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.given import Given, only
from tests.domain.sword_world.board import sheet

MANUAL = (Path(__file__).parents[4] / "docs" / "abilities.md").read_text("utf-8")


def test_the_examples_can_be_saved_and_played():
    content = {"abilities": [], "spells": []}
    for example in re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL):
        for section, entries in json.loads(example).items():
            content[section] += entries
    own = {section: [each["id"] for each in entries] for section, entries in content.items()}
    own["abilities"].append("extra_attack")
    gant = sheet("A", [1, 0], **own, id="gant", mp=9, level=3, initiative=30)
    foes = [sheet(mark, [x, 0], hp=90) for mark, x in (("g1", 0), ("g2", 2))]
    given = Given(SWORD_WORLD, [gant, *foes], dice="server", content=content)
    given.send("StartFight")
    (commands,) = re.findall(r"```jsonl\n(.*?)```", MANUAL, re.DOTALL)
    events = [each for line in commands.splitlines() for each in given.send(**json.loads(line))]
    assert len(only(events, "AttackResolved")) == 3 and given["gant"].modifiers[0].source == "war-cry"


def test_every_template_effect_moment_and_stat_is_listed():
    effects = [kind.__struct_config__.tag for kind in get_args(AnyEffect)]
    names = {*SwordContent.templates, *effects, *On, *AbilityStat}
    assert names - set(re.findall(r"`(\w+)`", MANUAL)) == set()
