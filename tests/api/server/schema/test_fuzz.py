"""schemathesis against a real server. RANSEN_FUZZ_EXAMPLES=200 makes a long run of it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ransen.domain.rulesets import RULESETS
from tests.support.client import Table
from tests.support.sample_fights import sample_fight, start

EXAMPLES = int(os.environ.get("RANSEN_FUZZ_EXAMPLES", 0))
CHECKS = [
    "not_a_server_error",
    *(
        f"{part}_conformance"
        for part in ("status_code", "content_type", "response_headers", "response_schema")
    ),
]
LEFT_OUT = [
    *("stream_commits", "stream_fights"),  # They never end.
    "create_webhook",  # The server would look up and call whatever host the fuzzer invents.
]


@pytest.mark.timeout(900 + 20 * EXAMPLES)
@pytest.mark.parametrize("ruleset", list(RULESETS) if EXAMPLES else list(RULESETS)[:1])
def test_a_fuzzer_finds_no_server_error_and_no_answer_off_the_schema(server, ruleset, tmp_path):
    table = Table(server)
    fight = sample_fight(table, ruleset)
    start(fight, ruleset)
    known = {"table": table.id, "fight": fight.id, "ruleset": ruleset, "seat": table.seat().id, "version": 2}
    settings = "\n".join(f'"path.{name}" = {json.dumps(value)}' for name, value in known.items())
    (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{settings}\n")
    is_thorough = EXAMPLES and ruleset == next(iter(RULESETS))  # The slow phase is the same for each.
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {table.gm.token}", "--checks", ",".join(CHECKS)),
        *("--phases", "examples,coverage,fuzzing" if is_thorough else "examples,fuzzing"),
        *("--max-examples", str(EXAMPLES or 3), "--seed", "1", "--generation-database", "none"),
        *("--suppress-health-check", "all", "--no-shrink", "--max-redirects", "0"),
        *(f"--exclude-operation-id={name}" for name in LEFT_OUT),
    ]
    run = subprocess.run(
        command, cwd=tmp_path, capture_output=True, text=True, env=os.environ | {"NO_PROXY": "*"}
    )
    for simulation in fight.read("/simulations")["simulations"]:  # They would run on beside later tests.
        table.gm.delete(f"{fight.path}/simulations/{simulation['id']}")
    print(run.stdout)
    assert run.returncode == 0, run.stderr
