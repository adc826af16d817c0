"""The README's walk through a fight, run as it is written."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import environment

ROOT = Path(__file__).parents[2]
BETWEEN_BLOCKS = "--- next block ---"


def blocks_of(heading):
    """Each `sh` block of a section, with the lines of output that the block after it promises."""
    section = (ROOT / "README.md").read_text().partition(f"\n{heading}\n")[2].partition("\n## ")[0]
    blocks = []
    for language, text in re.findall(r"^```(\w*)\n(.*?)^```", section, re.MULTILINE | re.DOTALL):
        if language == "sh":
            blocks.append((text, []))
        elif language in ("json", "text") and blocks:
            blocks[-1][1].extend(text.splitlines())
    return blocks


@pytest.mark.skipif(not all(map(shutil.which, ["bash", "curl", "jq"])), reason="needs bash, curl and jq")
def test_the_first_fight_runs_and_prints_what_the_readme_shows(server):
    blocks = blocks_of("## A first fight")
    assert blocks
    script = f"echo; echo '{BETWEEN_BLOCKS}'\n".join(commands for commands, _ in blocks)
    variables = environment(**server.settings, url=server.url) | {"no_proxy": "127.0.0.1"}
    result = subprocess.run(
        [shutil.which("bash"), "-euo", "pipefail", "-c", script],
        cwd=ROOT,
        env=variables,
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    for (_, promised), printed in zip(blocks, result.stdout.split(BETWEEN_BLOCKS), strict=True):
        assert [line for line in promised if line.strip() not in printed] == [], printed
