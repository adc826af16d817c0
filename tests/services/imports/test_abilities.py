"""Feats, crafts and a monster's skills become abilities that work, or reminders that say why not."""

import json

import pytest

import ransen
from ransen.domain.sword_world.ruleset import SWORD_WORLD
from ransen.services.imports.abilities.names import key_of
from tests.services.imports.party import KNIGHT, MAGE, POWER_TABLE, SPELLS, WYRM, skills
from tests.services.imports.samples import open_questions, read, report, sheets
from tests.services.imports.ytsheets import CRAB, ytsheet

ROWS = json.loads(bytes(read(POWER_TABLE.encode()).content))


def table_with(**sections):
    own = SWORD_WORLD.codec.content(json.dumps(ROWS | sections).encode())
    return {"sword-world": SWORD_WORLD.starter.overlaid(own)}


def fight_of(*combatants):
    grid = {"width": 9, "height": 9}
    return ransen.Fight({"name": "A test", "ruleset": "sword-world", "map": grid, "combatants": combatants})


def matches(result):
    return {each.name: each.match.value for each in result.abilities}


def entry(result, name):
    return next(each for each in sheets(result)[0]["carried_abilities"] if each["name"] == name)


def skill(text):
    """The review and the entry of a monster's one skill."""
    result = read(ytsheet(CRAB, skills=skills(text)))
    [review] = result.abilities
    found = entry(result, review.name)
    return review, {key: value for key, value in found.items() if key not in ("id", "name", "text")}


@pytest.mark.parametrize("name", ["鎧貫きII", "鎧貫き２", "《鎧貫きⅱ》", "鎧貫き ＩＩ", "鎧貫き(2)"])
def test_a_rank_matches_however_it_is_spelled(name):
    assert key_of(name) == key_of("鎧貫きⅡ") != key_of("鎧貫きⅠ")


def test_a_feat_is_the_tables_then_a_templates_and_else_a_reminder():
    heavy = {
        "id": "heavy",
        "name": "全力攻撃 I",
        "template": "power_attack",
        "with": {"damage": 5, "evasion": -1},
    }
    result = read(ytsheet(KNIGHT, combatFeatsAuto="追加攻撃"), contents=table_with(abilities=[heavy]))
    assert matches(result) == {
        "全力攻撃Ⅰ": "table",
        "かばうⅠ": "waiting",
        "頑強": "understood",
        "追加攻撃": "template",
        "キャッツアイ": "waiting",
        "暗視": "reminder",
        "剣の加護／炎身": "reminder",
    }
    assert sheets(result)[0]["abilities"][0] == "heavy"
    assert sheets(result)[0]["weapons"][0] == {
        "id": "大剣",
        "name": "大剣",
        "accuracy": 9,
        "power": 20,
        "bonus": 8,
        "tags": ["blade"],
    }


def test_a_feat_that_the_totals_include_is_not_added_again():
    tough = {"id": "頑強", "template": "toughness", "with": {"hp": 9}}
    [sheet] = sheets(read(ytsheet(KNIGHT), contents=table_with(abilities=[tough])))
    assert not any("頑強" in each for each in sheet["abilities"])


def test_numbers_are_given_whole_or_wait():
    def knight(**answers):
        return read(
            ytsheet(KNIGHT), {f"全力攻撃Ⅰ.{key}": it for key, it in answers.items()}, contents=table_with()
        )

    assert entry(knight(), "全力攻撃Ⅰ")["template"] == "by_hand"
    assert open_questions(knight(damage="5")) == ["全力攻撃Ⅰ.evasion"]
    assert open_questions(knight(damage="たくさん", evasion="0")) == ["全力攻撃Ⅰ.damage"]
    assert open_questions(knight(damage="5", evasion="2")) == ["全力攻撃Ⅰ.evasion"]
    assert entry(knight(damage="＋５", evasion="ー１"), "全力攻撃Ⅰ")["with"] == {"damage": 5, "evasion": -1}


def test_a_card_is_asked_whom_it_is_for():
    numbers = {"card": "green", "stat": "防護点", "value": "1", "rounds": "3", "range_m": "10"}
    data = ytsheet(KNIGHT, lvAlc="1", craftAlchemy1="樹皮の札", cardGreA="2", weaponNum="0")
    answers = {f"樹皮の札.{key}": value for key, value in numbers.items()}
    assert "樹皮の札.template" in open_questions(read(data, answers, contents=table_with()))
    result = read(data, answers | {"樹皮の札.template": "boon_card"}, contents=table_with())
    assert fight_of(*sheets(result)).view()["combatants"][0]["pack"][0]["item"] == "green-2"
    assert (entry(result, "樹皮の札")["template"], entry(result, "樹皮の札")["with"]["stat"]) == (
        "boon_card",
        "defense",
    )


def test_a_caster_knows_the_tables_spells_of_its_school_up_to_its_level():
    spells = json.loads(bytes(read(SPELLS.encode()).content))
    assert sheets(read(ytsheet(MAGE), contents=table_with(**spells)))[0]["spells"] == ["火の粉", "重い足"]


