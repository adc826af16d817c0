"""`ransen verify` and the JavaScript client's `verify` get the same logs, and must find the same."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from ransen.domain.rulesets import RULESETS
from ransen.services.audit.log_file import Audience, BadLog
from tests.domain.given import PLAYER
from tests.services.audit.logs import demo, edit, export, parsed, rehashed, verified

VERIFIER = Path(__file__).parents[3] / "api/clients/js/verify.js"
SCRIPT = f"""
    import {{ readFileSync }} from "node:fs";
    import {{ verify }} from "{VERIFIER.as_uri()}";
    const logs = JSON.parse(readFileSync(0, "utf8"));
    console.log(JSON.stringify(await Promise.all(logs.map((log) => verify(log)))));
"""


def played(*commands, **creation):
    """The table's export of a fight in which a player rolls 3D6 in commit 2."""
    given = demo(RULESETS["elona"], opened=False, **creation)
    dice = {"faces": [1, 2, 3]} if creation else {"entropy": "salt"}
    given.send("RollDice", PLAYER, formula="3D6", **dice)
    for command in commands:
        if command == "new seeds":
            given.key = b"a fork's key".ljust(32)
            command = {"type": "RollDice", "formula": "1D6"}
        given.send(**command)
    return parsed(export(given, Audience.TABLE))


def forged(lines, version, change):
    edit(lines[version], change)
    return parsed(rehashed(lines))


def first_roll(**changes):
    return lambda commit: commit["rolls"][0].update(changes)


def another_face(commit):
    faces = commit["rolls"][0]["faces"]
    faces[0] = faces[0] % 6 + 1


def vectors():
    """Each log, with the commit at fault or else its dice: checked, live, supplied, redone and abandoned."""
    close, redo = {"type": "CloseFight"}, {"type": "Redo", "version": 2, "reason": "Again"}
    return {
        "closed": (played(close), (3, 0, 0, 0, {})),
        "open": (played(), (0, 3, 0, 0, {})),
        "supplied": (played(dice="supplied"), (0, 0, 3, 0, {})),
        "redone": (played(redo, close), (3, 0, 0, 3, {})),
        "abandoned seed": (played("new seeds"), (0, 1, 0, 0, {3: 3})),
        "abandoned, then closed": (played("new seeds", close), (1, 0, 0, 0, {3: 3})),
        "forged die": (forged(played(close), 2, another_face), 2),
        "impossible face": (forged(played(), 2, first_roll(faces=[7, 1, 1])), 2),
        "skipped die": (forged(played(), 2, first_roll(index=1)), 2),
        "supplied, in a server's fight": (forged(played(), 2, first_roll(source="supplied")), 2),
        "kept, with no redo": (forged(played(), 2, first_roll(source="redo")), 2),
        "other entropy": (forged(played(), 2, lambda commit: commit.update(entropy="pepper")), 2),
        "closed unrevealed": (forged(played(close), 3, lambda commit: commit["events"].pop(0)), 3),
    }


def by_python(lines):
    try:
        dice = verified(rehashed(lines)).dice
    except BadLog as fault:
        return fault.version
    return dice.checked, dice.live, dice.supplied, dice.redone, dice.abandoned


def by_javascript(result):
    if result["fault"]:
        return result["fault"]["version"]
    abandoned = {each["version"]: each["dice"] for each in result.get("abandoned", [])}
    return *(result["dice"][name] for name in ("verified", "unrevealed", "supplied", "redone")), abandoned


def test_python_finds_what_each_log_holds():
    cases = vectors()
    assert {name: by_python(lines) for name, (lines, _) in cases.items()} == {
        name: expected for name, (_, expected) in cases.items()
    }


@pytest.mark.skipif(shutil.which("node") is None, reason="needs Node.js")
def test_javascript_finds_the_same():
    cases = vectors()
    logs = [[{"hash": line["hash"], "proof": line} for line in lines[1:]] for lines, _ in cases.values()]
    command = ["node", "--input-type=module", "--eval", SCRIPT]
    done = subprocess.run(
        command, input=json.dumps(logs), capture_output=True, text=True, check=True, timeout=60
    )
    found = dict(zip(cases, map(by_javascript, json.loads(done.stdout)), strict=True))
    assert found == {name: expected for name, (_, expected) in cases.items()}
