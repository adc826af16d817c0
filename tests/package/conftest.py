import shutil
import subprocess
import sys
from pathlib import Path

import pytest

BRAWL = Path(__file__).parent / "brawl"


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    if shutil.which("uv") is None:
        pytest.skip("needs uv")
    folder = tmp_path_factory.mktemp("site")
    install = ["uv", "pip", "install", "-q", "--python", sys.executable, "--target", folder, BRAWL]
    subprocess.run(install, check=True)
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    """The Brawl ruleset, for the processes that the test starts."""
    monkeypatch.setenv("PYTHONPATH", str(site))
