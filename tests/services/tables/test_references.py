from ransen.services.tables.references import renamed


def test_a_renamed_tag_is_carried_into_conditions_declarations_and_grants():
    def ability(tag):
        bonus = {"stat": "damage", "value": 1, "when": {"not": {"other": [tag, "undead"]}}}
        effects = [{"type": "end_effect", "tagged": tag}]
        return {"id": "ooze", "declared_on": [tag], "grants": [tag], "modifiers": [bonus], "effects": effects}

    assert renamed(ability("ooze"), "tags", "ooze", "slime") == ability("slime")
