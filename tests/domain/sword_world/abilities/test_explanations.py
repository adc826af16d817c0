"""An explanation names each ability that changed a result, and says why another did not."""

import pytest

from ransen.domain.explain.explanation import explain
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from tests.domain.sword_world.abilities.table import FOUR, accept, attack, made, table
from tests.domain.sword_world.board import HIT, MISS

KEEN = {
    **made("bonus", "keen", stat="damage", value=3, only="melee"),
    "name": "Keen Edge",
    "name_ja": "鋭い刃",
}
WARD = {**made("immunity", "ward", element="fire"), "name": "Ember Hide"}


def explained(given, language=Language.EN, for_gm=False):
    commit = given.commits[-1]
    told = explain(
        SWORD_WORLD, language, commit.full if for_gm else commit.public, *given.history[-2:], for_gm
    )
    return " ".join(step.text for step in told.steps)


@pytest.mark.parametrize(
    ("weapon", "language", "words"),
    [
        ("sword", Language.EN, "Keen Edge +3"),
        ("bow", Language.EN, "Keen Edge does not change damage here. It needs: an action that is melee."),
        ("bow", Language.JA, "鋭い刃はここではダメージを修正しない"),
    ],
)
def test_a_bonus_is_named_where_it_applied_and_where_it_did_not(weapon, language, words):
    given = table("A a", KEEN, A={"abilities": ["keen"], "feats": ["targeting"]})
    attack(given, "A", "a", *HIT, *FOUR, weapon=weapon)
    assert words in explained(given, language)


def test_only_the_gm_is_told_of_a_concealed_ability_that_did_not_apply():
    given = table("A a", WARD, a={"abilities": ["ward"]})
    attack(given, "A", "a", *HIT, *FOUR)
    assert "Ember Hide" in explained(given, for_gm=True) and "Ember Hide" not in explained(given)


def test_turned_dice_and_a_limit_that_is_reached_are_told():
    given = table("A a", made("turn_dice", uses=1), A={"abilities": ["turn_dice", "extra_attack"]})
    attack(given, "A", "a", *MISS)
    assert "A may use Turn the Dice. The roll: accuracy check. The dice show [1, 2], for 7." in explained(
        given
    )
    accept(given, *FOUR)
    assert "The dice [1, 2] become [6, 5]." in explained(given)
    attack(given, "A", "a", *MISS)
    assert "Turn the Dice of A does not apply: no uses left." in explained(given)
