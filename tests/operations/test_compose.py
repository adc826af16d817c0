"""The compose file, checked without a Docker engine."""

import subprocess
import sys
from pathlib import Path

import yaml

from ransen.infra.settings import Settings

FILE = Path(__file__).parents[2] / "docker-compose.yml"
SERVICES = yaml.safe_load(FILE.read_text())["services"]


def test_it_follows_the_compose_specification():
    check = [sys.executable, "-m", "check_jsonschema", "--builtin-schema", "vendor.compose-spec", FILE]
    assert subprocess.run(check).returncode == 0


def test_only_the_server_is_published_and_everything_has_a_health_check():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["ransen"]
    assert all("healthcheck" in service for service in SERVICES.values())


def test_no_secret_has_a_default():
    for secret in ("POSTGRES_PASSWORD", "REDIS_PASSWORD", "RANSEN_ADMIN_TOKEN"):
        assert FILE.read_text().count("${" + secret) == FILE.read_text().count("${" + secret + ":?") > 0


def test_it_sets_only_settings_that_exist():
    known = {f"RANSEN_{name.upper()}" for name in Settings.__struct_fields__}
    assert set(SERVICES["ransen"]["environment"]) <= known
