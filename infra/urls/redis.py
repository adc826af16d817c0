"""Turns a Redis URL into the arguments of the bus's connections."""

from difflib import get_close_matches
from typing import Any, NamedTuple

from redis.asyncio import ConnectionPool
from redis.asyncio.connection import parse_url
from redis.exceptions import RedisError

from ransen.infra.urls.parts import ENCODE_PASSWORD, UrlError, split_url

CONNECT_TIMEOUT_S = 2.0
OPTIONS = {"username", "password", "client_name", "socket_connect_timeout", "socket_read_size"}
TCP_OPTIONS = {"host", "port", "socket_keepalive"}
# A URL that is shared with other programs often has these. The bus has its own protocol, pings and retries.
CLIENT_TUNING = {
    "decode_responses",
    "encoding",
    "encoding_errors",
    "health_check_interval",
    "legacy_responses",
    "max_connections",
    "protocol",
    "retry_on_error",
    "retry_on_timeout",
    "socket_timeout",
    "timeout",
}


class RedisUrl(NamedTuple):
    """`unused` names the URL's options that do not apply to the bus."""

    pool: ConnectionPool
    unused: list[str]


def read_redis_url(url: str) -> RedisUrl:
    """Raises `UrlError`. It makes no connection."""
    parts, parameters = split_url(url)
    try:
        parts.port  # noqa: B018 (reading it validates it)
    except ValueError:
        raise UrlError(ENCODE_PASSWORD) from None
    known = OPTIONS | CLIENT_TUNING | {"db"} | (set() if parts.scheme == "unix" else TCP_OPTIONS)
    for name in parameters.keys() - known:
        if not (name.startswith("ssl_") and parts.scheme == "rediss"):
            raise UrlError(_unknown_option(name, known))
    try:
        options: dict[str, Any] = {"socket_connect_timeout": CONNECT_TIMEOUT_S, **parse_url(url)}
        # Pub/sub is the same in every database, so none is selected, and the ACL needs no SELECT.
        kept = {name: value for name, value in options.items() if name not in {"db", *CLIENT_TUNING}}
        # In RESP2, a subscriber's messages are ordinary replies. The bus times its own calls.
        pool = ConnectionPool(**kept, protocol=2, socket_timeout=None)
        pool.make_connection()  # type: ignore[no-untyped-call]
    except (TypeError, ValueError, RedisError) as error:
        raise UrlError(f"An option is wrong: {error}") from None
    return RedisUrl(pool, sorted(parameters.keys() & CLIENT_TUNING))


def _unknown_option(name: str, known: set[str]) -> str:
    if name.startswith("ssl"):
        return f"`{name}` has no effect here. For TLS, start the URL with rediss://."
    guesses = get_close_matches(name, known, n=1)
    advice = f"Did you mean `{guesses[0]}`?" if guesses else "Take it out."
    return f"`{name}` is not an option of this kind of URL. {advice}"
