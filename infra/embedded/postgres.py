"""A private, durable Postgres under the data folder."""

import asyncio
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import asyncpg

from ransen.infra.embedded.binaries import find_postgres
from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.process import Account, EmbeddedError, Program, clean_environment, running

NAME = "ransen"
CLUSTER = "postgres"
FAST_SHUTDOWN = signal.SIGINT
# On Windows, Postgres refuses an administrator's rights, and only pg_ctl can drop them.
THROUGH_PG_CTL = sys.platform == "win32"
PG_CTL_SUPERVISOR = Path(__file__).with_name("pg_ctl_supervisor.py")
# A failed statement's text and detail can quote a stored seed.
OPTIONS = {"fsync": "on", "log_checkpoints": "off", "log_error_verbosity": "terse"}


@contextmanager
def embedded_postgres(folder: DataFolder, connections: int = 100) -> Iterator[str]:
    """Run Postgres, and give the URL of its database."""
    cluster = folder.path / CLUSTER
    account = _account(cluster)
    if not cluster.exists():
        _create_cluster(folder, cluster, account)
    binaries = postgres_binaries(folder)
    with folder.short_path() as short, _opened_to(account, short / cluster.name) as (account, reachable):
        url, listening = _endpoint(folder, short / cluster.name, reachable)
        options = OPTIONS | listening | {"max_connections": str(connections)}
        flags = [f"--{name}={value}" for name, value in options.items()]
        arguments = _command(binaries, reachable, flags)
        stop_signal = None if THROUGH_PG_CTL else FAST_SHUTDOWN
        program = Program("Postgres", arguments, folder.path / "postgres.log", stop_signal, account)
        with running(program, is_ready=lambda: asyncio.run(_has_database(url))):
            yield url


def _command(binaries: Path, cluster: Path, flags: list[str]) -> list[str | Path]:
    if not THROUGH_PG_CTL:
        return [binaries / "postgres", "-D", cluster, *flags]
    # pg_ctl passes these through the system's shell.
    options = shlex.join(flags) if os.name == "posix" else subprocess.list2cmdline(flags)
    return [sys.executable, "-I", PG_CTL_SUPERVISOR, binaries / "pg_ctl", cluster, options]


def postgres_binaries(folder: DataFolder) -> Path:
    """The programs that match the folder's data, whatever has been installed since it was made."""
    stamp = folder.path / CLUSTER / "PG_VERSION"
    return find_postgres(_account(stamp.parent), int(stamp.read_text()) if stamp.exists() else None)


def _account(cluster: Path) -> Account:
    """Postgres refuses to run as root, so under root it runs as an unprivileged user."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return Account()
    if sys.platform != "linux":
        raise EmbeddedError("Postgres refuses to run as root. Start Ransen as an ordinary user.")
    import pwd

    if cluster.exists() and (status := cluster.stat()).st_uid != 0:
        return Account(status.st_uid, status.st_gid)
    users = {user.pw_name: user for user in pwd.getpwall()}
    user = users.get("postgres") or pwd.getpwnam("nobody")
    return Account(user.pw_uid, user.pw_gid)


@contextmanager
def _opened_to(account: Account, cluster: Path) -> Iterator[tuple[Account, Path]]:
    """Gives the unprivileged user the cluster as an open descriptor, so parent folders can stay private."""
    if account.uid is None or account.gid is None:
        yield account, cluster
        return
    if cluster.stat().st_uid == 0:
        for path in (*cluster.rglob("*"), cluster.resolve()):
            os.chown(path, account.uid, account.gid, follow_symlinks=False)
    descriptor = os.open(cluster, os.O_RDONLY)
    try:
        yield replace(account, folders=(descriptor,)), Path(f"/proc/self/fd/{descriptor}")
    finally:
        os.close(descriptor)


def _create_cluster(folder: DataFolder, cluster: Path, account: Account) -> None:
    """Runs initdb in a staging folder, so that an interrupted first start leaves no partial cluster."""
    staged = cluster.with_suffix(".new")
    shutil.rmtree(staged, ignore_errors=True)
    staged.mkdir(mode=0o700)
    command = [str(postgres_binaries(folder) / "initdb"), "-E", "UTF8", "--locale=C", "-U", NAME]
    if os.name == "posix":
        command += ["--auth-local=trust", "--auth-host=reject"]
    else:
        folder.secret(_password_file(folder))
        command += ["--auth=scram-sha-256", f"--pwfile={_password_file(folder)}"]
    with _opened_to(account, staged) as (account, reachable):
        options = {"env": clean_environment(), **account.popen_options()}
        result = subprocess.run([*command, str(reachable)], capture_output=True, text=True, **options)
    if result.returncode:
        raise EmbeddedError(f"Postgres could not set up {cluster}:\n{result.stderr.strip()}")
    staged.rename(cluster)


def _endpoint(folder: DataFolder, cluster: Path, reachable: Path) -> tuple[str, dict[str, str]]:
    """A socket inside the private cluster folder; on Windows, a loopback port and a password."""
    if os.name == "posix":
        listening = {"listen_addresses": "", "port": "5432", "unix_socket_directories": str(reachable)}
        return f"postgresql://{NAME}@/{NAME}?host={quote(str(cluster))}&port=5432", listening
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"postgresql://{NAME}:{folder.secret(_password_file(folder))}@127.0.0.1:{port}/{NAME}"
    return url, {"listen_addresses": "127.0.0.1", "port": str(port)}


def _password_file(folder: DataFolder) -> Path:
    return folder.path / "postgres-password"


async def _has_database(url: str) -> bool:
    """Whether Postgres answers yet. The first time that it does, the database is made."""
    try:
        connection = await asyncpg.connect(url, database="postgres", timeout=2)
    except (OSError, asyncpg.CannotConnectNowError, asyncpg.PostgresConnectionError):
        return False
    try:
        if not await connection.fetchval("SELECT 1 FROM pg_database WHERE datname = $1", NAME):
            await connection.execute(f"CREATE DATABASE {NAME}")
    finally:
        await connection.close()
    return True
