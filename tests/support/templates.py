"""Every template of every ruleset, filled in with made-up values."""

import msgspec

from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.abilities.choices import ability_choices


def filled_templates(ruleset):
    """The table's content, with one entry for each template, under that template's id."""
    starter = ruleset.starter
    choices = ability_choices(ruleset, starter)
    by_type = {"formula": "2d6", "text": "Ask the GM.", "name": "thing", "stat": "damage"}
    by_type |= {"resist": choices.resists[0], "condition": starter.conditions[0].id}
    by_id = {"element": "fire", "only": "melee", "critical": 9}
    sample = msgspec.json.decode(ruleset.demo.creation)["combatants"][0]
    creature = {"id": "thing", "sheet": {key: sample[key] for key in ("hp", "speed") if key in sample}}
    sections = {"creatures": [creature]} if "summon" in starter.templates else {}
    for template in starter.templates.values():
        given = {
            each.id: each.choices[0] if each.choices else by_id.get(each.id, by_type.get(each.type, 3))
            for each in template.parameters
            if each.required
        }
        entry = {"id": template.id, "template": template.id, "with": given}
        sections.setdefault(template.section, []).append(entry)
    return table_content(ruleset, ruleset.codec.content(msgspec.json.encode(sections)))
