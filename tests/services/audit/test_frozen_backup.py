"""A backup that an earlier release made restores whole, and its fights play on."""

import json

import pytest

from tests.services.audit.frozen_logs import FROZEN, missing_from
from tests.services.audit.logs import verified
from tests.support.client import Fight, Seat, ok
from tests.support.sample_fights import play_on
from tests.support.server import ransen


@pytest.mark.parametrize("backup", sorted(FROZEN.glob("*.dump")), ids=lambda backup: backup.stem)
def test_content_library_and_open_prompts_survive(backup, database_url, start_server, receiver):
    frozen = json.loads(backup.with_suffix(".json").read_text("utf-8"))
    restored = ransen("restore", backup, "--keep-tokens", "--reveal-seeds", database_url=database_url)
    assert restored.returncode == 0, restored.stderr
    server = start_server(rate_limit=0, webhook_allow_private=True)
    gm, player, table = (
        Seat(server, frozen["gm"]),
        Seat(server, frozen["player"]),
        f"/v1/tables/{frozen['table']}",
    )

    for ruleset, held in frozen["rulesets"].items():
        content = ok(gm.get(f"{table}/content/{ruleset}"))
        assert list(missing_from(content, held["content"])) == []
        assert ok(gm.put(f"{table}/content/{ruleset}", content)) == content

        library = ok(gm.get(f"{table}/library", ruleset=ruleset))["entries"]
        assert list(missing_from(library, held["library"])) == []
        kept = ok(gm.post(f"{table}/library", {"ruleset": ruleset, "sheet": library[0]["sheet"]}))
        assert kept == library[0]

        fight, version = Fight(held["view"]["id"], gm), held["view"]["version"]
        assert list(missing_from(fight.read(at=version), held["view"])) == []
        assert [each["hash"] for each in fight.commits()][:version] == held["commits"]
        assert fight.read()["prompt"]["id"] == held["view"]["prompt"]["id"]

        play_on(fight, 6)
        picks = {"picks": [{"entry": library[0]["id"]}], "fight": fight.id}
        (sheet,) = ok(gm.post(f"{table}/library/copies", picks))["combatants"]
        fight.do("Join", combatant=sheet)
        fight.do("Rewind", to_version=version, reason="Back to the backup")
        play_on(fight, 2)

        for seat in (gm, player):
            assert fight.read("/commits", seat, type="PromptOpened", proof=True)["commits"]
            assert fight.read("/log", seat, lang="ja")["entries"]
            assert fight.read("/statistics", seat)["seats"]
        export = gm.get(f"{fight.path}/export").content
        assert verified(export).rules.same >= 8
        ok(gm.request("POST", f"{table}/imports", content=export))

    # A webhook is sent the last commit that a fork copied, which here is in the old format.
    ok(gm.post(f"{table}/webhooks", {"url": receiver.url, "audience": "gm"}))
    ok(gm.post(f"{fight.path}/forks", {"at": 1}))
    assert receiver.wait_for(1)[0].data["commit"] == fight.commits()[0]
