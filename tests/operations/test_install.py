"""The package as a user installs it, on a machine that has neither Postgres nor Redis."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from ransen.api.server.static_files import site
from tests.support.client import Table, ok
from tests.support.fights import ROLL, duel
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
# An ordinary user may not be able to reach the Python that runs the tests.
SYSTEM_PYTHON = "/usr/bin/python3"
# Mounts in a private namespace hide the installed Postgres from the server alone, and keep its cache apart.
HIDE = "for each in /usr/lib/postgresql /var/cache; do [ ! -d $each ] || mount -t tmpfs none $each; done"
BARE_MACHINE = ["unshare", "--mount", "sh", "-ec", f'{HIDE}; exec "$@"', "sh"]
AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"]


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr


@pytest.fixture(params=["wheel", "git"])
def installed(request):
    """A folder that holds an environment with the package."""
    if (
        not all(map(shutil.which, ["uv", "unshare", "setpriv", SYSTEM_PYTHON]))
        or not (ROOT / ".git").exists()
    ):
        pytest.skip("needs a git clone, uv, util-linux and the system's Python")
    if subprocess.run([*BARE_MACHINE, *AS_NOBODY, "true"], capture_output=True).returncode:
        pytest.skip("needs root, to hide the installed Postgres and to act as another user")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source = f"git+{ROOT.as_uri()}"
        if request.param == "wheel":
            run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
            source = next(folder.glob("*.whl"))
        run("uv", "venv", "--no-project", "--python", SYSTEM_PYTHON, folder / "env")
        run("uv", "pip", "install", "--python", folder / "env", source)
        yield folder


def test_an_installed_copy_serves_as_root_and_as_an_ordinary_user(installed):
    for name, user, mode in (("root", [], 0o700), ("nobody", AS_NOBODY, 0o755)):
        installed.chmod(mode)  # Root's own folders are closed to the account that runs Postgres.
        home = installed / name
        home.mkdir(mode=0o700)
        shutil.chown(home, name)
        program = [*BARE_MACHINE, *user, "env", "PATH=", f"HOME={home}", "XDG_DATA_HOME="]
        with Server(home, program=[*program, installed / "env/bin/ransen"], data_dir=None) as server:
            assert (home / ".local/share/ransen/postgres/PG_VERSION").read_text() == "18\n"
            assert "redis-cli -s" in server.output
            fight = duel(Table(server))
            with fight.stream(after=1) as messages:
                assert ok(fight.send(ROLL)) == next(messages)
            assert server.http.get("/").content == site().files["/"].content
            assert server.http.get("/web/main.js").text == (ROOT / "api/web/main.js").read_text()
            assert server.stop() == 0
