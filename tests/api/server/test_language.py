"""Problems and names follow the reader's language, and tell no secret."""

import re
import sys

import pytest

from ransen.api.server.http.language import preferred_language
from ransen.api.server.routes import ROUTES
from ransen.domain.kernel.base.wording import Reason
from tests.support.client import Fight, Table, ok
from tests.support.sample_fights import duel

JAPANESE = re.compile("[ぁ-んァ-ヶ一-龠]")
CONDITIONS = [
    {"id": "hex", "name": "Hexed", "name_ja": "呪縛"},
    {"id": "doom", "name": "Doomed", "name_ja": "破滅"},
]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("*", "en"),
        ("ja", "ja"),
        ("JA-jp", "ja"),
        ("ja-JP,ja;q=0.9,en-US;q=0.8,en;q=0.7", "ja"),
        ("en-GB, ja", "en"),
        ("en;q=0.5, fr, ja ; q=0.6", "ja"),
        ("ja;q=0", "en"),
        ("ja;q=high, jam", "en"),
    ],
)
def test_the_language_with_the_highest_weight_is_chosen(header, language):
    assert preferred_language(header) == language


def test_every_refusal_and_failure_of_ours_has_japanese():
    assert ROUTES  # Importing them imports all that can refuse a request.
    modules = [module for name, module in sys.modules.items() if name.startswith("ransen.")]
    ours = [value for module in modules for value in vars(module).values() if isinstance(value, Reason)]
    assert len(ours) > 200
    assert [reason.words.en for reason in ours if not JAPANESE.search(reason.words.ja)] == []


@pytest.fixture(scope="module")
def hexed(server):
    table = Table(server)
    player, creation = table.seat(), duel("elona")
    ok(table.gm.put(f"{table.path}/content/elona", {"conditions": CONDITIONS}))
    friend, foe = creation["combatants"]
    friend |= {"seat": player.id, "conditions": ["hex"]}
    foe |= {"name": "Strange shape"}
    lurker = foe | {"id": "lurker", "position": [0, 5], "hidden": True, "conditions": ["doom"]}
    creation["combatants"].append(lurker)
    fight = Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)
    return table.gm, player, fight, foe["id"]


def test_a_refusal_names_the_combatant_in_the_language_asked_for(hexed):
    _, player, fight, foe = hexed
    command = {"type": "EndTurn", "actor": foe}
    english = player.post(f"{fight.path}/commands", command)
    japanese = player.post(f"{fight.path}/commands", command, headers={"Accept-Language": "ja-JP,en;q=0.8"})
    assert english.json()["detail"].startswith("Your seat does not command Strange shape.")
    assert japanese.json()["detail"].startswith("Strange shapeはこの席の担当ではありません。")
    assert (english.headers["content-language"], japanese.headers["content-language"]) == ("en", "ja")
    assert english.json()["params"] == japanese.json()["params"] == {"actor": foe}


def test_a_player_is_told_the_names_of_only_the_content_in_their_view(hexed):
    gm, player, fight, _ = hexed
    assert ok(gm.get(f"{fight.path}/names?lang=ja"))["names"].items() >= {("hex", "呪縛"), ("doom", "破滅")}
    names = ok(player.get(f"{fight.path}/names?lang=ja"))["names"]
    assert names["hex"] == "呪縛" and "doom" not in names


def test_a_mistyped_field_is_explained_in_japanese(hexed):
    gm, _, fight, foe = hexed
    command = {"type": "EndTurn", "actr": foe}
    problem = gm.post(f"{fight.path}/commands", command, headers={"Accept-Language": "ja"}).json()
    assert (
        problem["detail"] == "入力内容に誤りがあります：`actr` という項目はありません。`actor` のことですか？"
    )
    assert problem["params"] == {"meant": "actor"}
