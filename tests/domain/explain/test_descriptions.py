"""An ability in sentences, made from its data."""

import re

import msgspec
import pytest

from ransen.domain.explain.abilities.describing import describe, descriptions
from ransen.domain.kernel.abilities.checking import table_content
from ransen.domain.kernel.base.glossary import Language
from ransen.domain.rulesets import RULESETS
from tests.support.templates import filled_templates

SWORD_WORLD = RULESETS["sword-world"]
WITH_ABILITIES = [each for each in RULESETS.values() if each.abilities]

SPIT = {
    "range_m": 9,
    "max_targets": 2,
    "cost_mp": "2 * {targets}",
    "limit": {"uses": 1, "per": "round"},
    "fixed_total": 12,
    "resist": "fortitude",
    "resisted": "halved",
    "effects": [{"type": "damage", "formula": "2D6", "element": "poison"}, {"type": "attach", "rounds": 3}],
    "lasting": {"modifiers": [{"stat": "evasion", "value": -1, "when": {"not": {"tags": ["ranged"]}}}]},
}


def sentences(**fields):
    own = SWORD_WORLD.codec.content(msgspec.json.encode({"abilities": [{"id": "it", **fields}]}))
    content = table_content(SWORD_WORLD, own)
    return [describe(SWORD_WORLD, content, content.section("abilities")["it"], each) for each in Language]


def test_an_ability_is_told_from_its_use_to_what_it_leaves():
    assert sentences(**SPIT) == [
        "Major action. Costs MP 2 × number of targets. 1 per round. Range 9 m, up to 2 targets. "
        "Total 12, resisted by fortitude (halved). Deals magic damage (2D6, poison); leaves its effect "
        "(for 3 rounds). While the effect lasts: evasion -1 (if not ranged).",
        "主動作。消費：MP 2 × 対象の数。ラウンドごとに1回。射程9m、2体まで。"
        "達成値12、生命抵抗力で抵抗（半減）。"
        "魔法ダメージを与える（2D6、毒属性）、効果を残す（3ラウンド）。"
        "効果が続く間：回避力 -1（条件：射撃以外）。",
    ]


def test_a_template_is_told_with_its_numbers_worked_out():
    assert sentences(template="sweep", **{"with": {"targets": 3, "damage": -3}}) == [
        "Declared on: melee. Most targets +2, damage -3.",
        "宣言できる行動：近接。対象数 +2、ダメージ -3。",
    ]


@pytest.mark.parametrize("ruleset", WITH_ABILITIES, ids=lambda each: each.id)
@pytest.mark.parametrize("language", Language)
def test_no_template_or_starter_entry_is_told_with_a_word_of_its_data(ruleset, language):
    told = descriptions(ruleset, filled_templates(ruleset), language).entries
    inert = {each.id for each in ruleset.starter.items if not (each.effects or each.modifiers)}
    assert {each.id for each in told if each.section != "conditions" and not each.summary} <= inert
    assert [each.summary for each in told if re.search(r"[{}$_]|None", each.summary)] == []
