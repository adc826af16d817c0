"""Postgres and Redis for tests: containers where a Docker engine answers, else the embedded servers."""

import asyncio
import shutil
import subprocess
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import asyncpg

from ransen.infra.embedded.folder import DataFolder
from ransen.infra.embedded.postgres import embedded_postgres
from ransen.infra.embedded.redis import embedded_redis


@cache
def docker_answers():
    if not shutil.which("docker"):
        return False
    return subprocess.run(["docker", "info"], capture_output=True).returncode == 0


@contextmanager
def postgres_server(folder):
    if docker_answers():
        from testcontainers.community.postgres import PostgresContainer

        with PostgresContainer("postgres:18", driver=None).with_command(
            "-c max_connections=300"
        ) as container:
            yield container.get_connection_url()
    else:
        with embedded_postgres(DataFolder(folder), connections=300) as url:
            yield url


@contextmanager
def redis_server(folder):
    if docker_answers():
        from testcontainers.community.redis import RedisContainer

        with RedisContainer("redis:8") as container:
            yield f"redis://{container.get_container_host_ip()}:{container.get_exposed_port(6379)}"
    else:
        with embedded_redis(DataFolder(folder)) as url:
            yield url


def sql(url, statement, *arguments):
    """The rows of one statement. It runs on a loop of its own, so any test may call it."""

    async def fetch():
        connection = await asyncpg.connect(url)
        try:
            return await connection.fetch(statement, *arguments)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, fetch()).result()


@contextmanager
def fresh_database(postgres_url):
    name = f"test_{uuid.uuid4().hex}"
    address, mark, query = postgres_url.partition("?")
    sql(postgres_url, f"CREATE DATABASE {name}")
    try:
        yield f"{address.rpartition('/')[0]}/{name}{mark}{query}"
    finally:
        sql(postgres_url, f"DROP DATABASE {name} WITH (FORCE)")