def test_a_monsters_skills_go_to_the_right_parts():
    result = read(ytsheet(WYRM))
    assert [(each.name, each.parts, each.match.value, each.unread) for each in result.abilities] == [
        ("再生＝３点", [], "understood", []),
        ("沼の吐息", ["胴体"], "understood", []),
        ("毒の牙", ["胴体"], "understood", []),
        ("飛翔", [], "understood", []),
    ]
    breath = entry(result, "沼の吐息")
    assert breath.pop("text").startswith("▶沼の吐息／６（１３）") and breath.pop("id")
    assert breath == {
        "name": "沼の吐息",
        "use": "major",
        "shape": "point",
        "range_m": 10,
        "radius_m": 3,
        "area_cap": 5,
        "fixed_total": 13,
        "resist": "fortitude",
        "resisted": "halved",
        "limit": {"cooldown": 1},
        "effects": [{"type": "damage", "formula": "2D6+4", "element": "poison"}],
    }
    assert entry(result, "毒の牙")["with"] == {"resist": "fortitude", "total": 12, "damage": 2, "rounds": 3}
    flying = {"tags": ["melee"], "parts_alive": ["part-2", "part-3"]}
    assert entry(result, "飛翔")["modifiers"] == [
        {"stat": stat, "value": 1, "when": flying} for stat in ("accuracy", "evasion")
    ]


@pytest.mark.parametrize(
    ("mark", "use"),
    [
        *((it, "major") for it in ("[主]", "＞", "▶\ufe0f", "〆")),
        *((it, "minor") for it in (">>", "≫△", "☆")),
    ],
)
def test_every_mark_opens_a_heading(mark, use):
    assert skill(f"{mark}突風／必中\n「2d」点の風属性魔法ダメージ")[1]["use"] == use


def test_a_heading_may_hold_several_names_and_crafts_are_the_tables():
    text = "○炎無効、○謎の光、病気無効\n●腕×2\n≫練技\n【キャッツアイ】【岩の肌】を使います。"
    result = read(ytsheet(CRAB, skills=skills(text)))
    assert matches(result) == {
        "炎無効": "understood",
        "謎の光": "reminder",
        "病気無効": "understood",
        "キャッツアイ": "waiting",
        "岩の肌": "waiting",
    }
    assert {"id": "岩の肌", "part": "part-3"} in sheets(result)[0]["abilities"]


@pytest.mark.parametrize(
    "sentence",
    [
        "HPが半分以下のとき、「2d+9」点の魔法ダメージを与えます。",
        "「2d×2+3」点の魔法ダメージを与えます。",
        "「レベル+3」点の魔法ダメージを与えます。",
        "命中力判定に-2のペナルティ修正を与えます。",
        "対象を眠らせます。",
    ],
)
def test_a_sentence_in_doubt_is_shown_and_not_guessed_at(sentence):
    review, fields = skill(f"▶眼光／6（13）／精神抵抗力／消滅\n{sentence}")
    assert (review.match.value, review.unread) == ("reminder", [sentence])
    assert ([each["type"] for each in fields["effects"]], fields["resist"]) == (["remind"], "willpower")
    assert "no range given, so by touch" in [each.en for each in review.understood]


def test_a_skill_of_a_part_that_the_monster_lacks_is_reported():
    assert "It has no part “尻尾”" in report(read(ytsheet(CRAB, skills=skills("●尻尾\n○毒無効"))))


def test_a_monsters_own_numbers_are_not_taken_from_anothers():
    other = {"id": "再生", "template": "regeneration", "with": {"hp": 99}}
    result = read(ytsheet(CRAB, skills="○再生"), contents=table_with(abilities=[other]))
    [review] = result.abilities
    assert (review.match.value, review.id != "再生") == ("waiting", True)


def test_shards_are_a_number_to_type():
    answers = {"shards": "４", "剣のかけら.hp": "3", "剣のかけら.per": "2"}
    [sheet] = sheets(read(ytsheet(WYRM), answers))
    fight = fight_of(sheet)
    assert fight.view()["combatants"][0]["max_hp"] == 50 + 4 * 3


def test_the_real_files_keep_every_feat_craft_and_skill(shared_data):
    grappler = read((shared_data / "ytsheet2/grappler.json").read_bytes(), contents=table_with())
    assert len(sheets(grappler)[0]["abilities"]) == 6 + 4 + 1
    assert [each["name"] for each in sheets(grappler)[0]["weapons"]] == ["パンチ 1H拳", "小刀 1H"]
    hound = read((shared_data / "ytsheet2/two-headed-hound.json").read_bytes())
    assert {each.name: each.parts for each in hound.abilities} == {
        "毒無効": [],
        "炎の息": ["頭部A", "頭部B"],
        "真語魔法5レベル": ["頭部A", "頭部B"],
        "全力攻撃Ⅰ": ["胴体"],
        "練技": ["胴体"],
    }


def test_a_monster_whose_core_is_all_its_heads_stands_with_one_and_falls_with_both():
    [crab] = sheets(read(ytsheet(CRAB, coreParts="腕（すべて）")))
    fight = fight_of(crab)
    states = []
    for part in ("part-2", "part-3"):
        fight.send({"type": "SetPartHp", "combatant": crab["id"], "part": part, "hp": 0, "reason": "a test"})
        states.append(fight.view()["combatants"][0]["state"] == "active")
    assert states == [True, False]


def test_a_skill_that_is_dodged_is_an_attack_with_its_own_total_and_damage():
    text = "●腕\n▶針／9（16）／回避力／消滅\n射程10mで「2d+30」点の物理ダメージを与えます。"
    [crab] = sheets(read(ytsheet(CRAB, skills=skills(text), initiative="99", reputation=None)))
    dummy = {"id": "dummy", "side": "friendly", "position": [3, 0], "hp": 99, "move_m": 3, "fixed": True}
    for evasion, hp_lost in ((8, True), (9, False)):
        fight = fight_of(crab, dummy | {"evasion": evasion})
        fight.send({"type": "StartFight"})
        fight.send(
            {
                "type": "UseAbility",
                "actor": crab["id"],
                "ability": crab["abilities"][0]["id"],
                "targets": ["dummy"],
            }
        )
        assert (fight.view()["combatants"][1]["hp"] <= 99 - 32) == hp_lost
