"""The wheel has one import name, so it can stand beside an app that has a `domain` or an `api` of its own."""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parents[2]
FOLDERS = ("api", "domain", "infra", "services")
IMPORT_APP = (
    "import api, domain, infra, services; print({api.OWNER, domain.OWNER, infra.OWNER, services.OWNER})"
)
PLAY = """
import json, pathlib, sys, ransen
from ransen.domain.rulesets import RULESETS
fight = ransen.Fight(json.loads(RULESETS["elona"].demo.creation))
print(fight.view()["status"], pathlib.Path(ransen.__file__).is_relative_to(sys.prefix))
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


def app_wheel(folder):
    wheel = folder / "app-1-py3-none-any.whl"
    with ZipFile(wheel, "w") as archive:
        for name in FOLDERS:
            archive.writestr(f"{name}/__init__.py", "OWNER = 'app'")
        archive.writestr("app-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: app\nVersion: 1\n")
        archive.writestr("app-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        names = [*archive.namelist(), "app-1.dist-info/RECORD"]
        archive.writestr("app-1.dist-info/RECORD", "".join(f"{name},,\n" for name in names))
    return wheel


@pytest.mark.skipif(shutil.which("uv") is None, reason="needs uv")
def test_installing_or_removing_either_harms_neither(tmp_path):
    run("uv", "build", "--wheel", "--out-dir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("ransen-*.whl")
    with ZipFile(wheel) as archive:
        assert {name.split("/")[0] for name in archive.namelist() if ".dist-info/" not in name} == {"ransen"}
        assert "ransen/py.typed" in archive.namelist()
        assert not [name for name in archive.namelist() if "clients/python" in name]
        # The extra must never ask a registry for the client, where a stranger could take its name.
        (metadata,) = (name for name in archive.namelist() if name.endswith("/METADATA"))
        assert "Requires-Dist: ransen-client @ file:" in archive.read(metadata).decode()

    run("uv", "venv", "--no-project", "--python", sys.executable, tmp_path / "env")
    python, app = tmp_path / "env/bin/python", app_wheel(tmp_path)
    # The library needs msgspec and nothing else, so that alone is lent from the tests' environment.
    site = Path(run(python, "-c", "import sysconfig; print(sysconfig.get_path('purelib'))"))
    (site / "msgspec").symlink_to(Path(sysconfig.get_path("purelib"), "msgspec"))

    def pip(verb, *arguments):
        run("uv", "pip", verb, "--python", python, *arguments)

    def works(code):
        return run(python, "-c", code, cwd=tmp_path)

    pip("install", app)
    pip("install", "--no-deps", wheel)
    assert (works(IMPORT_APP), works(PLAY)) == ("{'app'}", "setup True")
    pip("uninstall", "ransen")
    assert works(IMPORT_APP) == "{'app'}"
    pip("install", "--no-deps", wheel)
    pip("uninstall", "app")
    assert works(PLAY) == "setup True"
