"""Whatever was played, a redo that changes nothing and replays the rest leads back to the same game."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.services.audit.logs import demo, each_ruleset, export, play_on, verified


def game(given):
    """Prompts get new ids whenever they are opened again, so only what they ask is compared."""
    prompts = [(prompt.kind, prompt.combatant) for prompt in given.play.prompts]
    return replace(given.play, prompts=()), prompts, given.fight.record.seats


@each_ruleset
@pytest.mark.parametrize("seed", range(3))
def test_a_redo_that_changes_nothing_changes_nothing(ruleset, seed):
    given, chance = demo(ruleset, key=bytes([seed]) * 32), Random(seed)
    for _ in range(5):
        play_on(given, 10, chance)
        before, drawn = game(given), given.fight.record.drawn

        given.send("Redo", version=chance.randint(2, given.version), replay=True, reason="No change")

        assert (game(given), given.fight.record.drawn) == (before, drawn)
    assert verified(export(given)).rules.same == given.version
