"""Freezes a backup made by the running release: `python -m tests.services.audit.freeze_backup`.

For each ruleset it holds content, library sheets, and a fight that waits at a prompt.
"""

import json
import sys
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from ransen.domain.rulesets import RULESETS
from tests.services.audit.frozen_logs import FROZEN
from tests.support.client import Fight, Table, ok
from tests.support.sample_fights import play_on
from tests.support.server import Server, ransen


def stock(table, player, ruleset):
    """What the table then shows of the ruleset."""
    content = f"{table.path}/content"
    starter = ok(table.gm.get(f"{content}/{ruleset.id}", starter=True))
    own = {
        name: [each | {"id": f"own-{each['id']}"} for each in entries] for name, entries in starter.items()
    }
    ok(table.gm.put(f"{content}/{ruleset.id}", own))
    creation = json.loads(ruleset.demo.creation)
    for sheet in creation["combatants"]:
        ok(table.gm.post(f"{table.path}/library", {"ruleset": ruleset.id, "sheet": sheet}))
        sheet.update(reactions="ask", seat=player.id if sheet["side"] == "friendly" else None)
    fight = Fight(ok(table.gm.post(f"{table.path}/fights", creation))["id"], table.gm)
    for command in ruleset.demo.opening:
        if fight.read()["prompt"] is None:
            ok(fight.send(json.loads(command)))
    while (view := fight.read())["prompt"] is None or view["version"] < 8:
        assert view["status"] == "running", "The fight ended before a prompt. Run this again."
        play_on(fight, 1)
    fight.do("RaiseDispute", player, version=2, comment="Too early")
    return {
        "content": ok(table.gm.get(f"{content}/{ruleset.id}")),
        "library": ok(table.gm.get(f"{table.path}/library", ruleset=ruleset.id))["entries"],
        "view": fight.read(),
        "commits": [each["hash"] for each in fight.commits()],
    }


def main():
    file = FROZEN / f"backup-{version('ransen')}.dump"
    if file.exists():
        sys.exit(f"{file.name} is frozen already.")
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)  # Under root, Postgres runs as another user.
        with Server(folder, rate_limit=0) as server:
            table = Table(server)
            player = table.seat()
            held = {ruleset.id: stock(table, player, ruleset) for ruleset in RULESETS.values()}
            made = ransen("backup", file, "--data-dir", server.settings["data_dir"])
            assert made.returncode == 0, made.stderr
    file.chmod(0o644)
    seats = {"table": table.id, "gm": table.gm.token, "player": player.token}
    file.with_suffix(".json").write_text(json.dumps(seats | {"rulesets": held}, ensure_ascii=False), "utf-8")
    print(f"Froze {file.name}.")


if __name__ == "__main__":
    main()
