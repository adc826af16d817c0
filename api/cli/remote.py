"""What the commands that call a running server share: its address, a seat's token, and plain errors."""

from collections.abc import Mapping
from functools import cached_property

import click
import httpx

TIMEOUT_S = 120

server_option = click.option(
    "--server", metavar="URL", envvar="RANSEN_SERVER", default="http://127.0.0.1:8000", show_default=True
)
token_option = click.option("--token", envvar="RANSEN_TOKEN", help="A seat's token.  [env: RANSEN_TOKEN]")


class Remote:
    def __init__(self, server: str, token: str | None) -> None:
        if not token:
            raise click.UsageError("This needs a seat's token. Set RANSEN_TOKEN, or give --token.")
        self._server, self._token = server.rstrip("/"), token

    @cached_property
    def table_path(self) -> str:
        return f"/v1/tables/{self.call('GET', '/v1/me').json()['table']}"

    def call(
        self, method: str, path: str, query: Mapping[str, str | None] | None = None, body: bytes | None = None
    ) -> httpx.Response:
        try:
            response = httpx.request(
                method,
                self._server + path,
                params={name: value for name, value in (query or {}).items() if value is not None},
                content=body,
                headers={"Authorization": f"Bearer {self._token}"},
                timeout=TIMEOUT_S,
            )
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise click.ClickException(f"Could not call {self._server}: {error}") from None
        if response.is_success:
            return response
        is_problem = response.headers.get("content-type") == "application/problem+json"
        cause = response.json()["detail"] if is_problem else f"The server answered {response.status_code}."
        raise click.ClickException(cause)
