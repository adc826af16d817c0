"""Completes the settings with embedded servers, which one process at a time runs on a data folder."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import filelock
import msgspec
from msgspec.structs import replace

from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.postgres import CLUSTER, embedded_postgres
from ransen.infra.embedded.process import EmbeddedError
from ransen.infra.embedded.redis import embedded_redis
from ransen.infra.settings import Settings

URLS_FILE = "servers.json"
SPARE_CONNECTIONS = 50


class FolderInUse(EmbeddedError):
    """Another process runs this data folder's servers."""


class Urls(msgspec.Struct, frozen=True):
    database_url: str = ""
    redis_url: str | None = None


@contextmanager
def running_servers(settings: Settings, undo_on_failure: bool = False) -> Iterator[Settings]:
    """Start whichever of Postgres and Redis the settings give no URL for.

    With `undo_on_failure`, a database that is created here is deleted again if the caller fails.
    """
    if settings.database_url and settings.redis_url:
        yield settings
        return
    folder = DataFolder(settings.data_dir)
    with _locked(folder), ExitStack() as stack:
        if undo_on_failure and not (folder.path / CLUSTER).exists():
            stack.enter_context(_deleted_on_failure(folder.path / CLUSTER))
        urls = Urls()
        if not settings.redis_url:
            urls = replace(urls, redis_url=stack.enter_context(embedded_redis(folder)))
        if not settings.database_url:
            connections = settings.workers * settings.database_pool_size + SPARE_CONNECTIONS
            urls = replace(urls, database_url=stack.enter_context(embedded_postgres(folder, connections)))
        folder.write_private(folder.path / URLS_FILE, msgspec.json.encode(urls))
        yield _with_urls(settings, urls)


@contextmanager
def servers_for_command(settings: Settings, create: bool = False) -> Iterator[Settings]:
    """Use the database in the settings, or else a running server's, or else start the embedded one."""
    with ExitStack() as stack:
        if not settings.database_url:
            folder = DataFolder(settings.data_dir)
            if not create and not (folder.path / CLUSTER).exists():
                raise EmbeddedError(
                    f"{folder.path} holds no database. Give the server's --data-dir or RANSEN_DATABASE_URL."
                )
            try:
                settings = stack.enter_context(running_servers(settings, undo_on_failure=create))
            except FolderInUse:
                settings = _with_urls(settings, _running_urls(folder))
        yield settings


@contextmanager
def _deleted_on_failure(cluster: Path) -> Iterator[None]:
    try:
        yield
    except BaseException:
        shutil.rmtree(cluster, ignore_errors=True)
        raise


def _with_urls(settings: Settings, urls: Urls) -> Settings:
    database_url = settings.database_url or urls.database_url
    return replace(settings, database_url=database_url, redis_url=settings.redis_url or urls.redis_url)


def _running_urls(folder: DataFolder) -> Urls:
    file = folder.path / URLS_FILE
    if not file.exists():
        raise EmbeddedError(f"The server on {folder.path} is still starting. Try again in a moment.")
    urls = msgspec.json.decode(file.read_bytes(), type=Urls)
    if not urls.database_url:
        raise EmbeddedError(f"The server on {folder.path} was given its database. Set RANSEN_DATABASE_URL.")
    return urls


@contextmanager
def _locked(folder: DataFolder) -> Iterator[None]:
    folder.create()
    lock = filelock.FileLock(folder.path / "lock", mode=0o600)
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        raise FolderInUse(
            f"Another Ransen is using {folder.path}. Stop it, or choose another --data-dir."
        ) from None
    try:
        (folder.path / URLS_FILE).unlink(missing_ok=True)
        yield
    finally:
        lock.release()
