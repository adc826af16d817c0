"""Postgres and Redis URLs as operators write them."""

import traceback
from urllib.parse import quote

import pytest

from ransen.infra.maintenance.connection import MaintenanceError, check_database
from ransen.infra.postgres.database import open_database
from ransen.infra.settings import Settings, SettingsError
from ransen.infra.urls.postgres import PostgresUrl
from ransen.infra.urls.redis import read_redis_url

VARIABLES = {"redis": "RANSEN_REDIS_URL", "postgresql": "RANSEN_DATABASE_URL"}


@pytest.mark.parametrize("scheme", VARIABLES)
@pytest.mark.parametrize("start", ["hunter", "1234"])
@pytest.mark.parametrize("rest", ["/zebra", "?zebra", "?zebra=x", "#zebra", "/zebra?x=", "[zebra]"])
def test_a_password_that_breaks_its_url_is_refused_and_never_shown(scheme, start, rest):
    with pytest.raises(SettingsError, match=f"{VARIABLES[scheme]}: .*Percent-encode") as refusal:
        Settings.from_environment({VARIABLES[scheme]: f"{scheme}://user:{start}{rest}@db.test/0"})
    shown = "".join(traceback.format_exception(refusal.value, limit=0))
    assert start not in shown
    assert "zebra" not in shown


def test_an_encoded_password_arrives_whole_and_stays_off_the_command_line():
    password = "a/b?c#d@e f+"
    encoded = quote(password, safe="")
    assert read_redis_url(f"redis://:{encoded}@db.test").pool.connection_kwargs["password"] == password
    for url in (f"postgres://me:{encoded}@db.test/r", f"postgres://me@db.test/r?password={encoded}"):
        assert (PostgresUrl(url).password, PostgresUrl(url).for_libpq()) == (
            password,
            "postgresql://me@db.test/r",
        )


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("redis://db.test?pasword=x", "Did you mean `password`"),
        ("redis://db.test?ssl_cert_reqs=required", "rediss://"),
        ("redis://db.test?protocol=three", "Invalid value for 'protocol'"),
        ("postgresql://db.test/r?connect_timeout=soon", "whole number of seconds"),
        ("postgresql://db.test/r?channel_binding=require", "sslmode=verify-full"),
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused_with_advice(url, advice):
    with pytest.raises(SettingsError, match=advice):
        Settings.from_environment({VARIABLES[url.partition(":")[0]]: url})


@pytest.mark.parametrize(
    ("parameter", "cause"),
    [
        ("target_session_attrs=standby", "`target_session_attrs` asks for"),
        ("sslmode=verify-full&sslrootcert=no-such.pem", "`sslrootcert` names does not exist"),
    ],
)
async def test_a_parameter_that_prevents_a_connection_is_named(database_url, parameter, cause):
    with pytest.raises(MaintenanceError, match=cause):
        await check_database(f"{database_url}{'&' if '?' in database_url else '?'}{parameter}")


async def test_ordinary_libpq_parameters_are_accepted(database_url):
    parameters = "connect_timeout=7&keepalives=1&keepalives_idle=30&tcp_user_timeout=9000&gssencmode=disable"
    parameters += "&channel_binding=prefer&client_encoding=UTF8&fallback_application_name=game%20night"
    parameters += "&options=-c%20work_mem%3D7MB"
    url = f"{database_url}{'&' if '?' in database_url else '?'}{parameters}"
    assert PostgresUrl(url).for_asyncpg(5)["timeout"] == 7
    async with open_database(Settings(database_url=url)) as database:
        query = "SELECT current_setting('application_name'), current_setting('work_mem')"
        assert tuple(await database.fetchrow(query)) == ("game night", "7MB")
