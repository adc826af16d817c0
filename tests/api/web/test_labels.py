"""Forms and sheets are drawn from schemas, so every field and choice in them needs a term."""

from enum import Enum

import pytest
from msgspec import Struct

from ransen.api.server.schema.naming import class_of, named_types
from ransen.domain.kernel.engine.names import glossary_of
from ransen.domain.rulesets import RULESETS

# The page fills these in, or draws them on the board.
NEVER_SHOWN = {"prompt", "faces", "entropy", "path", "known", "sheet", "map", "walls", "doors", "between"}


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_field_and_choice_of_commands_content_and_combatants_has_a_term(ruleset):
    types = ruleset.types
    combatants = types.view.__annotations__["combatants"]
    words = set()
    for kind in map(
        class_of, named_types([ruleset.codec.command_type, types.content, types.options, combatants])
    ):
        if issubclass(kind, Struct):
            words |= {*kind.__struct_fields__, kind.__struct_config__.tag or "type"}
        elif issubclass(kind, Enum):
            words |= {member.value for member in kind if isinstance(member.value, str)}
    missing = sorted(words - NEVER_SHOWN - glossary_of(ruleset).terms.keys())
    assert not missing, f"Add these to a words folder: {missing}"
