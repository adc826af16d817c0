"""A backup of a database that uses TLS is never sent in the clear."""

import os

import pytest
import trustme

from ransen.infra.embedded import binaries, postgres
from ransen.infra.embedded.folder import DataFolder
from ransen.infra.maintenance.backup import back_up
from ransen.infra.maintenance.connection import MaintenanceError
from tests.support.server import free_port


@pytest.fixture(scope="module")
def tls_postgres(tmp_path_factory):
    """A Postgres on loopback that offers TLS but does not insist on it: its URL, and its log."""
    if not binaries.client_programs("postgres", include_bundled=False):
        pytest.skip("needs an installed Postgres, since the bundled one has no TLS")
    folder, port = DataFolder(tmp_path_factory.mktemp("tls")), free_port()
    with postgres.embedded_postgres(folder):
        cluster = folder.path / postgres.CLUSTER
    pem = cluster / "server.pem"
    trustme.CA().issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(pem)
    pem.chmod(0o600)
    os.chown(pem, cluster.stat().st_uid, cluster.stat().st_gid)
    (cluster / "pg_hba.conf").write_text("host all all 127.0.0.1/32 trust\n")
    url = f"postgresql://ransen@127.0.0.1:{port}/ransen"
    options = {"listen_addresses": "127.0.0.1", "port": str(port), "unix_socket_directories": ""}
    options |= {"ssl": "on", "ssl_cert_file": pem.name, "ssl_key_file": pem.name, "log_connections": "on"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(postgres, "_endpoint", lambda *_: (url, options))
        with postgres.embedded_postgres(folder):
            patch.undo()
            yield url, folder.path / "postgres.log"


def test_pg_dump_uses_tls_and_takes_the_urls_parameters(tls_postgres, tmp_path):
    url, log = tls_postgres
    back_up(
        f"{url}?connect_timeout=5&keepalives_idle=30&sslpassword=x&statement_timeout=9000", tmp_path / "b"
    )
    (line,) = [line for line in log.read_text().splitlines() if "application_name=pg_dump" in line]
    assert "SSL enabled" in line


def test_the_bundled_pg_dump_is_used_only_where_the_server_uses_no_tls(tls_postgres, tmp_path, monkeypatch):
    url, _ = tls_postgres
    monkeypatch.setattr(binaries, "POSTGRES_FOLDERS", ())
    monkeypatch.setenv("PATH", "")
    with pytest.raises(MaintenanceError, match="uses TLS, which the bundled pg_dump lacks"):
        back_up(url, tmp_path / "backup")
    assert list(tmp_path.iterdir()) == []
    back_up(f"{url}?sslmode=disable", tmp_path / "backup")
    assert (tmp_path / "backup").read_bytes().startswith(b"PGDMP")
