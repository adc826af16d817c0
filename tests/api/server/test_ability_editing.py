"""The routes behind the editor of abilities, and the descriptions that players read."""

import pytest

from tests.api.web.screen import DUELS
from tests.support.client import ok

HEAVY = {"id": "heavy", "name": "Heavy", "template": "power_attack", "with": {"damage": 4, "evasion": -2}}
BOLT = {"id": "bolt", "range_m": 9, "cost_mp": 3, "effects": [{"type": "damage", "formula": "2D6"}]}


def post(table, part, *abilities, **params):
    path = f"/v1/tables/{table.id}/abilities/sword-world/{part}"
    return table.gm.post(path, {"abilities": abilities}, params=params)


def test_an_entry_is_read_back_in_both_languages_and_is_not_stored(table):
    [read] = ok(post(table, "readback", HEAVY))["entries"]
    assert read["summary"] == "Declared on: melee. Damage +4. Evasion -2 (until the user's next turn)."
    assert read["summary_ja"] == "宣言できる行動：近接。ダメージ +4。回避力 -2（使用者の次の手番まで）。"
    assert read["entry"]["modifiers"] == [{"stat": "damage", "value": 4}]
    assert ok(table.gm.get(f"/v1/tables/{table.id}/content/sword-world")) == {}


@pytest.mark.parametrize("part", ["readback", "trial"])
def test_a_bad_entry_is_refused_with_its_path(table, part):
    problem = post(table, part, BOLT | {"effects": [{"type": "damage", "formula": "{levle}d6"}]}).json()
    assert problem["code"] == "bad_ability"
    assert problem["params"]["path"] == "content.abilities['bolt'].effects[0].formula"


def test_a_trial_gives_the_odds_of_a_use(table):
    [outcome] = ok(post(table, "trial", BOLT))["outcomes"]
    assert (outcome["situation"], outcome["figures"]["cost_mp"]) == ("use", 3)
    assert outcome["figures"]["odds"]["expected_damage"] == pytest.approx(7)


def test_a_trial_compares_a_feat_with_the_plain_attack_of_sheets_from_the_library(table):
    library = f"/v1/tables/{table.id}/library"
    user, dummy = (
        ok(table.gm.post(library, {"ruleset": "sword-world", "sheet": each})) for each in DUELS["sword-world"]
    )
    trial = ok(post(table, "trial", HEAVY, user=user["id"], dummy=dummy["id"]))
    [outcome] = trial["outcomes"]
    assert (trial["user"], trial["dummy"], outcome["situation"]) == ("Hero", "Imp", "attack")
    odds, without = outcome["figures"]["odds"], outcome["without"]["odds"]
    assert odds["expected_damage"] - without["expected_damage"] == pytest.approx(4 * odds["hit"])


def test_a_player_reads_only_what_the_sheets_that_they_know_use(table):
    ok(table.gm.put(f"/v1/tables/{table.id}/content/sword-world", {"abilities": [HEAVY, BOLT]}))
    seat, (hero, imp) = table.seat(), DUELS["sword-world"]
    fight = table.fight("sword-world", [hero | {"abilities": ["heavy"]}, imp | {"abilities": ["bolt"]}])

    def abilities(reader):
        entries = fight.read("/descriptions", reader)["entries"]
        return [each["id"] for each in entries if each["id"] in ("heavy", "bolt")]

    assert (abilities(seat), abilities(table.gm)) == (["heavy"], ["heavy", "bolt"])
