"""Probes for load balancers and supervisors."""

from typing import Literal

from msgspec import Struct

from ransen.api.server.http.call import Call
from ransen.api.server.http.route import Access, route


class Health(Struct):
    status: Literal["ok"]


@route("GET", "/healthz", Access.PUBLIC, answer=Health)
async def check_health(call: Call) -> Health:
    """The process is alive."""
    return Health("ok")


@route("GET", "/readyz", Access.PUBLIC, answer=Health)
async def check_readiness(call: Call) -> Health:
    """The process can take commands: Postgres answers. Redis is not needed for that."""
    await call.services.tables.ping()
    return Health("ok")
