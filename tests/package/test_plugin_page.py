"""A ruleset from another package is played on the page, which knows nothing of it."""

from tests.api.web.conftest import visit  # noqa: F401
from tests.api.web.screen import PHONE, link
from tests.package.test_plugin import SHEETS
from tests.support.client import Table


def test_a_player_wins_a_brawl_on_a_phone(installed, start_server, visit):  # noqa: F811
    table = Table(start_server())
    seat = table.seat()
    fight = table.fight("brawl", [SHEETS[0] | {"seat": seat.id}, SHEETS[1]])
    fight.do("StartFight")
    gm, player = visit(link(table.gm, fight)), visit(link(seat, fight), locale="ja", **PHONE)
    player.reaches(2)
    gm.reaches(2)
    player.act("Punch")
    player.shot("brawl-player")
    player.press("決定")
    gm.sees("Ann punches Ogre")
    gm.shot("brawl-gm")
    assert fight.read()["winner"] == "friendly"
