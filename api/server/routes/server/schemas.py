"""The API's description of itself. Each document is made once, on first use and off the event loop."""

import asyncio
from functools import cache

import msgspec
from litestar.params import FromPath

from ransen.api.server.http.request import ApiRequest
from ransen.api.server.http.route import Access, Route, route
from ransen.api.server.schema.components import Components, Schema
from ransen.api.server.schema.openapi import openapi
from ransen.api.server.schema.shapes import Shape, shapes_of
from ransen.domain.kernel.engine.ruleset import Ruleset
from ransen.services.base.errors import NotFound

# Callers that arrive while a document is being made wait, and then find it in the cache.
_making = asyncio.Lock()

NO_SUCH_SCHEMA = NotFound.declare(
    "not_found",
    "There is no such schema. Use one of: {choices}.",
    "そのスキーマはありません。次から選んでください：{choices}。",
)


@route("GET", "/openapi.json", Access.PUBLIC, answer=Schema)
async def get_openapi(request: ApiRequest) -> bytes:
    """This API as OpenAPI 3.1."""
    async with _making:
        return await asyncio.to_thread(
            _openapi, request.app.state["routes"], *request.services.rulesets.values()
        )


@route("GET", "/v1/rulesets/{ruleset}/schemas/{shape}", Access.PUBLIC, answer=Schema)
async def get_schema(request: ApiRequest, shape: FromPath[str]) -> bytes:
    """A JSON Schema that stands alone. `commit` is that of a receipt and of a feed's message."""
    ruleset = request.ruleset()
    if shape not in list(Shape):
        raise NO_SUCH_SCHEMA(choices=tuple(Shape))
    async with _making:
        return (await asyncio.to_thread(_schemas, ruleset))[Shape(shape)]


@cache
def _openapi(routes: tuple[Route, ...], *rulesets: Ruleset) -> bytes:
    return msgspec.json.encode(openapi(routes, rulesets))


@cache
def _schemas(ruleset: Ruleset) -> dict[Shape, bytes]:
    components = Components([ruleset], "#/$defs/")
    return {
        shape: msgspec.json.encode(components.standalone(kind)) for shape, kind in shapes_of(ruleset).items()
    }
