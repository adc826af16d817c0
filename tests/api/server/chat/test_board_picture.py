"""The board as a PNG."""

import os
from io import BytesIO
from pathlib import Path

from PIL import Image

from ransen.domain.kernel.base.glossary import Language
from ransen.domain.kernel.engine.names import FightNames
from ransen.domain.kernel.views.projections import view
from ransen.services.chat.board_picture import BoardPicture, labels_of
from ransen.services.chat.lettering import Lettering
from ransen.testing import GM
from tests.api.web.screen import DUELS
from tests.domain.chat.typing_in import read
from tests.domain.sword_world.board import set_up
from tests.support.sample_fights import sample_fight, start

HERO, IMP = DUELS["sword-world"]


def picture(fight, seat, **params):
    response = seat.get(f"{fight.path}/board.png", **params)
    assert response.headers["content-type"] == "image/png"
    return response.content


def test_a_players_picture_is_the_same_whatever_is_hidden_or_concealed(table):
    player, large = table.seat(), {"map": {"width": 256, "height": 256}}
    lurker = IMP | {"id": "lurker", "position": [200, 200], "hidden": True}
    plain = table.fight("sword-world", [HERO, IMP], **large)
    secretive = table.fight("sword-world", [HERO, lurker, IMP | {"hp": 77}], **large)
    assert picture(plain, player) == picture(secretive, player)
    assert picture(plain, table.gm) != picture(secretive, table.gm)
    assert Image.open(BytesIO(picture(plain, player))).width < 1000


def test_it_is_drawn_at_any_version(table):
    fight = sample_fight(table, "sword-world")
    first = picture(fight, table.gm, lang="ja")
    start(fight, "sword-world")
    now = picture(fight, table.gm, lang="ja")
    assert picture(fight, table.gm, lang="ja", at=1) == first != now
    if folder := os.environ.get("RANSEN_SCREENSHOTS"):
        Path(folder, "board.png").write_bytes(now)


def test_without_a_japanese_font_an_id_stands_for_the_name():
    def drawn(name):
        given = set_up("A b", A={"name": name})
        seen = view(given.ruleset, "", given.fight, for_gm=True)
        return BoardPicture(seen, FightNames(given.ruleset), Language.JA, Lettering(None)).png()

    assert drawn("ガント") == drawn("A") != drawn("Gant")


def test_a_tokens_label_can_be_typed_as_its_name():
    names = ["Gant", "Goblin cutter", "Goblin archer", "Imp 1", "Imp 2", "ミラ", "ミミック"]
    labels = labels_of(names)
    assert labels == ["Ga", "cut", "arc", "I1", "I2", "ミラ", "ミミ"]
    given = set_up("A b c d e f g", **{id: {"name": name} for id, name in zip("Abcdefg", names, strict=True)})
    assert "".join(read(given, f"hp {each} 1", GM)["combatant"] for each in labels) == "Abcdefg"
