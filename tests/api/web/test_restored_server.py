"""A page that stays open while its server is restored from a backup."""

from tests.api.web.screen import duel, link
from tests.support.backends import fresh_database
from tests.support.client import Table, ok
from tests.support.fights import ROLL
from tests.support.server import ransen


def test_an_open_page_is_told_that_the_history_changed(start_server, postgres_url, visit, tmp_path):
    server = start_server()
    table = Table(server)
    seat = table.seat()
    fight = duel(table, "elona", seat)
    assert ransen("backup", tmp_path / "backup", database_url=server.database_url).returncode == 0
    screens = [visit(link(each, fight)) for each in (table.gm, seat)]
    lost = ok(fight.send(ROLL))["version"]
    for screen in screens:
        screen.reaches(lost)

    with fresh_database(postgres_url) as url:
        assert ransen("restore", tmp_path / "backup", "--keep-tokens", database_url=url).returncode == 0
        server.settings["database_url"] = url
        server.restart()
        ok(fight.send(ROLL))
        for screen in screens:
            screen.sees("restore from a backup")
        server.stop()
