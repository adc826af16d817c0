"""Reads a libpq connection URL, for asyncpg and for pg_dump. Each of them knows only some parameters."""

import ssl
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlencode

from ransen.infra.urls.parts import ENCODE_PASSWORD, UrlError, split_url

# What both asyncpg and libpq understand.
COMMON = {
    *("host", "port", "dbname", "user", "password", "passfile", "service", "options", "application_name"),
    *("sslmode", "sslcert", "sslkey", "sslrootcert", "sslcrl", "sslpassword", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "target_session_attrs", "krbsrvname", "gsslib"),
}
# These only reach pg_dump. The server needs no keepalives, since each of its calls has a timeout.
TCP_TUNING = {"keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"}
# asyncpg lacks these features. The values listed are those that do not demand them.
OPTIONAL_FEATURES: dict[str, tuple[str, ...]] = {
    "channel_binding": ("prefer", "disable"),
    "client_encoding": ("utf8", "utf-8", "unicode", "auto"),
    "gssdelegation": ("0",),
    "gssencmode": ("prefer", "disable"),
    "hostaddr": (),
    "load_balance_hosts": ("disable",),
    "replication": ("0", "false", "off", "no"),
    "require_auth": (),
    "requirepeer": (),
    "requiressl": ("0",),
    "sslcertmode": ("allow",),
    "sslcompression": ("0",),
    "sslcrldir": (),
    "sslsni": ("1",),
}
ALTERNATIVES = {
    "channel_binding": "Use sslmode=verify-full, which also stops a server being impersonated.",
    "gssencmode": "Use sslmode=verify-full.",
    "hostaddr": "Give the address as the host.",
    "requiressl": "Use sslmode=require.",
    "sslcrldir": "Use sslcrl.",
}


class PostgresUrl:
    def __init__(self, url: str) -> None:
        """Raises `UrlError`."""
        self._parts, self.parameters = split_url(url)
        if self._parts.netloc.count("@") > 1:
            raise UrlError(ENCODE_PASSWORD)
        if "database" in self.parameters:
            self.parameters.setdefault("dbname", self.parameters.pop("database"))
        if "fallback_application_name" in self.parameters:
            self.parameters.setdefault("application_name", self.parameters.pop("fallback_application_name"))
        for name, allowed in OPTIONAL_FEATURES.items():
            if name in self.parameters and self.parameters.pop(name).lower() not in allowed:
                advice = ALTERNATIVES.get(name, "Take it out.")
                raise UrlError(f"Ransen's Postgres driver cannot do what `{name}` asks. {advice}")
        try:
            self._connect_timeout_s = int(self.parameters.get("connect_timeout") or 0)
        except ValueError:
            raise UrlError("`connect_timeout` must be a whole number of seconds.") from None

    @property
    def password(self) -> str:
        return unquote(self._parts.password or "") or self.parameters.get("password", "")

    def missing_tls_file(self) -> str | None:
        """The first parameter that names a certificate, key or revocation list that does not exist."""
        for name in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
            if (path := self.parameters.get(name)) and path != "system" and not Path(path).exists():
                return name
        return None

    def for_asyncpg(self, default_timeout_s: float) -> dict[str, Any]:
        """Arguments of `connect`. asyncpg sends a parameter that it does not know as a server setting."""
        left_out = {"connect_timeout", *TCP_TUNING}
        timeout_s = self._connect_timeout_s if self._connect_timeout_s > 0 else default_timeout_s
        arguments: dict[str, Any] = {"timeout": timeout_s}
        if self.parameters.get("sslrootcert") == "system":  # asyncpg would look for a file of that name.
            left_out |= {"sslrootcert", "sslmode"}
            arguments["ssl"] = self._system_trust()
        kept = {name: value for name, value in self.parameters.items() if name not in left_out}
        return arguments | {"dsn": self._join(self._parts.netloc, kept)}

    def for_libpq(self, **overrides: str) -> str:
        """The URL without its passwords, so that it can go on a command line."""
        known = (COMMON | TCP_TUNING | {"connect_timeout"}) - {"password", "sslpassword"}
        kept = {name: value for name, value in self.parameters.items() if name in known}
        login, at, hosts = self._parts.netloc.rpartition("@")
        return self._join(login.partition(":")[0] + at + hosts, kept | overrides)

    def _system_trust(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if certificate := self.parameters.get("sslcert"):
            key, password = self.parameters.get("sslkey"), self.parameters.get("sslpassword", "")
            context.load_cert_chain(certificate, key, password)
        return context

    def _join(self, netloc: str, parameters: dict[str, str]) -> str:
        query = urlencode(parameters, quote_via=quote)
        return f"postgresql://{netloc}{self._parts.path}" + (f"?{query}" if query else "")
