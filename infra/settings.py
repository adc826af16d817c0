"""Every setting of the server, with its default. Each one is also the variable `RANSEN_<NAME>`."""

from collections.abc import Callable, Mapping
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from ransen.infra.urls.parts import UrlError
from ransen.infra.urls.postgres import PostgresUrl
from ransen.infra.urls.redis import read_redis_url

PREFIX = "RANSEN_"
KIB = 1024
MIB = 1024 * KIB
GIB = 1024 * MIB

Count = Annotated[int, Meta(ge=1)]
Seconds = Annotated[float, Meta(gt=0)]
Rate = Annotated[int, Meta(ge=0)]

URL_ADVICE = {
    "public_url": "Give a whole address with no query, such as https://table.example",
    "database_url": "Give a URL such as postgresql://USER:PASSWORD@HOST/DATABASE",
    "redis_url": "Give a URL that starts with redis://, rediss:// or unix://",
}


class SettingsError(ValueError):
    """A setting has a value that it cannot take."""


class Settings(Struct, frozen=True, kw_only=True):
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=1, le=65535)] = 8000
    workers: Count = 1
    public_url: Annotated[str, Meta(pattern=r"^https?://[^\s#?]+$")] | None = None
    data_dir: str | None = None

    # `ransen serve` fills in these three where they are not given. Only Redis may then be missing.
    database_url: Annotated[str, Meta(pattern="^postgres(ql)?://")] = ""
    redis_url: Annotated[str, Meta(pattern="^(rediss?|unix)://")] | None = None
    admin_token: str = ""

    # Two forks may each hold a connection, while they read through a third.
    database_pool_size: Annotated[int, Meta(ge=3)] = 10
    database_statement_cache: bool = True
    database_timeout_s: Seconds = 5.0
    max_pending_commands: Count = 4096
    cached_fights: Count = 8192
    cache_bytes: Count = 512 * MIB
    feed_check_s: Seconds = 2.0
    heartbeat_s: Seconds = 15.0
    ticket_s: Count = 300
    webhook_timeout_s: Seconds = 15.0
    webhook_allow_private: bool = False

    # Simulations that one table may run at once. With 0 workers, each takes a process per core, up to four.
    max_simulations: Count = 2
    simulation_workers: Annotated[int, Meta(ge=0, le=256)] = 0
    simulation_timeout_s: Seconds = 600.0
    simulation_low_priority: bool = True

    log_level: Literal["debug", "info", "warning", "error"] = "info"

    max_command_bytes: Count = 64 * KIB
    max_fight_bytes: Count = 2 * MIB
    max_file_bytes: Count = 64 * MIB
    max_import_bytes: Count = GIB

    # Per seat. A rate of 0 turns the limit off for every role.
    rate_limit: Rate = 50
    rate_burst: Count = 200
    gm_rate_limit: Count = 1000
    max_streams: Count = 32

    def __repr__(self) -> str:
        # The URLs and the token are secrets, and a repr ends up in tracebacks.
        return "Settings(...)"

    @property
    def base_url(self) -> str:
        """What links start with."""
        if self.public_url:
            return self.public_url.rstrip("/")
        host = "localhost" if self.host in ("0.0.0.0", "::") else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @classmethod
    def from_environment(cls, environment: Mapping[str, str]) -> "Settings":
        """Read the `RANSEN_*` variables. An empty one counts as unset."""
        values = {}
        for field in msgspec.structs.fields(cls):
            variable = PREFIX + field.name.upper()
            if text := environment.get(variable, "").strip():
                try:
                    values[field.name] = msgspec.convert(text, field.type, strict=False)
                except msgspec.ValidationError as error:
                    raise SettingsError(f"{variable}: {URL_ADVICE.get(field.name, error)}") from None
        settings = cls(**values)
        _check_url("database_url", settings.database_url, PostgresUrl)
        _check_url("redis_url", settings.redis_url, read_redis_url)
        return settings

    def to_environment(self) -> dict[str, str]:
        """The variables that give a worker process these same settings."""
        values = msgspec.structs.asdict(self)
        return {PREFIX + name.upper(): str(value) for name, value in values.items() if value is not None}


def _check_url(name: str, url: str | None, read: Callable[[str], object]) -> None:
    try:
        if url:
            read(url)
    except UrlError as error:
        raise SettingsError(f"{PREFIX}{name.upper()}: {error}") from None
