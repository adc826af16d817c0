"""A text may say 半減 or 短縮 of something that was not understood. The row still imports, and says so."""

import json

import pytest

from tests.services.imports.party import skills
from tests.services.imports.samples import open_questions, read, sheets
from tests.services.imports.ytsheets import CRAB, ytsheet

SLOWS = "対象は回避力判定に-1のペナルティ修正を受けます。"
HURTS = "対象に「2d+3」点の魔法ダメージを与えます。"


def spell(text, ruleset=None):
    result = read(text.encode(), None, ruleset)
    assert result.ready, open_questions(result)
    return json.loads(bytes(result.content))["spells"][0], result.abilities[0]


def sword_world_spell(resist, effect):
    return spell(f"名前,系統,消費,射程,時間,抵抗,効果\n霧,真語魔法,3,10,3ラウンド,{resist},{effect}\n")


@pytest.mark.parametrize("effect", [SLOWS, "対象を眠らせます。"])
def test_halved_with_no_damage_is_negated_and_reported(effect):
    entry, review = sword_world_spell("半減", effect)
    assert (entry["resist"], entry.get("resisted")) == ("willpower", None)
    assert "半減" in review.unread and "halved if resisted" not in [each.en for each in review.understood]
    assert entry["effects"][-1] == {"type": "remind", "to": "self"}


def test_so_it_is_in_an_elona_row():
    entry, review = spell("名前,種別,MP,射程,抵抗,状態異常\n霧,魔法,4,8,忍耐／半減,睡眠\n", "elona")
    assert "resisted" not in entry and review.unread == ["半減"]


def test_a_monsters_unread_attack_can_still_be_used_and_resisted():
    result = read(
        ytsheet(
            CRAB, skills=skills("▶泡／6（13）／生命抵抗力／半減\n「レベル+3」点の魔法ダメージを与えます。")
        )
    )
    [entry] = sheets(result)[0]["carried_abilities"]
    assert (entry["resist"], entry["fixed_total"], entry.get("resisted")) == ("fortitude", 13, None)


def test_shortened_with_nothing_lasting_still_deals_its_damage_to_one_who_resists():
    entry, _ = sword_world_spell("短縮", HURTS)
    assert entry["resisted"] == "partial" and "when" not in entry["effects"][0]
    assert entry["effects"][1] == {
        "type": "remind",
        "text": "抵抗されると短縮",
        "when": {"tags": ["resisted"]},
    }


@pytest.mark.parametrize(
    ("word", "effect", "resisted"), [("半減", HURTS, "halved"), ("短縮", SLOWS, "shortened")]
)
def test_what_can_be_halved_or_shortened_is(word, effect, resisted):
    entry, review = sword_world_spell(word, effect)
    assert (entry["resisted"], review.unread) == (resisted, [])
