"""Probes for load balancers and supervisors."""

from typing import Literal

from msgspec import Struct

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, route


class Health(Struct):
    status: Literal["ok"]


@route("GET", "/healthz", Access.PUBLIC, answer=Health)
async def check_health() -> Health:
    """The process is alive."""
    return Health("ok")


@route("GET", "/readyz", Access.PUBLIC, answer=Health)
async def check_readiness(request: ApiRequest) -> Health:
    """The process can take commands: Postgres can store new data. Redis is not needed for that."""
    await request.services.tables.ping()
    return Health("ok")
